//! Leads an edge past a branch whose outcome is already known on that edge. The code in between is copied for the
//! edge, and the copy jumps straight to where the branch would have gone.
//!
//! `known/` finds what is known on each edge, and `copy.rs` makes the copy. `transforms/` has the threading itself,
//! and the rewrites that prepare for it.

mod copy;
mod cost;
mod known;
mod merge;
mod profile;
mod routes;
mod state;
#[cfg(test)]
mod tests;
mod transforms;

use self::state::{Refusal, State};
use self::transforms::TRANSFORMS;
use super::cleanup::{delete_orphan, forward_empty_block};
use super::why::why;
use super::{Action, Pass, Settings};
use crate::edit::Edit;
use crate::ir::{BlockId, Function};

pub const PASS: Pass = Pass {
    name: "jump-threading",
    summary: "Leads edges past branches whose outcome is known on them",
    action: Action::Transform { run, idle: "No branch is decided by the way on which it is reached." },
};

/// Their threads run in lockstep, and pay for every path that one of them takes.
const DIVERGENT_TARGETS: [&str; 4] = ["amdgcn", "r600", "nvptx", "nvptx64"];

/// Real code stays far below this. It stops rewrites that would feed each other in a cycle that nothing reaches.
const REWRITES_PER_INSTRUCTION: usize = 100;

fn run(edit: &mut Edit<'_>, settings: &Settings) {
    let triple = settings.triple.as_deref().unwrap_or(&edit.module().triple);
    if let Some(&target) = DIVERGENT_TARGETS.iter().find(|&&target| triple.split('-').next() == Some(target))
    {
        return edit.decide(
            why!(target; "Thread no jumps",
                "On {target}, threads that branch apart run one after the other until they meet again. \
                 Threading would keep them apart for longer.")
            .refused(),
        );
    }
    let start = edit.rewrites();
    let limit = start + REWRITES_PER_INSTRUCTION * edit.function().locals().count();
    let mut state = State::new(edit, settings);
    while sweep(edit, &mut state, limit) {}
    state.release_names(edit);
    if edit.rewrites() > start {
        drop_redundant_notes(edit);
        edit.forget_analyses();
    }
}

/// Says whether anything has changed.
fn sweep(edit: &mut Edit<'_>, state: &mut State<'_>, limit: usize) -> bool {
    let mut has_changed = false;
    let mut next = Some(edit.function().entry());
    while let Some(mut block) = next.filter(|_| edit.rewrites() < limit) {
        let is_reachable = state.was_reachable(block);
        while is_reachable && !is_orphan(edit.function(), block) && edit.rewrites() < limit {
            if let Some(merged) = merge::with_only_predecessor(edit, state, block) {
                block = merged;
            } else if !TRANSFORMS.iter().any(|transform| transform(edit, state, block)) {
                break;
            }
            has_changed = true;
        }
        next = edit.function().next_block(block);
        has_changed |= is_reachable && remove_if_idle(edit, state, block);
    }
    has_changed
}

fn is_orphan(function: &Function, block: BlockId) -> bool {
    block != function.entry() && function.predecessors(block).next().is_none()
}

/// A block that nothing leads to, or that only leads on.
fn remove_if_idle(edit: &mut Edit<'_>, state: &mut State<'_>, block: BlockId) -> bool {
    let function = edit.function();
    // Later passes want a loop's preheader and its latch.
    let is_beside_header = |to| state.is_header(block) || state.is_header(to);
    if is_orphan(function, block) {
        delete_orphan(edit, block);
    } else if function.jump_target(block).is_none_or(is_beside_header) {
        return false;
    } else {
        match forward_empty_block(edit, block) {
            Ok(true) => {}
            Ok(false) => return false,
            Err(why) => return state.refuse(edit, block, Refusal::PhiEntries, why),
        }
    }
    state.values.forget_block(block);
    if !edit.function().has_block(block) {
        state.keep_name(edit, block);
    }
    true
}

fn drop_redundant_notes(edit: &mut Edit<'_>) {
    let blocks: Vec<_> = edit.function().blocks().filter(|&block| edit.has_redundant_notes(block)).collect();
    if !blocks.is_empty() {
        edit.step(|edit| {
            for &block in &blocks {
                edit.drop_redundant_notes(block);
            }
            why!(blocks; "Drop redundant debug records",
                "Some records in {blocks} repeat what the debugger knows already, or are overruled before \
                 any code runs.")
        });
    }
}
