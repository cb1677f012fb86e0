//! Replaces a phi that can have only one value. Merging blocks leaves many.

use crate::analysis::value::Facts;
use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Cx, Hook, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "phis", hook: Hook::Inst(|opcode| opcode == Opcode::Phi, run) };

fn run(cx: &mut Cx<'_, '_>, phi: InstId) -> bool {
    let facts = Facts { module: cx.module(), function: cx.function(), dominators: None };
    let Some(simplified) = facts.simplify(phi) else { return false };
    cx.rewrite(|edit| {
        edit.freshen_users(phi);
        let value = edit.replace_by_simplified(phi, simplified);
        why!(phi, value; "Simplify the phi {phi}",
            "Every edge that gives {phi} a defined value gives it {value}, which takes its place.")
    });
    true
}
