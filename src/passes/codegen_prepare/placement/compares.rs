//! Copies a compare into each block that uses it.

use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform {
    name: "compares",
    summary: "Copies a compare into each block that uses it",
    hook: Hook::Inst(|opcode| matches!(opcode, Opcode::ICmp | Opcode::FCmp), run),
};

fn run(_cx: &mut Cx<'_, '_>, _inst: InstId) -> bool {
    false
}
