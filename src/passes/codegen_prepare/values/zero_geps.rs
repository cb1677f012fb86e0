//! Turns a `getelementptr` that stays at its base into a cast, which is then sunk like any free cast.

use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Cx, Hook, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "zero-geps", hook: Hook::Inst(|opcode| opcode == Opcode::GetElementPtr, run) };

fn run(cx: &mut Cx<'_, '_>, gep: InstId) -> bool {
    if !cx.function().has_zero_indices(gep) {
        return false;
    }
    let (base, ty, mut made) = (cx.function().operand(gep, 0), cx.function().inst(gep).ty, None);
    cx.rewrite(|edit| {
        let name = edit.stem(gep);
        let cast = edit.emit(gep, &name, Opcode::BitCast, ty, &[base]);
        edit.supersede(gep, cast);
        made = cast.as_inst();
        why!(gep, base, cast; "{gep} is just {base}",
            "Every index of {gep} is zero. As the cast {cast} it costs nothing, and can be copied to its users.")
    });
    made.into_iter().for_each(|cast| _ = cx.visit(cast));
    true
}
