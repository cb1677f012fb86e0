//! Changes made only to see whether they pay.
//!
//! A trial goes on between steps, and always ends with the function as it was. What it has done comes out as a
//! `Script`, which a step plays or the pass abandons.
//!
//! LLVM takes a change back by making the opposite one, so each use that it restores becomes the newest of its
//! value. That order is part of later answers, so a script keeps track of those uses.

use super::Edit;
use crate::ir::{Change, Function, InstId, Use};

/// A trial that is under way.
#[derive(Default)]
pub(super) struct Log {
    undo: Vec<Change>,
    /// Which uses undoing would restore, the last first.
    lost_uses: Vec<Use>,
    restored_uses: Vec<Use>,
}

impl Log {
    pub fn record(&mut self, undo: Change, function: &Function) {
        match undo {
            Change::SetOperand { at, .. } => self.lost_uses.push(at),
            Change::PushOperand { inst, .. } => {
                self.lost_uses.push(Use::new(inst, function.operands(inst).len()))
            }
            _ => {}
        }
        self.undo.push(undo);
    }

    /// The last `count` changes have replaced all uses of one value. LLVM restores those in the same order.
    pub fn record_replacement(&mut self, count: usize) {
        let first = self.lost_uses.len() - count;
        self.lost_uses[first..].reverse();
    }
}

/// How far a trial had come.
#[derive(Clone, Copy, Default)]
pub struct Savepoint {
    changes: usize,
    lost_uses: usize,
}

#[must_use]
pub struct Script {
    changes: Vec<Change>,
    /// Those that abandoning it restores, in that order.
    lost_uses: Vec<Use>,
}

impl Script {
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }
}

impl Edit<'_> {
    /// Undoes all that `attempt` has changed, and returns the way to do it again. `attempt` leaves blocks alone,
    /// and gives its new instructions no names.
    pub fn trial<T>(&mut self, attempt: impl FnOnce(&mut Self) -> T) -> (T, Script) {
        debug_assert!(!self.is_in_step && self.trial.is_none(), "trials do not nest");
        self.trial = Some(Log::default());
        let result = attempt(self);
        let mut changes = self.undo_since(Savepoint::default());
        changes.reverse();
        let Log { mut lost_uses, restored_uses, .. } = self.trial.take().expect("a trial is under way");
        lost_uses.reverse();
        self.make_newest(restored_uses);
        (result, Script { changes, lost_uses })
    }

    pub fn savepoint(&self) -> Savepoint {
        let log = self.trial.as_ref().expect("a trial is under way");
        Savepoint { changes: log.undo.len(), lost_uses: log.lost_uses.len() }
    }

    pub fn roll_back(&mut self, to: Savepoint) {
        self.undo_since(to);
        let log = self.trial.as_mut().expect("a trial is under way");
        log.restored_uses.extend(log.lost_uses.drain(to.lost_uses..).rev());
    }

    /// Returns the changes that it has undone, the last first.
    fn undo_since(&mut self, start: Savepoint) -> Vec<Change> {
        let mut undone = Vec::new();
        for change in self.trial.as_mut().expect("a trial is under way").undo.drain(start.changes..).rev() {
            self.kept.notice(self.module, self.function, &change);
            undone.push(self.function.apply(change));
        }
        undone
    }

    pub fn abandon(&mut self, script: Script) {
        self.make_newest(script.lost_uses);
    }

    fn make_newest(&mut self, uses: Vec<Use>) {
        for at in uses {
            // The trial's own instructions are gone.
            if self.function.has_inst(at.user) {
                self.apply_with_next_step(Change::MoveUse { at, behind: None });
            }
        }
    }

    /// Nothing has changed since the trial. Its new instructions are all called `name`, made unique.
    /// Returns the instructions that it redefines.
    pub fn play(&mut self, script: Script, name: &str) -> Vec<InstId> {
        let mut redefined = Vec::new();
        for change in script.changes {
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
