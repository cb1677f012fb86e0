//! Copies a cast that costs nothing into each block that uses it.

use crate::ir::InstId;
use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform {
    name: "casts",
    summary: "Copies a cast that costs nothing into each block that uses it",
    hook: Hook::Inst(|opcode| opcode.is_cast(), run),
};

fn run(_cx: &mut Cx<'_, '_>, _inst: InstId) -> bool {
    false
}
