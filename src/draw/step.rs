//! The two sides of a step, and what it is about.

use cranelift_entity::{EntityRef, SecondaryMap};

use super::adapter::{Adapter, When};
use super::flow_graph::{BasicBlock, FlowGraph};
use super::picture::Mark;
use crate::graph::{BlockId, Edge};

pub struct Step<'a> {
    /// Absent before the first step.
    pub before: Option<&'a FlowGraph>,
    pub after: &'a FlowGraph,
    pub adapter: &'a dyn Adapter,
    /// The blocks that the step is about, the most important first.
    pub subject_blocks: Vec<BlockId>,
    pub subject_edge: Option<Edge>,
    pub marking: Marking,
    /// Blocks from this id on were made by steps.
    pub first_new: usize,
    is_changed: SecondaryMap<BlockId, bool>,
}

/// What is marked besides the lines and blocks that the adapter marks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marking {
    Everything,
    /// The edges that come or go.
    Edges,
    /// The edges of the branches that differ.
    Probabilities,
    /// Nothing else.
    Listings,
}

impl<'a> Step<'a> {
    /// It is about nothing in particular, and marks all that differs.
    pub fn new(before: Option<&'a FlowGraph>, after: &'a FlowGraph, adapter: &'a dyn Adapter) -> Self {
        let mut is_changed = SecondaryMap::new();
        if let Some(before) = before {
            for block in before.blocks.iter().filter(|block| after.block(block.id).is_none()) {
                is_changed[block.id] = true;
            }
            for block in &after.blocks {
                is_changed[block.id] = before.block(block.id).is_none() || adapter.rewrites(block.id);
            }
        }
        Self {
            before,
            after,
            adapter,
            subject_blocks: Vec::new(),
            subject_edge: None,
            marking: Marking::Everything,
            first_new: usize::MAX,
            is_changed,
        }
    }

    /// After comes first.
    pub fn sides(&self) -> impl Iterator<Item = &'a FlowGraph> + Clone + use<'a> {
        [self.after].into_iter().chain(self.before)
    }

    pub fn when(&self, side: &FlowGraph) -> When {
        if std::ptr::eq(side, self.after) { When::After } else { When::Before }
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
    pub fn block(&self, block: BlockId) -> Option<&'a BasicBlock> {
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

    /// What the step does to an edge of `side`.
    pub fn edge_change(&self, side: &FlowGraph, edge: Edge) -> Option<Mark> {
        let (other, only_here) = match self.when(side) {
            When::Before => (self.after, Mark::Removed),
            When::After => (self.before.unwrap_or(self.after), Mark::Added),
        };
        let exits = side.exits(edge.from);
        let others = other.exits(edge.from);
        let exit = &exits[edge.index];
        // A branch that is turned round keeps its edges.
        let is_swapped = matches!((others, exits), ([a, b], [c, d]) if a.to == d.to && b.to == c.to);
        match others.get(edge.index).filter(|twin| twin.to == exit.to) {
            None if is_swapped => Some(Mark::Changed),
            None => Some(only_here),
            Some(twin) if twin.lacks_weights || exit.lacks_weights => None,
            Some(twin) if twin.probability != exit.probability => Some(Mark::Changed),
            Some(twin) if twin.falls_through != exit.falls_through && other.is_emitted == side.is_emitted => {
                Some(Mark::Changed)
            }
            Some(_) => (self.subject_edge == Some(edge)).then_some(Mark::Subject),
        }
    }

    /// As much of that as `marking` shows.
    pub fn edge_mark(&self, side: &FlowGraph, edge: Edge) -> Option<Mark> {
        let mark = self.edge_change(side, edge)?;
        match self.marking {
            Marking::Everything => Some(mark),
            Marking::Edges => matches!(mark, Mark::Added | Mark::Removed).then_some(mark),
            Marking::Probabilities => (side.exits(edge.from).len() > 1).then_some(Mark::Changed),
            Marking::Listings => None,
        }
    }
}
