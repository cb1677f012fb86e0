//! Sends the predecessors of a block that holds only phis and a jump straight on to its successor.

use crate::edit::Edit;
use crate::edit::graph::Forwarding;
use crate::ir::{BlockId, Opcode};
use crate::passes::why::{Why, why};

/// The most entries that the successor's phis may gain.
const MAX_NEW_ENTRIES: usize = 1000;

/// An error is a refusal by the threshold, for the caller to report once.
pub fn forward_empty_block(edit: &mut Edit<'_>, block: BlockId) -> Result<bool, Why> {
    let function = edit.function();
    let is_empty =
        || function.code_upwards(block).next().is_none_or(|last| function.opcode(last) == Opcode::Phi);
    let to = function.jump_target(block).filter(|&to| to != block && block != function.entry() && is_empty());
    let Some(forwarding) = to.and_then(|to| Forwarding::of(edit.module(), function, block, to)) else {
        return Ok(false);
    };
    let to = forwarding.to;
    let entries = forwarding.new_entries(function);
    if entries > MAX_NEW_ENTRIES {
        let why = why!(block, to, entries, limit = MAX_NEW_ENTRIES; "Keep the empty block {block}",
            "Without {block}, the phis of {to} would gain {entries} entries, and the limit is {limit}.");
        return Err(why.refused());
    }
    let why = match forwarding.exception {
        None => why!(block, to; "Remove the empty block {block}",
            "{block} does nothing but jump to {to}, so the edges that led to it go there directly."),
        Some(from) => why!(block, to, from; "Bypass the empty block {block}",
            "{block} does nothing but jump to {to}, so its predecessors go there directly. Only {from} \
             keeps its way: it has an edge to {to} already, on which a phi takes another value."),
    }
    .with_present_names(edit);
    edit.step(|edit| {
        edit.forward(forwarding);
        why
    });
    Ok(true)
}
