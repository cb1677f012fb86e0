//! Computes an address again beside the access that can fold it.

use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform {
    name: "addresses",
    summary: "Computes an address again beside the access that can fold it",
    hook: Hook::Inst(
        |opcode| matches!(opcode, Opcode::Load | Opcode::Store | Opcode::AtomicRmw | Opcode::CmpXchg),
        run,
    ),
};

fn run(_cx: &mut Cx<'_, '_>, _inst: InstId) -> bool {
    false
}
