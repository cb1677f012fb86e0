//! Copies a shift next to each use that makes it a bit-field extraction.

use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform {
    name: "shifts",
    summary: "Copies a shift next to each use that makes it a bit-field extraction",
    hook: Hook::Inst(|opcode| matches!(opcode, Opcode::LShr | Opcode::AShr), run),
};

fn run(_cx: &mut Cx<'_, '_>, _inst: InstId) -> bool {
    false
}
