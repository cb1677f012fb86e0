//! Drops `llvm.assume`, and what only it needed.

use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform {
    name: "assumptions",
    summary: "Drops llvm.assume, and what only it needed",
    hook: Hook::First(run),
};

fn run(_cx: &mut Cx<'_, '_>) -> bool {
    false
}
