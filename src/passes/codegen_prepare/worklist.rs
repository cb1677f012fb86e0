//! FreshBBs: the blocks of a huge function that have changed since their last visit.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashSet;

use crate::edit::{Edit, Event, Observer, Place};
use crate::ir::BlockId;

/// Each block on it is marked in the picture.
#[derive(Default)]
pub struct Worklist {
    /// Any rewrite adds this block too.
    pub visiting: Cell<Option<BlockId>>,
    fresh: RefCell<FxHashSet<BlockId>>,
}

impl Worklist {
    pub fn contains(&self, block: BlockId) -> bool {
        self.fresh.borrow().contains(&block)
    }

    pub fn len(&self) -> usize {
        self.fresh.borrow().len()
    }

    fn add(&self, edit: &mut Edit<'_>, block: BlockId) {
        if self.fresh.borrow_mut().insert(block) {
            edit.mark(Place::Block(block), |mark| mark.is_fresh = true);
        }
    }

    pub fn remove(&self, edit: &mut Edit<'_>, block: BlockId) {
        self.visiting.set(self.visiting.get().filter(|&visiting| visiting != block));
        if self.fresh.borrow_mut().remove(&block) {
            edit.mark(Place::Block(block), |mark| mark.is_fresh = false);
        }
    }
}

impl Observer for Worklist {
    fn notice(&self, edit: &mut Edit<'_>, event: Event) {
        match (event, self.visiting.get()) {
            (Event::Touched(block), _) | (Event::StepEnds, Some(block)) => self.add(edit, block),
            (Event::Removed(block), _) => self.remove(edit, block),
            (Event::StepEnds, None) => {}
        }
    }
}
