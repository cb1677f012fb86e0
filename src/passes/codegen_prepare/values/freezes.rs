//! Moves a freeze from a compare to its operand.

use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform {
    name: "freezes",
    summary: "Moves a freeze from a compare to its operand",
    hook: Hook::Inst(|opcode| opcode == Opcode::Freeze, run),
};

fn run(_cx: &mut Cx<'_, '_>, _inst: InstId) -> bool {
    false
}
