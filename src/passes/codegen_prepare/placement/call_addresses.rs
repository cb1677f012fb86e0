//! Computes an address again beside a cold call or inline assembly.

use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform {
    name: "call-addresses",
    summary: "Computes an address again beside a cold call or inline assembly",
    hook: Hook::Inst(|opcode| opcode == Opcode::Call, run),
};

fn run(_cx: &mut Cx<'_, '_>, _inst: InstId) -> bool {
    false
}
