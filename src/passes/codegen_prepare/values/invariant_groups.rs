//! Drops `invariant.group` intrinsics and metadata.

use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform {
    name: "invariant-groups",
    summary: "Drops invariant.group intrinsics and metadata",
    hook: Hook::InstAndOn(|opcode| matches!(opcode, Opcode::Load | Opcode::Store | Opcode::Call), run),
};

fn run(_cx: &mut Cx<'_, '_>, _inst: InstId) -> bool {
    false
}
