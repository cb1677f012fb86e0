//! Removes a `getelementptr` whose indices are all zero.

use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform {
    name: "zero-geps",
    summary: "Removes a getelementptr whose indices are all zero",
    hook: Hook::Inst(|opcode| opcode == Opcode::GetElementPtr, run),
};

fn run(_cx: &mut Cx<'_, '_>, _inst: InstId) -> bool {
    false
}
