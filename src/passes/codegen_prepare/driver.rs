//! Runs the table of transforms to a fixed point.
//!
//! A round visits the blocks in order. In an ordinary function, a rewrite that outdates the dominator tree ends
//! the round, and the next starts from the top. In a huge one the round goes on, and later rounds visit only
//! the blocks on the worklist.

use std::rc::Rc;

use serde::Serialize;

use super::table::TRANSFORMS;
use super::worklist::Worklist;
use super::{Hook, Restart, State, Transform, why};
use crate::edit::Edit;
use crate::ir::{BlockId, InstId, Position};

/// Starting over takes quadratic time. Once the rounds that were cut short add up to this many instructions,
/// rounds run to their end.
const RESTART_BUDGET: usize = 2_000_000;
/// So does a rewrite that takes a round for each use of a value. Once whole rounds add up to this many
/// instructions, it takes them all at once.
const ROUND_BUDGET: usize = 5_000_000;
/// Besides those of the budget. Rewrites that undo each other would never settle.
const SPARE_ROUNDS: usize = 200;

/// The work that reaching the fixed point took.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Effort {
    /// The function's size as the rounds began, which decides whether it is huge.
    pub blocks: usize,
    /// The blocks visited in each round.
    pub visits: Vec<usize>,
    /// LLVM would have started over more often, and made more visits.
    pub is_abridged: bool,
}

pub fn run(edit: &mut Edit<'_>, state: &mut State) -> Effort {
    let mut has_changed = run_phase(edit, state, Phase::First);
    let blocks = edit.function().blocks().count();
    let size = edit.function().locals().count();
    if blocks > state.settings.huge_function {
        let worklist = Rc::new(Worklist::default());
        edit.set_observer(Some(worklist.clone()));
        state.worklist = Some(worklist);
    }

    let effort = Effort { blocks, ..Effort::default() };
    let mut rounds = Rounds { restarts_left: RESTART_BUDGET / size, whole: 0, was_cut_short: false, effort };
    let exact_rounds = (ROUND_BUDGET / size).min(4 * size).max(SPARE_ROUNDS / 4);
    while rounds.run_one(edit, state) {
        has_changed = true;
        if rounds.whole == exact_rounds && !state.is_hurried {
            state.is_hurried = true;
            let why = why!(rounds = exact_rounds; "Fewer rounds than LLVM",
                "After {rounds} whole rounds, an extension serves all uses of its source at once. LLVM goes \
                 on with one in each round, so its result may differ.");
            edit.decide(why.accepted());
        }
        if rounds.whole == exact_rounds + SPARE_ROUNDS {
            let why = why!(rounds = rounds.whole; "No fixed point",
                "The function is still changing after {rounds} whole rounds, so it is left as it is now.");
            edit.decide(why.refused());
            break;
        }
    }
    edit.set_observer(None);
    state.worklist = None;

    has_changed |= run_phase(edit, state, Phase::Last);
    if has_changed {
        run_phase(edit, state, Phase::Tidy);
    }
    run_phase(edit, state, Phase::Final);
    rounds.effort
}

/// A time at which all transforms with one kind of `Hook` run.
#[derive(Clone, Copy)]
enum Phase {
    First,
    Block(BlockId),
    Round,
    Tidy,
    Last,
    Final,
}

/// Says whether any transform changed something.
fn run_phase(edit: &mut Edit<'_>, state: &mut State, phase: Phase) -> bool {
    let mut has_changed = false;
    for transform in TRANSFORMS {
        has_changed |= match (phase, &transform.hook) {
            (Phase::First, Hook::First(run))
            | (Phase::Round, Hook::Round(run))
            | (Phase::Tidy, Hook::Tidy(run))
            | (Phase::Last, Hook::Last(run))
            | (Phase::Final, Hook::Final(run)) => run_transform(edit, state, transform, run),
            (Phase::Block(block), Hook::Block(run)) => {
                run_transform(edit, state, transform, |edit, state| run(edit, state, block))
            }
            _ => false,
        };
    }
    has_changed
}

