//! Stepping through a pipeline on one function.

mod account;
mod inspection;
mod prelude;
mod profile;
mod script;
mod source;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::rc::Rc;

pub use self::account::Account;
pub use self::prelude::Prelude;
pub use self::script::{Group, Intervention, Script};
pub use self::source::Source;
use crate::edit::{Subject, Trace};
use crate::error::Error;
use crate::ir::Module;
use crate::view::{AccessNumbers, Lens, Moment, Overlay, Picture, Scene, Snapshot};

/// Snapshots: three steps in a row, as they are drawn and as their parts are compared.
const MOST_RECENT: usize = 6;

/// One function and the steps that a pipeline took on it. Steps count from 1; 0 is the start.
pub struct Walk {
    pub(crate) module: Rc<RefCell<Module>>,
    pub(crate) trace: Trace,
    pub(crate) groups: Vec<Group>,
    is_skipped: bool,
    first_new: usize,
    access_numbers: AccessNumbers,
    /// One step's after is the next one's before.
    recent: Vec<(usize, Rc<Snapshot>)>,
}

impl Walk {
    fn new(shared: Rc<RefCell<Module>>, index: usize, script: &Script) -> Result<Self, Error> {
        script.pipeline.aim(&mut shared.borrow_mut());
        shared.borrow().forget_flags();
        let function = shared.borrow_mut().parse_function(index)?;
        let (module, first_new) = (shared.borrow(), function.block_capacity());
        let mut trace = Trace::new(&module, function);
        let is_skipped = script.skips(&module, trace.function());
        let groups = script.play(&module, &mut trace, usize::MAX);
        let (access_numbers, recent) = Default::default();
        Ok(Self { module: shared.clone(), trace, groups, is_skipped, first_new, access_numbers, recent })
    }

    /// The number of the last step.
    pub fn last_step(&self) -> usize {
        self.trace.steps().len()
    }

    /// Whether the passes were skipped because the function is `optnone`.
    pub fn is_skipped(&self) -> bool {
        self.is_skipped
    }

    /// Why each step was taken, in one sentence.
    pub fn reasons(&self) -> impl Iterator<Item = String> + '_ {
        self.trace.steps().iter().map(|step| step.reason.sentence(self.trace.function()))
    }

    /// The function after `step`, with what that step changed marked. A step past the last is the last.
    pub fn picture(&mut self, step: usize) -> Picture {
        self.scene(step.min(self.last_step()), &Lens::default()).after
    }

    pub(crate) fn scene(&mut self, step: usize, lens: &Lens) -> Scene {
        let overlays = lens.all_overlays();
        let before = step.checked_sub(1).map(|previous| self.snapshot(previous, &overlays));
        let after = self.snapshot(step, &overlays);
        Scene::of(before.as_deref(), &after, &self.subject(step), self.first_new, lens)
    }

    pub(crate) fn subject(&self, step: usize) -> Subject {
        step.checked_sub(1).map(|index| self.trace.steps()[index].reason.subject()).unwrap_or_default()
    }

    /// Looks at the function after `step`.
    pub(crate) fn at<T>(&mut self, step: usize, look: impl FnOnce(Moment<'_>) -> T) -> T {
        self.trace.seek(step);
        look(Moment {
            module: &self.module.borrow(),
            function: self.trace.function(),
            carried: self.trace.carried(),
        })
    }

    /// For a question that no overlay bears on.
    fn any_snapshot(&mut self, step: usize) -> Rc<Snapshot> {
        let known =
            self.recent.iter().find(|(known, _)| *known == step).map(|(_, snapshot)| snapshot.clone());
        known.unwrap_or_else(|| self.snapshot(step, &[]))
    }

    pub(crate) fn snapshot(&mut self, step: usize, overlays: &[Overlay]) -> Rc<Snapshot> {
        let is_wanted =
            |(known, snapshot): &&(usize, Rc<Snapshot>)| *known == step && snapshot.overlays == overlays;
        if let Some((_, snapshot)) = self.recent.iter().find(is_wanted) {
            return snapshot.clone();
        }
        let mut numbers = std::mem::take(&mut self.access_numbers);
        if overlays.contains(&Overlay::Memory) && numbers.is_empty() {
            self.at(0, |start| numbers.take_from(start));
        }
        let snapshot = Rc::new(self.at(step, |moment| Snapshot::of(moment, overlays, &mut numbers)));
        self.access_numbers = numbers;
        self.recent.retain(|(known, _)| known.abs_diff(step) <= 1);
        self.recent.drain(..self.recent.len().saturating_sub(MOST_RECENT - 1));
        self.recent.push((step, snapshot.clone()));
        snapshot
    }
}
