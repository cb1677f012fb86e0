//! Removes blocks that hold only phis and a jump. Passes leave them on edges, and each would cost a jump.

mod obstacles;
mod traffic;

use rustc_hash::{FxHashMap, FxHashSet};

use self::traffic::Traffic;
use super::{entry_index, fall_through, jump_target};
use crate::ir::{BlockId, Function, InstId, Opcode, Value};
use crate::passes::codegen_prepare::{Cx, Hook, Rewrite, Transform, why};

pub const TRANSFORM: Transform = Transform { name: "empty-blocks", hook: Hook::First(run) };

fn run(cx: &mut Cx<'_, '_>) -> bool {
    if cx.function().blocks().all(|block| way_through(cx.function(), block).is_none()) {
        return false;
    }
    let preheaders = preheaders(cx);
    let (mut traffic, mut has_changed) = (Traffic::default(), false);
    // A block that has absorbed another takes that one's turn too.
    let mut heirs = FxHashMap::default();
    for turn in cx.function().blocks().skip(1).collect::<Vec<_>>() {
        let block = heirs.get(&turn).copied().unwrap_or(turn);
        let Some(to) = way_through(cx.function(), block) else { continue };
        let obstacle = obstacles::find(cx.function(), block, to, preheaders.contains(&block));
        let test = obstacle.is_none().then(|| traffic.test(cx, block, to)).flatten();
        if let Some(why) = obstacle.or_else(|| test.filter(|test| !test.passes()).map(|test| test.refusal()))
        {
            cx.refuse(cx.function().terminator(block), why);
            continue;
        }
        if cx.function().predecessors(to).nth(1).is_none() {
            heirs.extend(fall_through::merge(cx, to).then_some((to, block)));
        } else {
            cx.rewrite(|edit| {
                bypass(edit, block, to);
                let why = why!(block, to; "Remove empty {block}",
                    "{block} does nothing but jump to {to}, so its predecessors now go there themselves.");
                test.into_iter().fold(why, |why, test| why.ledger(move |before| test.ledger(before)))
            });
        }
        (traffic, has_changed) = (Traffic::default(), true);
    }
    has_changed
}

/// Where a mostly empty block leads.
fn way_through(function: &Function, block: BlockId) -> Option<BlockId> {
    let jump = function.has_block(block).then(|| function.terminator(block))?;
    let is_empty = function.previous_inst(jump).is_none_or(|last| function.opcode(last) == Opcode::Phi);
    jump_target(function, block).filter(|&to| is_empty && to != block)
}

fn preheaders(cx: &Cx<'_, '_>) -> FxHashSet<BlockId> {
    let (function, loops) = (cx.function(), cx.loops());
    loops.preorder().filter_map(|(id, _)| loops.preheader(function, id)).collect()
}

/// The phi of `block` that `value` is.
fn phi_in(function: &Function, block: BlockId, value: Value) -> Option<InstId> {
    function.defined_by(value, Opcode::Phi).filter(|&phi| function.block_of(phi) == Some(block))
}

fn bypass(edit: &mut Rewrite<'_, '_>, block: BlockId, to: BlockId) {
    let function = edit.function();
    let sources: Vec<_> = match function.phis(block).next() {
        Some(phi) => function.inst(phi).incoming_blocks().to_vec(),
        None => function.predecessors(block).collect(),
    };
    for phi in function.phis(to).collect::<Vec<_>>() {
        let index = entry_index(edit.function(), phi, block);
        let (value, _) = edit.take_phi_entry(phi, index);
        let entries: Vec<_> = match phi_in(edit.function(), block, value) {
            Some(inner) => edit.function().incoming(inner).collect(),
            None => sources.iter().map(|&from| (value, from)).collect(),
        };
        entries.into_iter().for_each(|(value, from)| edit.add_phi_entry(phi, value, from));
    }
    // The block was a latch, and its predecessors become latches.
    if let Some(hints) =
        edit.function().inst(edit.function().terminator(block)).attachment("llvm.loop").cloned()
    {
        for &from in &sources {
            let terminator = edit.function().terminator(from);
            edit.set_attachment(terminator, "llvm.loop", Some(hints.node.clone()));
        }
    }
    edit.replace_block(block, to);
}