fn run_transform(
    edit: &mut Edit<'_>,
    state: &mut State,
    transform: &Transform,
    run: impl FnOnce(&mut Edit<'_>, &mut State) -> bool,
) -> bool {
    let rewrites = edit.rewrites();
    state.transform = transform.name;
    let has_changed = run(edit, state);
    if edit.rewrites() > rewrites {
        state.fired.insert(transform.name);
    }
    has_changed
}

struct Rounds {
    restarts_left: usize,
    /// How many ran to their end.
    whole: usize,
    was_cut_short: bool,
    effort: Effort,
}

impl Rounds {
    fn run_one(&mut self, edit: &mut Edit<'_>, state: &mut State) -> bool {
        let round = self.effort.visits.len() + 1;
        let is_huge = state.worklist.is_some();
        let fresh = state.worklist.clone().filter(|_| round > 1);
        let starts_over = !is_huge && self.restarts_left > 0;
        announce(edit, state, round, self.was_cut_short);
        let mut has_changed = false;
        let mut visits = 0;
        self.was_cut_short = false;
        // Blocks that a visit adds wait for the next round.
        for block in edit.function().blocks().collect::<Vec<_>>() {
            if !edit.function().has_block(block) || fresh.as_ref().is_some_and(|fresh| !fresh.contains(block))
            {
                continue;
            }
            visits += 1;
            if visit_block(edit, state, block, starts_over) {
                has_changed = true;
            } else if let Some(fresh) = &fresh {
                settle(edit, fresh, block);
            }
            if state.restart.take().is_some() {
                if starts_over {
                    self.was_cut_short = true;
                    break;
                }
                self.effort.is_abridged |= !is_huge;
            }
        }
        if self.was_cut_short {
            self.restarts_left -= 1;
        } else {
            self.whole += 1;
        }
        self.effort.visits.push(visits);
        has_changed |= run_phase(edit, state, Phase::Round);
        if has_changed {
            run_phase(edit, state, Phase::Tidy);
        }
        has_changed
    }
}

fn announce(edit: &mut Edit<'_>, state: &State, round: usize, is_restart: bool) {
    if !edit.is_recording() {
        return;
    }
    let blocks = edit.function().blocks().count();
    let why = match (&state.worklist, round) {
        (None, 1) => why!(; "Round 1",
            "Each block is visited in turn, and each instruction is offered to the transforms."),
        (None, _) if is_restart => why!(round; "Round {round}: from the top",
            "A rewrite upset the dominator tree, which ends a round: the visits start again at the entry."),
        (None, _) => why!(round; "Round {round}",
            "The last round changed something, which may allow more: every block is due again."),
        (Some(_), 1) => why!(blocks, limit = state.settings.huge_function; "Round 1 of a huge function",
            "With {blocks} blocks, more than {limit}, the function is huge: only this round visits them \
             all, and the blocks that it touches are noted in FreshBBs."),
        (Some(worklist), _) => why!(round, blocks, fresh = worklist.len(); "Round {round}: FreshBBs only",
            "FreshBBs holds {fresh} of the {blocks} blocks, and the others are passed over."),
    };
    edit.decide(why.accepted());
}

fn settle(edit: &mut Edit<'_>, worklist: &Worklist, block: BlockId) {
    edit.step(|edit| {
        worklist.remove(edit, block);
        why!(block; "{block} leaves FreshBBs",
            "This visit changed nothing in {block}, so it is left alone until a rewrite touches it again.")
        .accepted()
    });
}

fn visit_block(edit: &mut Edit<'_>, state: &mut State, block: BlockId, starts_over: bool) -> bool {
    if let Some(worklist) = &state.worklist {
        worklist.visiting.set(Some(block));
    }
    let mut has_changed = visit_insts(edit, state, block, starts_over);
    if !starts_over || state.restart.is_none() {
        has_changed |= run_phase(edit, state, Phase::Block(block));
    }
    if let Some(worklist) = &state.worklist {
        worklist.visiting.set(None);
    }
    has_changed
}

fn visit_insts(edit: &mut Edit<'_>, state: &mut State, block: BlockId, starts_over: bool) -> bool {
    let mut has_changed = false;
    state.placement.begin_block();
    state.next = Position::start(edit.function(), block).before;
    while let Some(inst) = state.next {
        if edit.function().block_of(inst) != Some(block) {
            state.placement.begin_block();
            state.next = Position::start(edit.function(), block).before;
            continue;
        }
        state.next = edit.function().next_inst(inst);
        has_changed |= visit(edit, state, inst);
        match state.restart {
            None => {}
            Some(Restart::Block) if !starts_over => {
                state.restart = None;
                state.next = Position::start(edit.function(), block).before;
            }
            Some(_) => break,
        }
    }
    has_changed
}

/// Offers `inst` to the transforms for its opcode, until one takes it.
fn visit(edit: &mut Edit<'_>, state: &mut State, inst: InstId) -> bool {
    if state.inserted.contains(&inst) {
        return false;
    }
    let opcode = edit.function().opcode(inst);
    let mut has_changed = false;
    for transform in TRANSFORMS {
        if let Hook::Inst(suits, run) | Hook::InstAndOn(suits, run) = transform.hook
            && suits(opcode)
        {
            let is_taken = run_transform(edit, state, transform, |edit, state| run(edit, state, inst));
            has_changed |= is_taken;
            let is_gone = edit.function().block_of(inst).is_none();
            if is_gone || is_taken && matches!(transform.hook, Hook::Inst(..)) {
                break;
            }
        }
    }
    has_changed
}
