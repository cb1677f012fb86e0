//! Telling a pass's worklist what an edit has touched, so that no transform has to.

use std::rc::Rc;

use super::Edit;
use crate::ir::BlockId;

#[derive(Clone, Copy)]
pub enum Event {
    /// The block is new, has absorbed another, or used a value that has been replaced.
    Touched(BlockId),
    Removed(BlockId),
    /// A step has made all its changes.
    StepEnds,
}

/// The pass reads the worklist while the edit writes it, so the two share it.
pub trait Observer {
    /// The function may be half rewritten. Marks that are set here belong to the step under way.
    fn notice(&self, edit: &mut Edit<'_>, event: Event);
}

impl Edit<'_> {
    pub fn set_observer(&mut self, observer: Option<Rc<dyn Observer>>) {
        self.observer = observer;
    }

    /// Says that `block` is worth another visit, for a reason that the edit cannot see.
    pub fn touch(&mut self, block: BlockId) {
        self.notify(Event::Touched(block));
    }

    pub(super) fn notify(&mut self, event: Event) {
        if self.trial.is_none()
            && let Some(observer) = self.observer.clone()
        {
            observer.notice(self, event);
        }
    }
}
