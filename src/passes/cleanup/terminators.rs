//! Simplifies a terminator whose choice is already made, or makes no difference.

use crate::edit::Edit;
use crate::edit::graph::{common_successor, constant_successor, default_cases, default_of};
use crate::ir::{BlockId, Function, Opcode};
use crate::passes::why::{Why, why};

pub fn fold_constant_terminator(edit: &mut Edit<'_>, block: BlockId) -> bool {
    drop_default_cases(edit, block) | fold(edit, block)
}

fn drop_default_cases(edit: &mut Edit<'_>, block: BlockId) -> bool {
    let count = default_cases(edit.function(), block);
    if count == 0 {
        return false;
    }
    let to = default_of(edit.function(), block);
    edit.step(|edit| {
        edit.drop_default_cases(block);
        why!(block, to, count; "Drop cases from the switch in {block}",
            "The default of the switch in {block} goes to {to}, and so did {count} of its cases, \
             which need no test.")
    });
    true
}

fn fold(edit: &mut Edit<'_>, block: BlockId) -> bool {
    let function = edit.function();
    let terminator = function.terminator(block);
    if let Some((to, why)) = only_successor(function, block) {
        edit.step(|edit| {
            edit.fold_to_jump(block, to);
            why
        });
    } else if function.opcode(terminator) == Opcode::Switch && function.successors(block).len() == 2 {
        let condition = function.operand(terminator, 0);
        edit.step(|edit| {
            let case = edit.fold_switch_to_branch(block);
            why!(block, condition, case; "Turn the switch in {block} into a br",
                "The switch in {block} has only the case {case}, so one comparison of {condition} decides.")
        });
    } else if function.opcode(terminator) == Opcode::IndirectBr
        && let Some(to) = function.addressed_block(function.operand(terminator, 0))
    {
        edit.step(|edit| {
            edit.cut_off(terminator);
            why!(block, to; "End {block} in unreachable",
                "The indirectbr in {block} jumps to {to}, which is not among its destinations. That is \
                 undefined behaviour, so it can never run.")
        });
    } else {
        return false;
    }
    true
}

/// The only block that a terminator with a choice can go on to.
fn only_successor(function: &Function, block: BlockId) -> Option<(BlockId, Why)> {
    let condition = function.choice(block)?;
    let opcode = function.opcode(function.terminator(block));
    if let Some(to) = constant_successor(function, block) {
        let why = why!(block, opcode, condition, to; "Fold the {opcode} in {block}",
            "The {opcode} in {block} depends on the constant {condition}, so it always goes to {to}.");
        return Some((to, why));
    }
    let to = common_successor(function, block)?;
    let why = why!(block, opcode, to; "Fold the {opcode} in {block}",
        "Every way on from the {opcode} in {block} leads to {to}, so a jump will do.");
    Some((to, why))
}
