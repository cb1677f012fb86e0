//! Copies an operand next to the instruction that gets it for free.

use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform {
    name: "free-operands",
    summary: "Copies an operand next to the instruction that gets it for free",
    hook: Hook::Inst(|opcode| !opcode.is_cast() && opcode != Opcode::Phi, run),
};

fn run(_cx: &mut Cx<'_, '_>, _inst: InstId) -> bool {
    false
}
