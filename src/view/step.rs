//! The two sides of a step, and what it is about.

use cranelift_entity::{EntityRef, SecondaryMap};

use super::snapshot::{BlockState, Exit, Snapshot};
use crate::analysis::Rule;
use crate::edit::Subject;
use crate::ir::BlockId;

pub struct Step<'a> {
    /// Absent before the first step.
    pub before: Option<&'a Snapshot>,
    pub after: &'a Snapshot,
    pub subject: &'a Subject,
    /// Why the step was taken.
    pub sentence: &'a str,
    /// Blocks from this id on were made by steps.
    pub first_new: usize,
    is_changed: SecondaryMap<BlockId, bool>,
}

impl<'a> Step<'a> {
    pub fn new(
        before: Option<&'a Snapshot>,
        after: &'a Snapshot,
        subject: &'a Subject,
        sentence: &'a str,
        first_new: usize,
    ) -> Self {
        let mut is_changed = SecondaryMap::new();
        if let Some(before) = before {
            for block in before.blocks.iter().filter(|block| after.block(block.id).is_none()) {
                is_changed[block.id] = true;
            }
            for block in &after.blocks {
                is_changed[block.id] = before.block(block.id).is_none_or(|old| differs(old, block));
            }
        }
        Self { before, after, subject, sentence, first_new, is_changed }
    }

    /// After comes first.
    pub fn sides(&self) -> impl Iterator<Item = &'a Snapshot> + Clone + use<'a> {
        [self.after].into_iter().chain(self.before)
    }

    /// Whether the step adds, removes or rewrites the block.
    pub fn changes(&self, block: BlockId) -> bool {
        self.is_changed[block]
    }

    /// Whether the block is on both sides.
    pub fn keeps(&self, block: BlockId) -> bool {
        self.sides().all(|side| side.block(block).is_some())
    }

    /// As it is after the step or, if the step removes it, before.
    pub fn block(&self, block: BlockId) -> Option<&'a BlockState> {
        self.sides().find_map(|side| side.block(block))
    }

    /// The blocks with these ids, which come from the user and may be anything.
    pub fn existing(&self, ids: &[u32]) -> Vec<BlockId> {
        let ids = ids.iter().filter(|&&id| id < u32::MAX).map(|&id| BlockId::from_u32(id));
        ids.filter(|&id| self.block(id).is_some()).collect()
    }

    /// Ids that no block has, for boxes that stand for several.
    pub fn spare_ids(&self) -> impl Iterator<Item = BlockId> + use<> {
        let blocks = self.sides().flat_map(|side| &side.blocks);
        (blocks.map(|block| block.id.index() + 1).max().unwrap_or(0)..).map(BlockId::new)
    }
}

/// In a dump, the same reference to weights may stand for other weights.
fn differs(old: &BlockState, new: &BlockState) -> bool {
    let is_weighted = |exit: &Exit| matches!(exit.chance.rule, Rule::Profile { .. });
    let is_reweighted = |(old, new): (&Exit, &Exit)| {
        is_weighted(old) && is_weighted(new) && old.chance.probability != new.chance.probability
    };
    old.lines != new.lines || old.exits.iter().zip(&new.exits).any(is_reweighted)
}
