//! Deletes the blocks that folded terminators have cut off, and those that only they led to.

use crate::edit::Edit;
use crate::edit::graph::{Refusal, check_delete};
use crate::passes::cleanup::delete_orphan;
use crate::passes::codegen_prepare::{Hook, State, Transform};

pub const TRANSFORM: Transform = Transform { name: "dead-blocks", hook: Hook::Last(run) };

fn run(edit: &mut Edit<'_>, state: &mut State) -> bool {
    let mut pending = std::mem::take(&mut state.control.dead_blocks);
    let mut has_changed = false;
    while let Some(block) = pending.pop() {
        let module = edit.module();
        let function = edit.function();
        if function.has_block(block)
            && function.predecessors(block).next().is_none()
            && matches!(check_delete(module, function, block), Ok(()) | Err(Refusal::AddressTaken(_)))
        {
            pending.extend(function.successors(block));
            delete_orphan(edit, block);
            has_changed = true;
        }
    }
    has_changed
}
