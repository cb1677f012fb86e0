//! Removes a block that only jumps, unless it keeps a loop in the form that the loop passes want.

use crate::edit::Edit;
use crate::ir::BlockId;
use crate::passes::cleanup::forward_empty_block;
use crate::passes::simplify_cfg::State;

pub fn run(edit: &mut Edit<'_>, state: &mut State, block: BlockId) -> bool {
    let function = edit.function();
    let is_header = |block| state.loop_headers.contains(&block);
    // Without it, the loop would have several entries or several back edges.
    let shapes_loop = function.predecessors(block).nth(1).is_some()
        && (is_header(block) || function.jump_target(block).is_some_and(is_header));
    if state.tuning.keeps_loops && shapes_loop {
        return false;
    }
    forward_empty_block(edit, block).unwrap_or_else(|why| state.refuse(edit, block, || why))
}
