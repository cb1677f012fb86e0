//! Deletes the blocks that can never run. On the way from the entry, each block first loses the edges that it
//! can never take.

use fixedbitset::FixedBitSet;

use super::endings::cut_impossible_ending;
use super::fold_constant_terminator;
use crate::edit::Edit;
use crate::ir::BlockId;
use crate::passes::why::why;

pub fn remove_unreachable_blocks(edit: &mut Edit<'_>) -> bool {
    let rewrites = edit.rewrites();
    let mut reached = FixedBitSet::new();
    let mut pending = vec![edit.function().entry()];
    reached.grow_and_insert(pending[0].as_u32() as usize);
    while let Some(block) = pending.pop() {
        cut_impossible_ending(edit, block);
        fold_constant_terminator(edit, block);
        reached.grow(edit.function().block_capacity());
        pending.extend(edit.function().successors(block).filter(|to| !reached.put(to.as_u32() as usize)));
    }
    let dead: Vec<_> =
        edit.function().blocks().filter(|it| !reached.contains(it.as_u32() as usize)).collect();
    if !dead.is_empty() {
        edit.step(|edit| {
            for &block in &dead {
                edit.delete_dead_block(block);
            }
            why!(dead; "Delete {dead}", "No path from the entry leads to {dead}.")
        });
    }
    edit.rewrites() > rewrites
}

/// No other block has an edge to `block`.
pub fn delete_orphan(edit: &mut Edit<'_>, block: BlockId) {
    edit.step(|edit| {
        edit.delete_dead_block(block);
        why!(block; "Delete {block}", "No edge leads to {block} any more, so it can never run.")
    });
}
