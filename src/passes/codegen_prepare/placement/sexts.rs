//! Merges sign extensions of one value.

use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform =
    Transform { name: "sexts", summary: "Merges sign extensions of one value", hook: Hook::Round(run) };

fn run(_cx: &mut Cx<'_, '_>) -> bool {
    false
}
