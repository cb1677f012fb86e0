//! The loops as passes see them: loops and blocks in LLVM's order, and kept current while blocks are split.
//! `Loops` finds them, and is the cheaper form for a function that stands still.

mod metadata;
mod update;

use std::iter::successors;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use rustc_hash::FxHashSet;

pub use self::metadata::LOOP_METADATA;
pub use self::update::LoopRole;
use super::tree::Tree;
use super::{Cfg, LoopId, Loops};
use crate::ir::{BlockId, Function, Opcode};

pub struct LoopNest {
    tree: Tree<LoopId>,
    blocks: PrimaryMap<LoopId, Vec<BlockId>>,
    innermost: SecondaryMap<BlockId, Option<LoopId>>,
}

impl LoopNest {
    /// The ids are those of `loops`.
    pub fn of(cfg: &Cfg, loops: &Loops) -> Self {
        let order = || cfg.reverse_postorder().iter().copied();
        let ids = order().filter_map(|block| loops.headed_by(block));
        let (outermost, inner): (Vec<_>, Vec<_>) =
            ids.map(|id| (id, loops.get(id).parent)).partition(|(_, parent)| parent.is_none());
        let mut nest = Self {
            blocks: (0..outermost.len() + inner.len()).map(|_| Vec::new()).collect(),
            tree: Tree::of(outermost.into_iter().rev().chain(inner)),
            innermost: SecondaryMap::with_capacity(cfg.capacity()),
        };
        for block in order() {
            nest.add(block, loops.innermost(block));
        }
        nest
    }

    /// The last in the function first.
    pub fn outermost(&self) -> impl Iterator<Item = LoopId> + '_ {
        self.tree.children(None)
    }

    /// The first in the function first.
    pub fn children(&self, id: LoopId) -> impl Iterator<Item = LoopId> + '_ {
        self.tree.children(Some(id))
    }

    /// Every loop before those in it, with the number of loops around it.
    pub fn preorder(&self) -> impl Iterator<Item = (LoopId, usize)> + '_ {
        self.tree.descendants(None)
    }

    /// The loops in `id` and then `id` itself: every loop after those in it, and siblings in their order.
    pub fn postorder(&self, id: LoopId) -> Vec<LoopId> {
        let mut order = Vec::new();
        let mut open = vec![id];
        for (inner, depth) in self.tree.descendants(Some(id)) {
            order.extend(open.drain(depth + 1..).rev());
            open.push(inner);
        }
        order.extend(open.into_iter().rev());
        order
    }

    /// A loop is gone once a split has made all of it irreducible.
    pub fn has(&self, id: LoopId) -> bool {
        self.tree.has(id)
    }

    pub fn parent(&self, id: LoopId) -> Option<LoopId> {
        self.tree.parent(id)
    }

    pub fn header(&self, id: LoopId) -> BlockId {
        self.blocks[id][0]
    }

    /// Those of inner loops too: in reverse postorder from the header, then the new ones as they came.
    pub fn blocks(&self, id: LoopId) -> &[BlockId] {
        &self.blocks[id]
    }

    pub fn innermost(&self, block: BlockId) -> Option<LoopId> {
        self.innermost[block]
    }

    /// The loops around `block`, from the inside out.
    pub fn around(&self, block: BlockId) -> impl Iterator<Item = LoopId> + '_ {
        successors(self.innermost[block], |&id| self.parent(id))
    }

    pub fn headed_by(&self, block: BlockId) -> Option<LoopId> {
        self.innermost[block].filter(|&id| self.header(id) == block)
    }

    pub fn contains(&self, id: LoopId, block: BlockId) -> bool {
        self.innermost[block].is_some_and(|inner| self.tree.encloses(id, inner))
    }

    /// Whether an edge leaves the innermost loop around its source.
    pub fn is_exit_edge(&self, from: BlockId, to: BlockId) -> bool {
        self.innermost[from].is_some_and(|id| !self.contains(id, to))
    }

    /// The source of each back edge.
    pub fn latches<'a>(&'a self, function: &'a Function, id: LoopId) -> impl Iterator<Item = BlockId> + 'a {
        function.predecessors(self.header(id)).filter(move |&from| self.contains(id, from))
    }

    /// The source of the only back edge.
    pub fn latch(&self, function: &Function, id: LoopId) -> Option<BlockId> {
        let mut latches = self.latches(function, id);
        latches.next().filter(|_| latches.next().is_none())
    }

    /// The source of each edge into the loop.
    pub fn entering<'a>(&'a self, function: &'a Function, id: LoopId) -> impl Iterator<Item = BlockId> + 'a {
        function.predecessors(self.header(id)).filter(move |&from| !self.contains(id, from))
    }

    /// The only block that enters the loop, if it does nothing else and code can be put at its end.
    pub fn preheader(&self, function: &Function, id: LoopId) -> Option<BlockId> {
        let mut entering = self.entering(function, id);
        entering.next().filter(|&from| {
            let opcode = function.opcode(function.terminator(from));
            entering.next().is_none()
                && function.successors(from).len() == 1
                && matches!(opcode, Opcode::Br | Opcode::Switch | Opcode::IndirectBr)
        })
    }

    pub fn is_exiting(&self, function: &Function, id: LoopId, block: BlockId) -> bool {
        function.successors(block).any(|to| !self.contains(id, to))
    }

    /// The blocks outside the loop that it leads to, each once.
    pub fn exits(&self, function: &Function, id: LoopId) -> Vec<BlockId> {
        let mut seen = FxHashSet::default();
        let targets = self.blocks[id].iter().flat_map(|&block| function.successors(block));
        targets.filter(|&to| !self.contains(id, to) && seen.insert(to)).collect()
    }
}
