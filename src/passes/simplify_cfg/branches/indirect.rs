//! An `indirectbr` can only go to a block whose address is taken. With few of those left, a `br` will do.

use rustc_hash::FxHashSet;

use crate::edit::Edit;
use crate::ir::{BlockId, Change, Edge, Opcode};
use crate::passes::simplify_cfg::builder::Builder;
use crate::passes::simplify_cfg::switches::on_select::branch_on;
use crate::passes::simplify_cfg::weights::{two_weights, weights_of};
use crate::passes::simplify_cfg::{State, why};

pub fn run(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    let branch = edit.function().terminator(block);
    if edit.function().opcode(branch) != Opcode::IndirectBr {
        return false;
    }
    let is_pruned = prune(edit, block);
    let function = edit.function();
    let select = function.defined_by(function.operand(branch, 0), Opcode::Select);
    let addressed = |select, index| function.addressed_block(function.operand(select, index));
    if function.successors(block).len() <= 1 {
        let only = function.successors(block).next();
        edit.step(|edit| {
            match only {
                Some(to) => Builder::before(edit, branch).jump(to),
                None => edit.append_unreachable(block),
            };
            edit.erase_with_condition(branch);
            let left = if only.is_some() {
                "one destination, so a jump will do"
            } else {
                "nowhere to go, so it never runs"
            };
            why!(block, left; "Fold the indirectbr in {block}", "The indirectbr in {block} has {left}.")
        });
    } else if let Some(select) = select
        && let (Some(yes), Some(no)) = (addressed(select, 1), addressed(select, 2))
    {
        branch_on(edit, block, select, [yes, no], two_weights(edit, select));
    } else {
        return is_pruned;
    }
    true
}

/// Drops the destinations that are listed twice, or whose address nothing takes. The last fills each gap.
fn prune(edit: &mut Edit<'_>, block: BlockId) -> bool {
    let module = edit.module();
    let function = edit.function();
    let mut kept: Vec<_> = function.successors(block).enumerate().collect();
    let mut seen = FxHashSet::default();
    let mut dropped = Vec::new();
    // The table of addresses is a global, which a fragment lacks.
    let may_lack_table = module.was_fragment();
    while let Some(&(_, to)) = kept.get(seen.len()) {
        if !((may_lack_table || module.is_address_taken(function, to)) && seen.insert(to)) {
            dropped.push(kept.swap_remove(seen.len()).1);
        }
    }
    if dropped.is_empty() {
        return false;
    }
    let weights = weights_of(edit, block);
    let branch = function.terminator(block);
    edit.step(|edit| {
        for (index, &(_, to)) in kept.iter().enumerate().filter(|(index, (old, _))| index != old) {
            edit.set_destination(Edge { from: block, index }, to);
        }
        for &to in &dropped {
            edit.remove_predecessor(to, block);
            edit.apply(Change::PopOperand { inst: branch });
        }
        if let Some(weights) = weights {
            let edges = kept.iter().map(|&(old, _)| weights[old]);
            edit.set_telling_weights(branch, &edges.collect::<Vec<_>>());
        }
        why!(block, dropped; "Drop destinations of the indirectbr in {block}",
            "The indirectbr in {block} needs no edge to {dropped}: each is listed twice, or no blockaddress \
             names it.")
    });
    true
}
