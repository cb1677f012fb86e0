//! The iterated dominance frontier, by Sreedhar and Gao's walk: where definitions meet and need a phi.

use std::collections::BinaryHeap;

use cranelift_entity::{EntitySet, SecondaryMap};

use super::{Cfg, Dominators};
use crate::ir::BlockId;

impl Dominators {
    /// In the order in which LLVM finds them, the deepest definitions first.
    pub fn iterated_frontier(&self, cfg: &Cfg, defining: &[BlockId]) -> Vec<BlockId> {
        let mut priority = SecondaryMap::<BlockId, (usize, usize)>::new();
        for ((block, depth), number) in self.preorder().zip(0..) {
            priority[block] = (depth, number);
        }
        let defining = || defining.iter().copied().filter(|&block| self.is_reachable(block));
        let mut roots: BinaryHeap<_> = defining().map(|block| (priority[block], block)).collect();
        let mut walked = EntitySet::new();
        walked.extend(defining());
        let is_defining = walked.clone();
        let mut found = EntitySet::new();
        let mut frontier = Vec::new();
        while let Some(((root_depth, _), root)) = roots.pop() {
            let mut stack = vec![root];
            while let Some(block) = stack.pop() {
                for &join in cfg.successors(block) {
                    if priority[join].0 <= root_depth && found.insert(join) {
                        frontier.push(join);
                        if !is_defining.contains(join) {
                            roots.push((priority[join], join));
                        }
                    }
                }
                stack.extend(self.children(block).filter(|&child| walked.insert(child)));
            }
        }
        frontier
    }
}
