//! A function's edges, for the algorithms of `graph/`.

use crate::graph::{Cfg, Dominators};
use crate::ir::{BlockId, Function};

impl Cfg {
    /// Predecessors come in use-list order.
    pub fn of(function: &Function) -> Self {
        let blocks: Vec<_> = function.blocks().collect();
        let mut forward = Vec::new();
        let mut backward = Vec::new();
        // In one sweep, because both read the same branches, and a large function's outgrow the cache.
        for &block in &blocks {
            forward.extend(function.successors(block).map(|to| (block, to)));
            backward.extend(function.predecessors(block).map(|from| (block, from)));
        }
        Self::new(blocks, &forward, &backward)
    }
}

impl Dominators {
    /// `new` has taken over some of the edges into `block`, and leads to it.
    pub fn split_predecessors(&mut self, function: &Function, block: BlockId, new: BlockId) {
        let others = function.predecessors(block).filter(|&from| from != new);
        self.insert_before(block, new, function.predecessors(new), others);
    }

    /// `block` has lost all successors but `only`, to which no other edge leads but back edges. Fails if the
    /// blocks below it form a cycle with several entries; the tree is then of no more use.
    pub fn keep_one_successor(&mut self, function: &Function, block: BlockId, only: BlockId) -> bool {
        let mut waiting: Vec<_> = self.children(block).filter(|&child| child != only).collect();
        while !waiting.is_empty() {
            let before = waiting.len();
            waiting.retain(|&child| {
                let sources = || function.predecessors(child).filter(|&from| !self.dominates(child, from));
                let is_ready = sources().all(|from| self.dominates(only, from));
                let parent = is_ready.then(|| sources().reduce(|one, other| self.common(one, other)));
                parent.flatten().map(|parent| self.lower(child, only, parent)).is_none()
            });
            if waiting.len() == before {
                return false;
            }
        }
        true
    }
}
