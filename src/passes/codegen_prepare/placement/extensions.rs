//! Moves an extension up to a load that can do it for free.

use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform {
    name: "extensions",
    summary: "Moves an extension up to a load that can do it for free",
    hook: Hook::Inst(|opcode| matches!(opcode, Opcode::ZExt | Opcode::SExt), run),
};

fn run(_cx: &mut Cx<'_, '_>, _inst: InstId) -> bool {
    false
}
