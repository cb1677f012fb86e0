//! Copies an `and` next to each compare with zero, where the target does both in one instruction.

use super::copies::plain;
use crate::edit::Edit;
use crate::ir::{InstId, Opcode, Position, Value, wrap_unsigned};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "masks", hook: Hook::Inst(|opcode| opcode == Opcode::And, run) };

fn run(edit: &mut Edit<'_>, state: &mut State, and: InstId) -> bool {
    let function = edit.function();
    let home = function.block_of(and);
    let tests_zero = |user| {
        function.opcode(user) == Opcode::ICmp && function.int_value(function.operand(user, 1)) == Some(0)
    };
    if function.only_user(Value::Inst(and)).is_some_and(|user| function.block_of(user) == home)
        || !function.uses(Value::Inst(and)).all(|at| tests_zero(at.user))
    {
        return false;
    }
    let uses: Vec<_> = function.uses(Value::Inst(and)).collect();
    let operands @ [left, right] = [0, 1].map(|index| function.operand(and, index));
    let bits = edit.module().types.int_width(function.inst(and).ty);
    let mask = function.int_value(right).zip(bits).map(|(mask, bits)| (wrap_unsigned(mask, bits), bits));
    let target = state.machine.arch.name();
    let Some(test) = state.machine.mask_test(mask) else {
        if !uses.is_empty() {
            state.refuse(
                edit,
                and,
                why!(and, right, target; "{and} stays",
                "{and} is only compared with zero, but {target} gains nothing from testing the mask {right} \
                 beside the compare."),
            );
        }
        return false;
    };
    if operands.iter().all(|&operand| function.has_one_use(operand)) {
        if !uses.is_empty() {
            state.refuse(
                edit,
                and,
                why!(and, left, right; "{and} stays",
                "Nothing else uses {left} or {right}. Sinking {and} would keep two registers alive \
                 where it now keeps one."),
            );
        }
        return false;
    }

    let copy = plain(function, and);
    edit.step(|edit| {
        for &at in &uses {
            let next = if edit.function().block_of(at.user) == home { and } else { at.user };
            let position = Position::before(edit.function(), next);
            let copy = edit.build(position, "", copy.clone(), operands);
            edit.set_operand(at, Value::Inst(copy));
        }
        edit.erase(and);
        match uses.iter().rev().map(|at| at.user).collect::<Vec<_>>() {
            compares if compares.is_empty() => why!(and; "Drop {and}", "Nothing uses this mask."),
            compares => why!(and, compares, target, test; "Sink the mask {and}",
                "{and} is only compared with zero, by {compares}. Each compare gets a copy of its own, \
                 and {target} does the pair as one '{test}'."),
        }
    });
    true
}
