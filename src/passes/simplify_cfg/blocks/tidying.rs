//! The first things that are tried on a block, which other passes do too.

use crate::edit::Edit;
use crate::ir::BlockId;
use crate::passes::cleanup::{delete_orphan, fold_constant_terminator, merge_duplicate_phis};
use crate::passes::simplify_cfg::State;

pub fn delete_if_dead(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    let function = edit.function();
    let is_orphan = block != function.entry() && function.predecessors(block).next().is_none();
    let is_dead = is_orphan || function.single_predecessor(block) == Some(block);
    if is_dead {
        delete_orphan(edit, block);
    }
    is_dead
}

pub fn fold_terminator(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    fold_constant_terminator(edit, block)
}

pub fn merge_phis(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    merge_duplicate_phis(edit, block)
}
