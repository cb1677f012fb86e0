//! The order of the work: which blocks are visited, and how often.

use super::State;
use super::blocks::returns;
use super::table::{Site, TRANSFORMS, Then};
use crate::analysis::Cfg;
use crate::edit::Edit;
use crate::ir::{BlockId, Function, Opcode};
use crate::passes::cleanup::remove_unreachable_blocks;

/// LLVM's transforms can undo each other without end. No real function comes near this many rewrites for each
/// of its instructions.
const REWRITES_PER_INSTRUCTION: usize = 100;

pub fn simplify(edit: &mut Edit<'_>, state: &mut State) {
    let start = edit.rewrites();
    let limit = start + REWRITES_PER_INSTRUCTION * edit.function().locals().count();
    // A fuzzer learns from the branches that a run takes.
    if edit.module().has_attribute(&edit.function().attributes, "optforfuzzing") {
        state.tuning.simplifies_branches = false;
        state.tuning.speculates = false;
    }
    remove_unreachable_blocks(edit);
    if returns::merge(edit) {
        state.fired.insert("returns");
    }
    sweep_until_settled(edit, state, limit);
    if edit.rewrites() > start && remove_unreachable_blocks(edit) {
        while (sweep_until_settled(edit, state, limit) | remove_unreachable_blocks(edit))
            && edit.rewrites() < limit
        {}
    }
    for refusal in state.take_refusals().into_iter().filter(|_| edit.rewrites() < limit).collect::<Vec<_>>() {
        edit.decide(refusal);
    }
    if edit.rewrites() > start {
        edit.forget_analyses();
    }
}

fn sweep_until_settled(edit: &mut Edit<'_>, state: &mut State, limit: usize) -> bool {
    let start = edit.rewrites();
    let cfg = Cfg::of(edit.function());
    let is_header =
        |&block: &BlockId| cfg.reachable_predecessors(block).any(|from| cfg.retreats(from, block));
    state.loop_headers = cfg.reverse_postorder().iter().copied().filter(is_header).collect();
    loop {
        let before = edit.rewrites();
        state.take_refusals();
        let mut next = Some(edit.function().entry());
        while let Some(block) = next.filter(|&block| edit.function().has_block(block)) {
            // A block that this visit puts right after `block` waits for the next sweep.
            next = edit.function().next_block(block);
            while visit(edit, state, block) == Then::Again && edit.rewrites() < limit {}
        }
        if edit.rewrites() == before || edit.rewrites() >= limit {
            return edit.rewrites() > start;
        }
    }
}

fn visit(edit: &mut Edit<'_>, state: &mut State, block: BlockId) -> Then {
    let mut ending = ending_of(edit.function(), state, block);
    for transform in TRANSFORMS {
        if transform.site.intersects(ending) && (transform.run)(edit, state, block) {
            state.fired.insert(transform.name);
            if transform.then != Then::GoOn {
                return transform.then;
            }
            ending = ending_of(edit.function(), state, block);
        }
    }
    Then::Next
}

fn ending_of(function: &Function, state: &State, block: BlockId) -> Site {
    match function.opcode(function.terminator(block)) {
        Opcode::Br if function.jump_target(block).is_some() => Site::JUMP,
        Opcode::Br if state.tuning.simplifies_branches => Site::BRANCH,
        Opcode::Switch => Site::SWITCH,
        _ => Site::OTHER,
    }
}
