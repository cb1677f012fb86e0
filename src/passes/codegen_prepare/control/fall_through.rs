//! Joins a block to its only predecessor, so that instruction selection sees both at once.

use std::iter::successors;

use super::jump_target;
use crate::edit::graph::{Refusal, check_merge};
use crate::ir::{BlockId, Function};
use crate::passes::codegen_prepare::{Cx, Hook, Transform, why};

pub const TRANSFORM: Transform = Transform { name: "fall-through", hook: Hook::Tidy(run) };

/// A chain of this many blocks is merged from the top, whatever their order, so that no code moves twice.
const LONG_CHAIN: usize = 16;

fn run(cx: &mut Cx<'_, '_>) -> bool {
    let mut has_changed = false;
    for block in cx.function().blocks().skip(1).collect::<Vec<_>>() {
        let function = cx.function();
        let above = |&below: &BlockId| falls_from(function, below).filter(|&from| from != block);
        let mut chain: Vec<_> = successors(Some(block), above).collect();
        if chain.len() < LONG_CHAIN {
            chain.truncate(1);
        }
        has_changed |=
            chain.into_iter().rev().fold(false, |has_changed, block| merge(cx, block) | has_changed);
    }
    has_changed
}

/// The block whose jump is the only way into `block`.
fn falls_from(function: &Function, block: BlockId) -> Option<BlockId> {
    function.single_predecessor(block).filter(|&from| jump_target(function, from).is_some())
}

/// Does nothing unless a jump is the only way into `block`.
pub fn merge(cx: &mut Cx<'_, '_>, block: BlockId) -> bool {
    let function = cx.function();
    let Some(from) = falls_from(function, block) else { return false };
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
