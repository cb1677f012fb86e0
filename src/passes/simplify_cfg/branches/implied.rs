//! The branch that leads into a block may already answer the block's own test: after `x > 10`, `x > 5` is true.

use crate::edit::Edit;
use crate::ir::{BlockId, Types, Use};
use crate::passes::simplify_cfg::{State, why};

pub fn run(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    let function = edit.function();
    let branch = function.terminator(block);
    let condition = function.operand(branch, 0);
    let Some((known, is_true)) = edit.facts().entry_condition(branch) else { return false };
    let Some(answer) = edit.facts().implied(known, is_true, condition) else { return false };
    edit.step(|edit| {
        let constant = edit.int(Types::BOOL, answer.into());
        edit.set_operand(Use::new(branch, 0), constant);
        edit.erase_if_dead(condition);
        let outcome = if is_true { "true" } else { "false" };
        why!(block, known, outcome, condition, constant; "The branch in {block} is decided",
            "The only edge into {block} is taken if {known} is {outcome}, and then {condition} is \
             {constant}.")
    });
    true
}
