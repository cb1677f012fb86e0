//! Orders a compare's operands like those of a subtraction, which then sets the flags for it.

use crate::edit::Edit;
use crate::ir::{Detail, InstId, Opcode, Use};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "compare-order", hook: Hook::Inst(|opcode| opcode == Opcode::ICmp, run) };

/// A value with more uses is not searched.
const MOST_USES: usize = 128;

fn run(edit: &mut Edit<'_>, _: &mut State, compare: InstId) -> bool {
    let function = edit.function();
    let [left, right] = [0, 1].map(|index| function.operand(compare, index));
    if !edit.module().types.is_int(function.type_of(left))
        || left.is_constant()
        || right.is_constant()
        || function.uses(left).nth(MOST_USES).is_some()
    {
        return false;
    }
    let subtractions = |operands: [_; 2]| {
        let users = function.uses(left).map(|at| at.user);
        users
            .filter(move |&user| function.opcode(user) == Opcode::Sub && function.operands(user).eq(operands))
    };
    let reversed: Vec<_> = subtractions([right, left]).collect();
    let is_better = reversed.len() > subtractions([left, right]).count();
    let Some(predicate) = function.inst(compare).predicate().filter(|_| is_better) else { return false };
    edit.step(|edit| {
        edit.set_operand(Use::new(compare, 0), right);
        edit.set_operand(Use::new(compare, 1), left);
        edit.redefine(compare, |compare| compare.detail = Detail::Compare(predicate.swapped()));
        why!(compare, reversed, left, right; "Turn {compare} round",
            "{reversed} computes {right} - {left}. With its operands in that order, {compare} can use the \
             subtraction's flags.")
    });
    true
}
