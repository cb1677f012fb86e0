//! Gives each loop a preheader, one back edge and exits of its own, so that other passes have a place to
//! hoist code to, a place to end an iteration, and places to sink code to.

mod exit_tests;
mod gathered;
mod hoist;
mod nesting;
mod reasons;
mod shape;
#[cfg(test)]
mod tests;
mod tidy;

use rustc_hash::FxHashSet;

use super::{Action, Pass};
use crate::analysis::LoopId;
use crate::edit::Editor;

pub const PASS: Pass = Pass {
    name: "loop-simplify",
    summary: "Gives each loop a preheader, one back edge and exits of its own",
    action: Action::Transform { run: |editor, _| run(editor), idle: "Every loop is in simplified form." },
};

pub fn run(editor: &mut Editor<'_>) {
    editor.require_loops();
    let mut known: FxHashSet<_> = editor.loops().preorder().map(|(id, _)| id).collect();
    for outermost in editor.loops().outermost().collect::<Vec<_>>() {
        let mut waiting = level_by_level(editor, outermost);
        // The deepest first. A split of a landing pad may have done away with a loop that is waiting.
        while let Some(id) = waiting.pop() {
            if editor.loops().has(id) {
                simplify(editor, id);
                waiting.extend(editor.loops().parent(id).filter(|&made| known.insert(made)));
            }
        }
    }
}

fn simplify(editor: &mut Editor<'_>, id: LoopId) {
    tidy::cut_dead_entries(editor, id);
    loop {
        tidy::resolve_undefined_exits(editor, id);
        shape::make_preheader(editor, id);
        shape::dedicate_exits(editor, id);
        if !nesting::separate(editor, id) {
            break;
        }
    }
    shape::make_one_back_edge(editor, id);
    tidy::simplify_header_phis(editor, id);
    exit_tests::combine(editor, id);
}

fn level_by_level(editor: &Editor<'_>, outermost: LoopId) -> Vec<LoopId> {
    let (mut loops, mut next) = (vec![outermost], 0);
    while let Some(&id) = loops.get(next).filter(|&&id| editor.loops().has(id)) {
        loops.extend(editor.loops().children(id));
        next += 1;
    }
    loops
}
