//! Gives each loop a preheader, one back edge and exits of its own, so that other passes have a place to
//! hoist code to, a place to end an iteration, and places to sink code to.

mod exit_tests;
mod gathered;
mod hoist;
mod nesting;
mod shape;
#[cfg(test)]
mod tests;
mod tidy;

use rustc_hash::FxHashSet;

use super::{Action, Pass};
use crate::analysis::LoopId;
use crate::edit::Edit;

pub const PASS: Pass = Pass {
    name: "loop-simplify",
    summary: "Gives each loop a preheader, one back edge and exits of its own",
    action: Action::Transform { run: |edit, _| run(edit), idle: "Every loop is in simplified form." },
};

pub fn run(edit: &mut Edit<'_>) {
    edit.require_loops();
    let mut known: FxHashSet<_> = edit.loops().preorder().map(|(id, _)| id).collect();
    for outermost in edit.loops().outermost().collect::<Vec<_>>() {
        let mut waiting = level_by_level(edit, outermost);
        // The deepest first. A split of a landing pad may have done away with a loop that is waiting.
        while let Some(id) = waiting.pop() {
            if edit.loops().has(id) {
                simplify(edit, id);
                waiting.extend(edit.loops().parent(id).filter(|&made| known.insert(made)));
            }
        }
    }
}

fn simplify(edit: &mut Edit<'_>, id: LoopId) {
    tidy::cut_dead_entries(edit, id);
    loop {
        tidy::resolve_undefined_exits(edit, id);
        shape::make_preheader(edit, id);
        shape::dedicate_exits(edit, id);
        if !nesting::separate(edit, id) {
            break;
        }
    }
    shape::make_one_back_edge(edit, id);
    tidy::simplify_header_phis(edit, id);
    exit_tests::combine(edit, id);
}

fn level_by_level(edit: &Edit<'_>, outermost: LoopId) -> Vec<LoopId> {
    let mut loops = vec![outermost];
    let mut next = 0;
    while let Some(&id) = loops.get(next).filter(|&&id| edit.loops().has(id)) {
        loops.extend(edit.loops().children(id));
        next += 1;
    }
    loops
}
