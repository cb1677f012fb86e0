//! The iterated dominance frontier, where different definitions meet. After Sreedhar and Gao.

use std::collections::BinaryHeap;

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use crate::analysis::{Cfg, Dominators};
use crate::ir::BlockId;

pub struct Frontiers<'a> {
    cfg: &'a Cfg,
    /// In the dominator tree.
    depth: SecondaryMap<BlockId, u32>,
}

impl<'a> Frontiers<'a> {
    pub fn new(cfg: &'a Cfg, dominators: &Dominators) -> Self {
        let mut depth = SecondaryMap::new();
        for &block in cfg.reverse_postorder() {
            depth[block] = dominators.parent(block).map_or(0, |parent| depth[parent] + 1);
        }
        Self { cfg, depth }
    }

    /// The blocks that need a phi, among those at whose start the variable `is_live`.
    pub fn iterated(
        &self,
        definitions: impl IntoIterator<Item = BlockId>,
        is_live: impl Fn(BlockId) -> bool,
    ) -> FxHashSet<BlockId> {
        let definitions = definitions.into_iter().filter(|&block| self.cfg.is_reachable(block));
        let mut walked: FxHashSet<_> = definitions.collect();
        // The deepest definition goes first, so no block needs to be walked twice.
        let mut roots: BinaryHeap<_> = walked.iter().map(|&block| (self.depth[block], block)).collect();
        let mut joins = FxHashSet::default();
        let mut stack = Vec::new();
        while let Some((depth, root)) = roots.pop() {
            stack.push(root);
            while let Some(block) = stack.pop() {
                for &next in self.cfg.successors(block).iter().filter(|&&next| is_live(next)) {
                    let is_dominated = self.depth[next] > depth;
                    if !is_dominated {
                        joins.insert(next);
                    }
                    match walked.insert(next) {
                        true if is_dominated => stack.push(next),
                        true => roots.push((self.depth[next], next)),
                        false => {}
                    }
                }
            }
        }
        joins
    }
}
