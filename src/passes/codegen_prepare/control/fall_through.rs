//! Joins a block to its only predecessor, so that instruction selection sees both at once.

use std::iter::successors;

use crate::edit::Edit;
use crate::edit::graph::{Refusal, check_merge};
use crate::ir::{BlockId, Function};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform = Transform { name: "fall-through", hook: Hook::Tidy(run) };

/// A chain of this many blocks is merged from the top, whatever their order, so that no code moves twice.
const LONG_CHAIN: usize = 16;

fn run(edit: &mut Edit<'_>, state: &mut State) -> bool {
    let mut has_changed = false;
    for block in edit.function().blocks().skip(1).collect::<Vec<_>>() {
        let function = edit.function();
        let above = |&below: &BlockId| falls_from(function, below).filter(|&from| from != block);
        let mut chain: Vec<_> = successors(Some(block), above).collect();
        if chain.len() < LONG_CHAIN {
            chain.truncate(1);
        }
        for block in chain.into_iter().rev() {
            has_changed |= merge(edit, state, block);
        }
    }
    has_changed
}

/// The block whose jump is the only way into `block`.
fn falls_from(function: &Function, block: BlockId) -> Option<BlockId> {
    function.single_predecessor(block).filter(|&from| function.jump_target(from).is_some())
}

/// Does nothing unless a jump is the only way into `block`.
pub fn merge(edit: &mut Edit<'_>, state: &mut State, block: BlockId) -> bool {
    let function = edit.function();
    let Some(from) = falls_from(function, block) else { return false };
    if let Err(refusal) = check_merge(edit.module(), function, block) {
        if refusal == Refusal::AddressTaken(block) {
            let why = why!(block, from; "Keep {block}: its address is taken",
                "Only the jump from {from} leads to {block}, but a blockaddress names it, so it must \
                 stay a block.");
            state.refuse(edit, function.terminator(from), why);
        }
        return false;
    }
    edit.step(|edit| {
        edit.merge_into_predecessor(block);
        why!(block, from; "Merge {block} into {from}",
            "{from} always jumps to {block}, and nothing else leads there, so the two become one block.")
    });
    true
}
