//! Gives offsets that are too large for an access a common base.

use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform {
    name: "large-offsets",
    summary: "Gives offsets that are too large for an access a common base",
    hook: Hook::Round(run),
};

fn run(_cx: &mut Cx<'_, '_>) -> bool {
    false
}
