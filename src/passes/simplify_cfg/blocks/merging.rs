//! A block that always follows one other, and follows nothing else, becomes its second half.

use crate::edit::Edit;
use crate::edit::graph::check_merge;
use crate::ir::BlockId;
use crate::passes::simplify_cfg::{State, why};

pub fn run(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    let Ok(into) = check_merge(edit.module(), edit.function(), block) else { return false };
    let why = why!(block, into; "Merge {block} into {into}",
        "{into} always goes on to {block}, and nothing else leads there, so the two are one block.")
    .with_present_names(edit);
    edit.step(|edit| {
        edit.merge_into_predecessor(block);
        why
    });
    true
}
