//! FreshBBs: the blocks of a huge function that have changed since their last visit.

use rustc_hash::FxHashSet;

use crate::edit::{Edit, Place};
use crate::ir::BlockId;

/// Stays empty unless the function is huge. Every change shows as a mark on the block.
#[derive(Default)]
pub struct Worklist {
    pub is_huge: bool,
    /// A rewrite adds this block too.
    pub visiting: Option<BlockId>,
    fresh: FxHashSet<BlockId>,
}

impl Worklist {
    pub fn contains(&self, block: BlockId) -> bool {
        self.fresh.contains(&block)
    }

    pub fn len(&self) -> usize {
        self.fresh.len()
    }

    pub fn add(&mut self, edit: &mut Edit<'_>, block: BlockId) {
        if self.is_huge && self.fresh.insert(block) {
            edit.mark(Place::Block(block), |mark| mark.is_fresh = true);
        }
    }

    pub fn remove(&mut self, edit: &mut Edit<'_>, block: BlockId) {
        self.visiting.take_if(|visiting| *visiting == block);
        if self.fresh.remove(&block) {
            edit.mark(Place::Block(block), |mark| mark.is_fresh = false);
        }
    }
}
