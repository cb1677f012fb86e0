//! Replaces a phi that can have only one value.

use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform {
    name: "phis",
    summary: "Replaces a phi that can have only one value",
    hook: Hook::Inst(|opcode| opcode == Opcode::Phi, run),
};

fn run(_cx: &mut Cx<'_, '_>, _inst: InstId) -> bool {
    false
}
