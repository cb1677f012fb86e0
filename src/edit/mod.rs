//! The only way to change IR. Every change belongs to a step, which has a reason and can be undone.
//!
//! A pass holds one `Edit`. It reads the function and its analyses from it, and changes them inside `step`.

mod additions;
#[cfg(test)]
pub mod audit;
mod build;
mod clone;
mod dead_code;
pub mod graph;
mod indirect;
mod instructions;
mod journal;
mod kept;
mod marks;
mod mentions;
mod metadata;
mod names;
mod observer;
mod operands;
mod pending;
mod phis;
mod pinned;
mod reason;
mod reserved_names;
mod simplify_block;
pub mod ssa;
#[cfg(test)]
mod tests;
mod trace;
pub mod trial;

use std::rc::Rc;

pub use clone::{ValueMap, mapped};
pub use dead_code::DeadPhis;
pub use graph::{is_critical, obstacle};
pub use indirect::{IndirectSplit, indirect_targets, needs_indirect_split};
pub use journal::{Carried, Step};
pub use kept::Kept;
pub use marks::*;
pub use observer::{Event, Observer};
pub use reason::{Context, Entry, Ledger, Outcome, Reason, Subject};
pub use trace::Trace;

use self::journal::Journal;
use self::names::Names;
use crate::analysis::Probabilities;
use crate::analysis::value::Facts;
use crate::ir::{Change, Function, InstId, Module};
use crate::limits::RECORDED_STEPS;

pub struct Edit<'a> {
    module: &'a Module,
    function: &'a mut Function,
    names: Names,
    kept: Kept,
    /// Present while steps are recorded.
    journal: Option<Journal<'a>>,
    steps: Vec<Step>,
    /// Steps are put into words when they are taken, because a block has taken the name of another.
    pins_words: bool,
    rewrites: usize,
    is_in_step: bool,
    trial: Option<trial::Log>,
    observer: Option<Rc<dyn Observer>>,
}

impl<'a> Edit<'a> {
    /// Changes the function and keeps no steps. `Trace::record` makes one that does.
    pub fn silent(module: &'a Module, function: &'a mut Function) -> Self {
        Self {
            module,
            function,
            names: Names::default(),
            kept: Kept::default(),
            journal: None,
            steps: Vec::new(),
            pins_words: false,
            rewrites: 0,
            is_in_step: false,
            trial: None,
            observer: None,
        }
    }

    pub fn module(&self) -> &'a Module {
        self.module
    }

    pub fn function(&self) -> &Function {
        self.function
    }

    /// What is known of values without the dominator tree.
    pub fn facts(&self) -> Facts<'_> {
        Facts { module: self.module, function: self.function, dominators: None }
    }

    /// Takes a step: `rewrite` makes its changes and says why.
    pub fn step<R: Reason + 'static>(&mut self, rewrite: impl FnOnce(&mut Self) -> R) {
        debug_assert!(!self.is_in_step && self.trial.is_none(), "steps do not nest");
        self.is_in_step = true;
        let reason = rewrite(self);
        self.notify(Event::StepEnds);
        self.is_in_step = false;
        self.rewrites += 1;
        self.decide(reason);
    }

    /// Takes a step that changes nothing, such as a refusal.
    pub fn decide(&mut self, reason: impl Reason + 'static) {
        if let Some(journal) = &mut self.journal {
            let delta = journal.finish_step(self.module, self.function);
            let step = Step { reason: Box::new(reason), delta };
            self.steps.push(if self.pins_words { step.pinned(self.function) } else { step });
        }
        if self.steps.len() > RECORDED_STEPS {
            // The pass runs on to its end, and the caller refuses the walk.
            self.journal = None;
        }
    }

    /// Every change comes down to this. It is also the way out for what no other method does.
    pub fn apply(&mut self, change: Change) {
        debug_assert!(self.is_in_step || self.trial.is_some(), "every change belongs to a step");
        self.apply_with_next_step(change);
    }

    /// For a change that no picture shows, and that may come between steps.
    fn apply_with_next_step(&mut self, change: Change) {
        self.kept.notice(self.module, self.function, &change);
        if let Some(log) = &mut self.trial {
            log.record(self.function.apply(change), self.function);
        } else if let Some(journal) = &mut self.journal {
            journal.notice(self.module, self.function, &change);
            journal.delta.changes.push(self.function.apply(change));
        } else {
            self.function.apply(change);
        }
    }

    /// Whether anyone will see reasons and marks.
    pub fn is_recording(&self) -> bool {
        self.journal.is_some()
    }

    /// Those that have been recorded.
    pub fn steps_taken(&self) -> usize {
        self.steps.len()
    }

    /// How often `step` has been called, recorded or not.
    pub fn rewrites(&self) -> usize {
        self.rewrites
    }

    /// The next step clears the marks of the pass before.
    pub fn begin_pass(&mut self) {
        if let Some(journal) = &mut self.journal {
            journal.begin_pass();
        }
    }

    pub fn mark(&mut self, place: Place, change: impl FnOnce(&mut Mark)) {
        if let Some(journal) = &mut self.journal {
            journal.mark(place, change);
        }
    }

    /// Writes `text` into the picture, in the place of what that slot of the site had. It lasts as a mark does.
    pub fn annotate(&mut self, site: Site, slot: u32, text: smol_str::SmolStr) {
        if let Some(journal) = &mut self.journal {
            journal.annotate((site, slot), text);
        }
    }

    /// The probabilities that the picture shows, if steps are recorded.
    pub fn carried_probabilities(&self) -> Option<&Probabilities> {
        self.journal.as_ref().map(Journal::probabilities)
    }

    /// Says that the weights which this step gives this terminator are the user's, and no measurement.
    pub fn weigh_by_hand(&mut self, terminator: InstId) {
        if let Some(journal) = &mut self.journal {
            journal.weighed_by_hand = Some(terminator);
        }
    }
}
