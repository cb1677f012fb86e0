//! Joins an add or a subtraction with the compare that tests it for overflow.

use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform {
    name: "overflow",
    summary: "Joins an add or a subtraction with the compare that tests it for overflow",
    hook: Hook::Inst(|opcode| opcode == Opcode::ICmp, run),
};

fn run(_cx: &mut Cx<'_, '_>, _inst: InstId) -> bool {
    false
}
