//! Joins a block to its only predecessor, so that instruction selection sees both at once.

use super::jump_target;
use crate::edit::graph::{Refusal, check_merge};
use crate::ir::BlockId;
use crate::passes::codegen_prepare::{Cx, Hook, Transform, why};

pub const TRANSFORM: Transform = Transform {
    name: "fall-through",
    summary: "Joins a block to its only predecessor",
    hook: Hook::Tidy(run),
};

fn run(cx: &mut Cx<'_, '_>) -> bool {
    let blocks: Vec<_> = cx.function().blocks().skip(1).collect();
    blocks.into_iter().fold(false, |has_changed, block| merge(cx, block) | has_changed)
}

/// Does nothing unless a jump is the only way into `block`.
pub fn merge(cx: &mut Cx<'_, '_>, block: BlockId) -> bool {
    let function = cx.function();
    let Some(from) = function.single_predecessor(block) else { return false };
    if jump_target(function, from).is_none() {
        return false;
    }
    if let Err(refusal) = check_merge(cx.module(), function, block) {
        if refusal == Refusal::AddressTaken(block) {
            let why = why!(block, from; "Keep {block}: its address is taken",
                "Only the jump from {from} leads to {block}, but a blockaddress names it, so it must stay a block.");
            cx.refuse(function.terminator(from), why);
        }
        return false;
    }
    cx.rewrite(|edit| {
        edit.merge_into_predecessor(block);
        edit.forget(block);
        edit.freshen(from);
        why!(block, from; "Merge {block} into {from}",
            "{from} always jumps to {block}, and nothing else leads there, so the two become one block.")
    });
    true
}
