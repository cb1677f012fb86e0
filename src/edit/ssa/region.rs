//! The part of the graph between a variable's definitions and one block that asks for its value.

use cranelift_entity::EntityRef;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Frontiers;
use crate::analysis::{Cfg, Dominators};
use crate::ir::{BlockId, Function};

pub struct Region {
    /// The blocks that a definition reaches, and that have none of their own.
    pub postorder: Vec<BlockId>,
    /// Those that no definition reaches, though they lead into `postorder`.
    pub undefined: Vec<BlockId>,
    pub predecessors: FxHashMap<BlockId, Vec<BlockId>>,
    /// For each block, the one whose definition or phi holds at its end.
    pub source: FxHashMap<BlockId, BlockId>,
}

/// In the order of the block's first phi, if it has one, so that new phis look alike.
pub fn predecessors(function: &Function, block: BlockId) -> Vec<BlockId> {
    match function.phis(block).next() {
        Some(phi) => function.inst(phi).incoming_blocks().to_vec(),
        None => function.predecessors(block).collect(),
    }
}

impl Region {
    pub fn above(function: &Function, block: BlockId, is_defined: impl Fn(BlockId) -> bool) -> Self {
        let mut region = Self {
            postorder: Default::default(),
            undefined: Default::default(),
            predecessors: Default::default(),
            source: Default::default(),
        };
        let definitions = region.walk_up(function, block, is_defined);
        region.walk_down(function, &definitions);
        region.find_sources(&definitions);
        region
    }

    /// Returns the definitions at which the walk stopped.
    fn walk_up(
        &mut self,
        function: &Function,
        start: BlockId,
        is_defined: impl Fn(BlockId) -> bool,
    ) -> Vec<BlockId> {
        let mut definitions = Vec::new();
        let mut stack = vec![start];
        let mut seen = FxHashSet::from_iter([start]);
        while let Some(block) = stack.pop() {
            let above = predecessors(function, block);
            for &from in above.iter().filter(|&&from| seen.insert(from)) {
                if is_defined(from) { &mut definitions } else { &mut stack }.push(from);
            }
            self.predecessors.insert(block, above);
        }
        definitions
    }

    /// LLVM's order, which decides the new phis' names: a block is claimed when it is first seen.
    fn walk_down(&mut self, function: &Function, definitions: &[BlockId]) {
        let mut stack: Vec<_> = definitions.iter().rev().map(|&block| (block, false)).collect();
        let mut seen: FxHashSet<_> = definitions.iter().copied().collect();
        while let Some((block, is_finished)) = stack.pop() {
            if is_finished {
                self.postorder.push(block);
                continue;
            }
            if self.predecessors.contains_key(&block) {
                stack.push((block, true));
            }
            let below = function.successors(block).filter(|next| self.predecessors.contains_key(next));
            stack.extend(below.filter(|&next| seen.insert(next)).map(|next| (next, false)));
        }
        let above = self.postorder.iter().flat_map(|block| &self.predecessors[block]);
        self.undefined = above.copied().filter(|&from| seen.insert(from)).collect();
    }

    /// Works on a copy of the region, numbered densely, below a made-up entry that leads to each definition.
    fn find_sources(&mut self, definitions: &[BlockId]) {
        let roots = definitions.len() + self.undefined.len();
        let blocks = [definitions, &self.undefined, &self.postorder].concat();
        let copies = (1..=blocks.len()).map(BlockId::new);
        let copy: FxHashMap<_, _> = blocks.iter().copied().zip(copies.clone()).collect();
        let original = |copy: BlockId| blocks[copy.index() - 1];

        let entry = BlockId::new(0);
        let mut edges: Vec<_> = copies.clone().take(roots).map(|root| (entry, root)).collect();
        for to in &self.postorder {
            edges.extend(self.predecessors[to].iter().map(|from| (copy[from], copy[to])));
        }
        let cfg = Cfg::from_edges([entry].into_iter().chain(copies).collect(), &edges);
        let dominators = Dominators::of(&cfg);
        let joins = Frontiers::new(&cfg, &dominators).iterated(cfg.successors(entry).to_vec(), |_| true);
        for &block in &cfg.reverse_postorder()[1..] {
            let source = match dominators.parent(block) {
                Some(parent) if parent != entry && !joins.contains(&block) => self.source[&original(parent)],
                _ => original(block),
            };
            self.source.insert(original(block), source);
        }
    }
}
