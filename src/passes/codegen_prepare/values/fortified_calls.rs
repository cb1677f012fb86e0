//! Lowers a `_chk` call that has nothing to check.

use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform {
    name: "fortified-calls",
    summary: "Lowers a _chk call that has nothing to check",
    hook: Hook::Inst(|opcode| opcode == Opcode::Call, run),
};

fn run(_cx: &mut Cx<'_, '_>, _inst: InstId) -> bool {
    false
}
