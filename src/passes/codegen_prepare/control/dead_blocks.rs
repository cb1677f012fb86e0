//! Deletes the blocks that folded terminators have cut off, and those that only they led to.

use crate::edit::graph::{Refusal, check_delete};
use crate::ir::{BlockAddressTarget, BlockId};
use crate::passes::codegen_prepare::{Cx, Hook, Transform, why};

pub const TRANSFORM: Transform = Transform { name: "dead-blocks", hook: Hook::Last(run) };

fn run(cx: &mut Cx<'_, '_>) -> bool {
    let (mut pending, mut has_changed) = (std::mem::take(&mut cx.state.control.orphans), false);
    while let Some(block) = pending.pop() {
        let (module, function) = (cx.module(), cx.function());
        if function.has_block(block)
            && function.predecessors(block).next().is_none()
            && matches!(check_delete(module, function, block), Ok(()) | Err(Refusal::AddressTaken(_)))
        {
            pending.extend(function.successors(block));
            delete(cx, block);
            has_changed = true;
        }
    }
    has_changed
}

pub fn delete(cx: &mut Cx<'_, '_>, block: BlockId) {
    cx.rewrite(|edit| {
        edit.forward_address(block, BlockAddressTarget::Deleted);
        edit.delete_dead_block(block);
        edit.forget(block);
        why!(block; "Delete {block}", "No edge leads to {block} any more, so it can never run.")
    });
}
