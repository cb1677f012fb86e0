//! Puts a mask next to its load, so that a narrower load can be selected.

use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform {
    name: "masked-loads",
    summary: "Puts a mask next to its load, so that a narrower load can be selected",
    hook: Hook::InstAndOn(|opcode| opcode == Opcode::Load, run),
};

fn run(_cx: &mut Cx<'_, '_>, _inst: InstId) -> bool {
    false
}
