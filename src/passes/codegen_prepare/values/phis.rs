//! Replaces a phi that can have only one value. Merging blocks leaves many.

use crate::edit::Edit;
use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "phis", hook: Hook::Inst(|opcode| opcode == Opcode::Phi, run) };

fn run(edit: &mut Edit<'_>, _: &mut State, phi: InstId) -> bool {
    let Some(simplified) = edit.facts().simplify(phi) else { return false };
    edit.step(|edit| {
        let value = edit.replace_by_simplified(phi, simplified);
        why!(phi, value; "Simplify the phi {phi}",
            "Every edge that gives {phi} a defined value gives it {value}, which takes its place.")
    });
    true
}
