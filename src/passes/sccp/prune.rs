//! Removes the blocks and the edges that the solver never found executable.

use super::beliefs::Beliefs;
use crate::edit::graph::{cases_in_scan, default_of, distinct};
use crate::edit::{Edit, Place};
use crate::ir::{BlockId, Edge};
use crate::passes::why::{Why, why};
use crate::passes::wording::counted;

pub fn prune(edit: &mut Edit<'_>, beliefs: &Beliefs) {
    let (live, dead): (Vec<_>, Vec<_>) =
        edit.function().blocks().partition(|&block| beliefs.executable.contains(block));
    if !dead.is_empty() {
        edit.step(|edit| {
            for &block in &dead {
                edit.cut_off(edit.function().first_non_phi(block));
            }
            why!(dead = dead.clone(); "Empty {dead}",
                "No executable edge leads to {dead}. The code there gives way to 'unreachable', \
                 and the phis behind it lose their entries from there.")
        });
    }
    let mut dead_end = None;
    for block in live {
        remove_closed_edges(edit, block, |to| beliefs.edges.contains(&(block, to)), &mut dead_end);
    }
    let (module, function) = (edit.module(), edit.function());
    let orphans: Vec<_> =
        dead.into_iter().filter(|&block| !module.is_address_taken(function, block)).collect();
    if !orphans.is_empty() {
        edit.step(|edit| {
            for &block in &orphans {
                edit.delete_dead_block(block);
            }
            why!(orphans; "Delete {orphans}", "No edge leads to {orphans} any more.")
        });
    }
}

/// All switches share one `dead_end` for a default that cannot be taken.
fn remove_closed_edges(
    edit: &mut Edit<'_>,
    block: BlockId,
    is_open: impl Fn(BlockId) -> bool,
    dead_end: &mut Option<BlockId>,
) {
    let function = edit.function();
    if function.successors(block).all(&is_open) {
        return;
    }
    let (open, closed): (Vec<_>, Vec<_>) =
        distinct(function.successors(block)).into_iter().partition(|&to| is_open(to));
    let terminator = function.terminator(block);
    let has_weights = edit.module().branch_weights(function, terminator).is_some();
    edit.step(|edit| {
        // The edges are about to get other numbers.
        mark_edges(edit, block, |_| false);
        let reason = match open[..] {
            [] => {
                edit.cut_off(terminator);
                why!(block; "End {block} in 'unreachable'",
                    "No edge of {block} became executable. It branches on an undefined value, which no \
                     program may do.")
            }
            [only] => {
                jump_instead(edit, block, only);
                why!(block, only, closed; "Jump from {block} to {only}",
                    "{block} never goes to {closed}, so a jump to {only} takes the place of its branch.")
                .and(has_weights.then(|| why!(; "", "Its weights go with it.")))
            }
            _ => {
                let on_default = close_default(edit, block, &is_open, dead_end);
                let on_cases = remove_closed_cases(edit, block, &is_open, has_weights);
                why!(block, closed; "Prune the switch in {block}",
                    "The switch in {block} never goes to {closed}.")
                .and(on_cases)
                .and(on_default)
            }
        };
        mark_edges(edit, block, &is_open);
        reason
    });
}

fn mark_edges(edit: &mut Edit<'_>, block: BlockId, is_open: impl Fn(BlockId) -> bool) {
    for edge in edit.function().edges(block) {
        let is_executable = is_open(edit.function().destination(edge));
        edit.mark(Place::Edge(edge), |mark| mark.is_executable = is_executable);
    }
}

fn close_default(
    edit: &mut Edit<'_>,
    block: BlockId,
    is_open: impl Fn(BlockId) -> bool,
    dead_end: &mut Option<BlockId>,
) -> Option<Why> {
    let default = Some(default_of(edit.function(), block)).filter(|&default| !is_open(default))?;
    let dead_end = *dead_end.get_or_insert_with(|| edit.insert_dead_end("default.unreachable", default));
    edit.remove_predecessor(default, block);
    edit.set_destination(Edge { from: block, index: 0 }, dead_end);
    Some(why!(dead_end; "", "The cases cover all that the value can be, so the default leads to {dead_end}."))
}

fn remove_closed_cases(
    edit: &mut Edit<'_>,
    block: BlockId,
    is_open: impl Fn(BlockId) -> bool,
    has_weights: bool,
) -> Option<Why> {
    let idle = cases_in_scan(edit.function(), block, |case| !is_open(case.to));
    (!idle.is_empty()).then(|| {
        edit.remove_cases(block, &idle);
        let weights = if has_weights { ", weights and all" } else { "" };
        why!(cases = counted(idle.len(), "case"), weights; "", "It loses {cases}{weights}.")
    })
}

/// The condition stays, even if nothing else uses it.
fn jump_instead(edit: &mut Edit<'_>, block: BlockId, to: BlockId) {
    let old = edit.function().terminator(block);
    let mut has_kept = false;
    for target in edit.function().successors(block).collect::<Vec<_>>() {
        if target != to || std::mem::replace(&mut has_kept, true) {
            edit.remove_predecessor(target, block);
        }
    }
    let jump = edit.append_jump(block, to, Vec::new());
    edit.copy_location(old, jump);
    edit.erase(old);
}
