//! Leads each value out of its loop through a phi in an exit block. A loop transform then has only those phis
//! to mend, and not uses all over the function.

mod closing;

use rustc_hash::FxHashSet;

use self::closing::Closing;
use super::why::why;
use super::{Action, Pass};
use crate::analysis::{LoopId, LoopNest};
use crate::edit::Edit;
use crate::ir::{BlockId, Function, InstId};

pub const PASS: Pass = Pass {
    name: "lcssa",
    summary: "Leads each value out of its loop through a phi",
    action: Action::Transform { run: |edit, _| run(edit), idle: "No value is used outside its loop." },
};

pub fn run(edit: &mut Edit<'_>) {
    edit.require_loops();
    let mut closing = Closing::default();
    let loops = edit.loops();
    for id in Vec::from_iter(loops.outermost().flat_map(|id| loops.postorder(id))) {
        let mut values = candidates(edit, id);
        while let Some(value) = values.pop() {
            // A new phi that lands in another loop must leave that one too.
            values.extend(closing.close(edit, value));
        }
        let mut unused = closing.take_unused();
        unused.retain(|&phi| edit.function().is_unused(phi));
        if !unused.is_empty() {
            edit.step(|edit| {
                for &phi in &unused {
                    edit.erase(phi);
                }
                why!(unused, header = edit.loops().header(id); "Remove unused phis after {header}",
                    "Every exit that a value dominates got a phi, but no use lies beyond {unused}.")
            });
        }
    }
}

/// A value can be used outside only if its block dominates an exit. Inner loops are already closed.
fn candidates(edit: &Edit<'_>, id: LoopId) -> Vec<InstId> {
    let function = edit.function();
    let loops = edit.loops();
    let mut values = Vec::new();
    let mut seen = FxHashSet::default();
    for exit in exit_edges(function, loops, id).rev() {
        let above = std::iter::successors(Some(exit), |&block| edit.dominators().parent(block)).skip(1);
        for block in above.take_while(|&block| loops.contains(id, block) && seen.insert(block)) {
            if loops.innermost(block) == Some(id) {
                values.extend(function.insts(block).filter(|&inst| !function.is_unused(inst)));
            }
        }
    }
    values
}

/// The destination of each edge that leaves the loop.
fn exit_edges(function: &Function, loops: &LoopNest, id: LoopId) -> impl DoubleEndedIterator<Item = BlockId> {
    let targets = loops.blocks(id).iter().flat_map(|&block| function.successors(block));
    Vec::from_iter(targets.filter(|&to| !loops.contains(id, to))).into_iter()
}
