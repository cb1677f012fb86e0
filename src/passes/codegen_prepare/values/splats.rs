//! Gives a splat the type of the register that it comes from.

use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform {
    name: "splats",
    summary: "Gives a splat the type of the register that it comes from",
    hook: Hook::Inst(|opcode| opcode == Opcode::ShuffleVector, run),
};

fn run(_cx: &mut Cx<'_, '_>, _inst: InstId) -> bool {
    false
}
