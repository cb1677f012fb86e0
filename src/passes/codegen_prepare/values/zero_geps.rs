//! Turns a `getelementptr` that stays at its base into a cast, which is then sunk like any free cast.

use crate::edit::Edit;
use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "zero-geps", hook: Hook::Inst(|opcode| opcode == Opcode::GetElementPtr, run) };

fn run(edit: &mut Edit<'_>, state: &mut State, gep: InstId) -> bool {
    if !edit.function().has_zero_indices(gep) {
        return false;
    }
    let base = edit.function().operand(gep, 0);
    let ty = edit.function().inst(gep).ty;
    edit.step(|edit| {
        let name = edit.function().inst(gep).name_text().to_owned();
        let cast = edit.compute_before(gep, &name, Opcode::BitCast, ty, &[base]);
        edit.replace_and_erase_dead(gep, cast);
        state.next = cast.as_inst();
        why!(gep, base, cast; "{gep} is just {base}",
            "Every index of {gep} is zero. As the cast {cast} it costs nothing, and can be copied to its \
             users.")
    });
    true
}
