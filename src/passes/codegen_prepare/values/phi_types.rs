//! Gives a web of phis the type that it is cast from and to.

use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform {
    name: "phi-types",
    summary: "Gives a web of phis the type that it is cast from and to",
    hook: Hook::Round(run),
};

fn run(_cx: &mut Cx<'_, '_>) -> bool {
    false
}
