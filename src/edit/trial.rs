//! Changes made only to see whether they pay.
//!
//! A trial goes on between steps, and always ends with the function as it was: same use lists, same names,
//! nothing in the journal. What is worth keeping comes out as a `Script`, for a step to play.

use super::Edit;
use crate::ir::{Change, InstId};

/// How far a trial had come.
#[derive(Clone, Copy)]
pub struct Savepoint(usize);

pub struct Script(Vec<Change>);

impl Script {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Edit<'_> {
    /// Undoes all that `attempt` has changed, and returns the way to do it again. `attempt` leaves blocks alone,
    /// and gives its new instructions no names.
    pub fn trial<T>(&mut self, attempt: impl FnOnce(&mut Self) -> T) -> (T, Script) {
        debug_assert!(!self.is_in_step && self.trial.is_none(), "trials do not nest");
        self.trial = Some(Vec::new());
        let result = attempt(self);
        let mut redo = self.undo_since(Savepoint(0));
        redo.reverse();
        self.trial = None;
        (result, Script(redo))
    }

    pub fn savepoint(&self) -> Savepoint {
        Savepoint(self.trial.as_ref().expect("a trial is under way").len())
    }

    pub fn roll_back(&mut self, to: Savepoint) {
        self.undo_since(to);
    }

    /// Returns the changes that it has undone, the last first.
    fn undo_since(&mut self, start: Savepoint) -> Vec<Change> {
        let mut undone = Vec::new();
        for change in self.trial.as_mut().expect("a trial is under way").drain(start.0..).rev() {
            self.kept.notice(self.module, self.function, &change);
            undone.push(self.function.apply(change));
        }
        undone
    }

    /// Nothing has changed since the trial. Its new instructions are all called `name`, made unique.
    /// Returns the instructions that it redefines.
    pub fn play(&mut self, script: Script, name: &str) -> Vec<InstId> {
        let mut redefined = Vec::new();
        for change in script.0 {
            match change {
                Change::PlaceInst { inst, at: Some(_) } if self.function.block_of(inst).is_none() => {
                    self.apply(change);
                    self.rename(inst, name);
                }
                Change::PlaceInst { inst, at: None } => {
                    self.names.release(self.function.inst(inst).name.as_ref());
                    self.apply(change);
                }
                Change::Redefine { inst, mut with } => {
                    with.name.clone_from(&self.function.inst(inst).name);
                    self.apply(Change::Redefine { inst, with });
                    redefined.push(inst);
                }
                _ => self.apply(change),
            }
        }
        redefined
    }
}
