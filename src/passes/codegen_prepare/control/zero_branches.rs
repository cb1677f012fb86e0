//! Branches on a result that is computed anyway being zero, where that needs no comparison.
//!
//! `x < 8` is `x >> 3 == 0`, and `x == 5` is `x - 5 == 0`.

use crate::edit::Edit;
use crate::ir::{
    BlockId, Flag, Function, InstId, Opcode, Position, Predicate, Value, wrap_signed, wrap_unsigned,
};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "zero-branches", hook: Hook::Inst(|opcode| opcode == Opcode::Br, run) };

fn run(edit: &mut Edit<'_>, state: &mut State, branch: InstId) -> bool {
    let Some((compare, result, predicate)) = find(edit, state, branch) else { return false };
    edit.step(|edit| {
        let at = Position::before(edit.function(), branch);
        if edit.function().block_of(result) != Some(at.block) {
            edit.move_inst(result, at);
        }
        // The branch now depends on it, so it may not be poison where the comparison was not.
        edit.drop_flags(result, Flag::POISON_GENERATING);
        let ty = edit.function().inst(result).ty;
        let zero = edit.zero(ty);
        let test = edit.compare(at, "", predicate, [Value::Inst(result), zero]);
        edit.copy_location(branch, test);
        edit.replace_uses(compare, Value::Inst(test));
        why!(compare, result, target = state.machine.arch.name(); "Branch on {result} being zero",
            "Whether {result} is zero tells the same as {compare}. It is computed anyway, and {target} can \
             branch on zero without a constant to compare with.")
    });
    true
}

/// The branch's comparison, the result that can stand in for it, and how to compare that with zero.
fn find(edit: &Edit<'_>, state: &State, branch: InstId) -> Option<(InstId, InstId, Predicate)> {
    let function = edit.function();
    let block = function.block_of(branch).filter(|_| state.machine.prefers_branching_on_zero())?;
    let compare = function.defined_by(function.branch_condition(block)?, Opcode::ICmp)?;
    let value = function.operand(compare, 0);
    let limit = function.int_value(function.operand(compare, 1))?;
    let bits = edit.module().types.int_width(function.type_of(value))?;
    let predicate =
        function.inst(compare).predicate().filter(|_| function.has_one_use(Value::Inst(compare)))?;
    let uses = function.uses(value).filter(|at| at.index == 0 && is_at_hand(function, at.user, block));
    uses.map(|at| at.user).find_map(|user| {
        let constant = function.int_value(function.operands(user).nth(1)?)?;
        let fits = match (predicate, function.opcode(user)) {
            (Predicate::Ult, Opcode::LShr | Opcode::AShr) => {
                let limit = wrap_unsigned(limit, bits);
                limit.is_power_of_two() && constant == limit.ilog2().into()
            }
            (Predicate::Eq | Predicate::Ne, Opcode::Add) => {
                constant == wrap_signed(limit.wrapping_neg(), bits)
            }
            (Predicate::Eq | Predicate::Ne, Opcode::Sub | Opcode::Xor) => constant == limit,
            _ => false,
        };
        fits.then_some((compare, user, if predicate == Predicate::Ne { predicate } else { Predicate::Eq }))
    })
}

/// In `block`, or in a successor from which it can move up.
fn is_at_hand(function: &Function, inst: InstId, block: BlockId) -> bool {
    function.block_of(inst).is_some_and(|own| own == block || function.single_predecessor(own) == Some(block))
}
