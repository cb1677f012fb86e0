//! Before an `indirectbr`, makes later addresses build on `p + c`, so that `p` need not live across the jump.
//!
//! In an interpreter each value that does is in a register on the way to every handler.

use crate::edit::Edit;
use crate::ir::{Flag, Function, InstId, Opcode, Use, Value, wrap_signed};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "indirect-offsets", hook: Hook::Inst(|opcode| opcode == Opcode::GetElementPtr, run) };

fn run(edit: &mut Edit<'_>, state: &mut State, kept: InstId) -> bool {
    let Some(others) = rebased(edit, state, kept).filter(|others| !others.is_empty()) else { return false };
    edit.step(|edit| {
        let base = edit.function().operand(kept, 0);
        for &(other, offset) in &others {
            let ty = edit.function().type_of(edit.function().operand(other, 1));
            let index = edit.int(ty, offset);
            edit.set_operand(Use::new(other, 0), Value::Inst(kept));
            edit.set_operand(Use::new(other, 1), index);
            if !edit.function().inst(kept).has_flag(Flag::INBOUNDS) {
                edit.drop_flags(other, Flag::INBOUNDS - Flag::NUSW);
            }
            // A step backwards wraps as an unsigned sum.
            if offset < 0 {
                edit.drop_flags(other, Flag::NUW);
            }
        }
        why!(kept, base, others = others.iter().map(|other| other.0).collect::<Vec<_>>(); "Rebase on {kept}",
            "{kept} lives across the indirectbr anyway. With {others} computed from it, {base} no longer \
             has to.")
    });
    true
}

fn offset(function: &Function, gep: InstId) -> Option<i128> {
    let is_step = function.opcode(gep) == Opcode::GetElementPtr && function.operands(gep).len() == 2;
    function.int_value(is_step.then(|| function.operand(gep, 1))?)
}

/// Every user of the base in another block, with its offset from `kept`.
fn rebased(edit: &Edit<'_>, state: &State, kept: InstId) -> Option<Vec<(InstId, i128)>> {
    let function = edit.function();
    let block = function
        .block_of(kept)
        .filter(|&block| function.opcode(function.terminator(block)) == Opcode::IndirectBr)?;
    let cheap = |offset: i128| state.machine.is_cheap_constant(offset).then_some(offset);
    let own = offset(function, kept).and_then(cheap)?;
    let base = function.operand(kept, 0);
    let users_elsewhere =
        |value| function.uses(value).map(|at| at.user).filter(|&user| function.block_of(user) != Some(block));
    base.as_inst().filter(|&base| function.block_of(base) == Some(block))?;
    users_elsewhere(Value::Inst(kept)).next()?;
    let kind = |gep| (function.inst(gep).element(), function.type_of(function.operand(gep, 1)));
    let bits = edit.module().types.int_width(kind(kept).1)?;
    let rebase = |user| {
        let theirs = offset(function, user).and_then(cheap).filter(|_| kind(user) == kind(kept))?;
        Some((user, cheap(wrap_signed(theirs - own, bits))?))
    };
    users_elsewhere(base).map(rebase).collect()
}
