//! Following a change of the graph, which has already been made.

use rustc_hash::FxHashSet;

use super::LoopNest;
use crate::analysis::{Dominators, LoopId};
use crate::ir::{BlockId, Function};

/// What a block that was put in front of another is to the loops there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopRole {
    /// It is in the same loops as the block behind it, if in any, and that is no header.
    Plain,
    /// It took edges that enter a loop, and no others.
    Entering,
    /// It took back edges, and no others.
    Latch,
    /// It took every edge into a header.
    Header,
    /// It took every entering edge and some back edges, and heads a new loop around what is left of the old.
    OuterHeader,
    /// It took back edges and some of the entering edges. Its cycle has two entries, and is no loop.
    SecondEntry,
}

impl LoopNest {
    /// `new` has taken over some of the edges into `block`, and leads to it. `dominators` know that already.
    pub fn split_predecessors(
        &mut self,
        function: &Function,
        dominators: &Dominators,
        block: BlockId,
        new: BlockId,
    ) -> LoopRole {
        if !dominators.is_reachable(new) {
            return LoopRole::Plain;
        }
        let Some(id) = self.headed_by(block) else {
            self.add(new, self.innermost[block]);
            return LoopRole::Plain;
        };
        let has_edge = |to, is_back_edge| {
            let mut sources = function.predecessors(to).filter(|&from| from != new);
            sources.any(|from| dominators.is_reachable(from) && self.contains(id, from) == is_back_edge)
        };
        let role = match () {
            _ if !has_edge(new, true) => LoopRole::Entering,
            _ if !has_edge(new, false) => LoopRole::Latch,
            _ if has_edge(block, false) => LoopRole::SecondEntry,
            _ if has_edge(block, true) => LoopRole::OuterHeader,
            _ => LoopRole::Header,
        };
        match role {
            LoopRole::Plain | LoopRole::Latch => self.add(new, Some(id)),
            LoopRole::Entering => self.add(new, self.parent(id)),
            LoopRole::Header => self.add_header(new, id),
            LoopRole::OuterHeader => {
                let outer = self.blocks.push(self.blocks[id].clone());
                self.tree.insert_above(outer, id);
                self.add_header(new, outer);
                self.shrink(function, id);
            }
            LoopRole::SecondEntry => {
                self.add(new, self.parent(id));
                self.shrink(function, id);
            }
        }
        role
    }

    /// `tail` has taken over the end of `block`.
    pub fn split_block(&mut self, block: BlockId, tail: BlockId) {
        self.add(tail, self.innermost[block]);
    }

    /// The only predecessor of `block` has taken over its edges.
    pub fn remove(&mut self, block: BlockId) {
        for id in self.around(block).collect::<Vec<_>>() {
            self.blocks[id].retain(|&member| member != block);
        }
        self.innermost[block] = None;
    }

    /// The loop is now entered at `block`, which is one of its own.
    pub fn make_header(&mut self, id: LoopId, block: BlockId) {
        let index = self.blocks[id].iter().position(|&member| member == block).expect("a member");
        self.blocks[id].swap(0, index);
    }

    pub(super) fn add(&mut self, block: BlockId, innermost: Option<LoopId>) {
        self.innermost[block] = innermost;
        let mut around = innermost;
        while let Some(id) = around {
            self.blocks[id].push(block);
            around = self.parent(id);
        }
    }

    fn add_header(&mut self, block: BlockId, id: LoopId) {
        self.add(block, Some(id));
        let last = self.blocks[id].len() - 1;
        self.blocks[id].swap(0, last);
    }

    /// Rebuilds a loop that has lost back edges. The blocks and loops that reach none of those that are
    /// left go to the loop around it.
    fn shrink(&mut self, function: &Function, id: LoopId) {
        let header = self.header(id);
        let parent = self.parent(id);
        let mut staying = FxHashSet::default();
        let mut stack: Vec<_> = self.latches(function, id).collect();
        while let Some(block) = stack.pop() {
            if self.contains(id, block) && staying.insert(block) && block != header {
                stack.extend(function.predecessors(block));
            }
        }
        for child in self.children(id).collect::<Vec<_>>() {
            if !staying.contains(&self.header(child)) {
                self.tree.move_under(child, parent);
            }
        }
        for block in self.blocks[id].extract_if(.., |block| !staying.contains(block)) {
            if self.innermost[block] == Some(id) {
                self.innermost[block] = parent;
            }
        }
        if staying.is_empty() {
            self.tree.remove(id);
        }
    }
}
