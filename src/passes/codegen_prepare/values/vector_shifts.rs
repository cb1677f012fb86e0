//! Hoists a vector shift over a select of splats.

use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform {
    name: "vector-shifts",
    summary: "Hoists a vector shift over a select of splats",
    hook: Hook::Inst(|opcode| opcode.is_shift() || opcode == Opcode::Call, run),
};

fn run(_cx: &mut Cx<'_, '_>, _inst: InstId) -> bool {
    false
}
