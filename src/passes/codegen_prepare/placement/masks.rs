//! Copies an `and` next to each compare with zero.

use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform {
    name: "masks",
    summary: "Copies an and next to each compare with zero",
    hook: Hook::Inst(|opcode| opcode == Opcode::And, run),
};

fn run(_cx: &mut Cx<'_, '_>, _inst: InstId) -> bool {
    false
}
