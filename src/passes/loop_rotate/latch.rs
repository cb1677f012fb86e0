//! Folds a latch that only counts into the exit test before it. One needless increment on the way out is cheaper
//! than a copy of the header, and a loop of two blocks then needs no rotation.

use crate::analysis::LoopId;
use crate::edit::Edit;
use crate::ir::{BlockId, InstId, Opcode};
use crate::passes::why::why;

pub fn fold_into_exit_test(edit: &mut Edit<'_>, id: LoopId) -> bool {
    let Some((latch, test, moved)) = foldable(edit, id) else { return false };
    let header = edit.loops().header(id);
    edit.step(|edit| {
        edit.speculate_latch(latch);
        if moved.is_empty() {
            return why!(latch, test, header; "Fold the latch {latch} into its exit test",
                "{latch} only jumps back to {header}, so {test} branches there itself. The loop now ends \
                 in an exit test.");
        }
        why!(latch, test, header, moved; "Fold the latch {latch} into its exit test",
            "{latch} computes only {moved}: at most one cheap operation, besides casts. That is safe to \
             do ahead of the exit test in {test}, which now branches back to {header} itself.")
    });
    true
}

/// The latch, the exit test before it, and the code that would move.
fn foldable(edit: &Edit<'_>, id: LoopId) -> Option<(BlockId, BlockId, Vec<InstId>)> {
    let (function, loops) = (edit.function(), edit.loops());
    let latch = loops.latch(function, id).filter(|&latch| function.jump_target(latch).is_some())?;
    let test = function.single_predecessor(latch).filter(|&test| loops.is_exiting(function, id, test))?;
    function.branch_condition(test)?;
    let is_code = |&inst: &InstId| inst != function.terminator(latch) && !function.is_debug_call(inst);
    let moved: Vec<_> = function.insts(latch).filter(is_code).collect();
    let is_cast = |inst| matches!(function.opcode(inst), Opcode::Trunc | Opcode::ZExt | Opcode::SExt);
    let mut operations = moved.iter().copied().filter(|&inst| !is_cast(inst));
    let is_cheap =
        operations.next().is_none_or(|only| operations.next().is_none() && is_increment(edit, id, only));
    (is_cheap && !edit.module().is_address_taken(function, latch)).then_some((latch, test, moved))
}

fn is_increment(edit: &Edit<'_>, id: LoopId, inst: InstId) -> bool {
    use Opcode::*;
    let (function, loops) = (edit.function(), edit.loops());
    let is_simple = match function.opcode(inst) {
        GetElementPtr => function.operands(inst).skip(1).all(|index| function.int_value(index).is_some()),
        opcode => matches!(opcode, Add | Sub | And | Or | Xor | Shl | LShr | AShr),
    };
    let Some(counter) = function.operands(inst).take(2).find(|operand| !operand.is_constant()) else {
        return false;
    };
    // If the old count is needed after the loop, both counts would be live at once.
    let is_inside = |user| function.block_of(user).is_some_and(|block| loops.contains(id, block));
    let exit_tests =
        || loops.blocks(id).iter().filter(|&&block| loops.is_exiting(function, id, block)).count();
    is_simple && (exit_tests() == 1 || function.uses(counter).all(|at| is_inside(at.user)))
}
