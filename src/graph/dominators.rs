//! The dominator tree, by Semi-NCA. petgraph's iterative algorithm, which is quadratic on long chains
//! of early exits, is its baseline in the tests.

use cranelift_entity::SecondaryMap;

use super::tree::Tree;
use super::{BlockId, Cfg};

pub struct Dominators {
    tree: Tree<BlockId>,
}

impl Dominators {
    pub fn of(cfg: &Cfg) -> Self {
        let (order, parents) = immediate_dominators(cfg);
        let parent = |node: usize| (node > 0).then(|| order[parents[node]]);
        Self { tree: Tree::of((0..order.len()).map(|node| (order[node], parent(node)))) }
    }

    /// The immediate dominator.
    pub fn parent(&self, block: BlockId) -> Option<BlockId> {
        self.tree.parent(block)
    }

    /// In LLVM's order, until the tree is updated.
    pub fn children(&self, block: BlockId) -> impl Iterator<Item = BlockId> + '_ {
        self.tree.children(Some(block))
    }

    /// The reachable blocks, each before those that it dominates, with its depth from 0.
    pub fn preorder(&self) -> impl Iterator<Item = (BlockId, usize)> + '_ {
        self.tree.descendants(None)
    }

    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.tree.has(block)
    }

    /// A block dominates itself, and every block dominates an unreachable one.
    pub fn dominates(&self, upper: BlockId, lower: BlockId) -> bool {
        !self.is_reachable(lower) || (self.is_reachable(upper) && self.tree.encloses(upper, lower))
    }

    /// The lowest block that dominates two reachable ones.
    pub fn common(&self, one: BlockId, other: BlockId) -> BlockId {
        let mut above = std::iter::successors(Some(one), |&block| self.parent(block));
        above.find(|&block| self.dominates(block, other)).expect("the entry dominates both")
    }

    /// `new` has taken over the edges from `moved` into `block`, and leads to it. Those from `others` stay.
    pub fn insert_before(
        &mut self,
        block: BlockId,
        new: BlockId,
        moved: impl Iterator<Item = BlockId>,
        mut others: impl Iterator<Item = BlockId>,
    ) {
        let sources = moved.filter(|&from| self.is_reachable(from));
        let Some(parent) = sources.reduce(|one, other| self.common(one, other)) else { return };
        // A back edge is no way around the new block.
        let is_only_way = !self.dominates(block, parent) && others.all(|from| self.dominates(block, from));
        if is_only_way { self.tree.insert_above(new, block) } else { self.tree.add(new, Some(parent)) }
    }

    /// `tail` has taken over the end of `block`.
    pub fn split_block(&mut self, block: BlockId, tail: BlockId) {
        if self.is_reachable(block) {
            self.tree.insert_below(tail, block);
        }
    }

    /// The immediate dominator of `block` now leads straight to its successors, and only `from` leads to it.
    pub fn bypass(&mut self, block: BlockId, from: BlockId) {
        self.tree.remove(block);
        self.tree.add(block, Some(from));
    }

    /// `block` can now be reached only through its sibling `beside`, and has the immediate dominator `parent`.
    pub fn lower(&mut self, block: BlockId, beside: BlockId, parent: BlockId) {
        self.tree.graft(block, beside, parent);
    }

    /// The only predecessor of `block` has taken over its edges.
    pub fn remove(&mut self, block: BlockId) {
        if self.is_reachable(block) {
            self.tree.remove(block);
        }
    }
}

/// The reachable blocks in depth-first preorder, and each one's immediate dominator as an index into that.
fn immediate_dominators(cfg: &Cfg) -> (Vec<BlockId>, Vec<usize>) {
    let mut number: SecondaryMap<BlockId, Option<usize>> = SecondaryMap::with_capacity(cfg.capacity());
    let mut order = Vec::new();
    let mut parents = Vec::new();
    let mut stack = vec![(cfg.entry(), 0)];
    while let Some((block, parent)) = stack.pop() {
        if number[block].is_none() {
            number[block] = Some(order.len());
            stack.extend(cfg.successors(block).iter().rev().map(|&next| (next, order.len())));
            order.push(block);
            parents.push(parent);
        }
    }

    let mut forest =
        Forest { ancestor: parents.clone(), lowest: (0..order.len()).collect(), path: Vec::new() };
    let mut semi = vec![0; order.len()];
    for node in (1..order.len()).rev() {
        let sources = cfg.predecessors(order[node]).iter().filter_map(|&from| number[from]);
        semi[node] = sources.map(|source| forest.lowest_above(source, node)).min().unwrap_or(0);
        forest.lowest[node] = semi[node];
    }
    for node in 1..order.len() {
        while parents[node] > semi[node] {
            parents[node] = parents[parents[node]];
        }
    }
    (order, parents)
}

/// The depth-first tree with compressed paths.
struct Forest {
    ancestor: Vec<usize>,
    /// The lowest semidominator between a node and its `ancestor`.
    lowest: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    /// The lowest semidominator among `start` and its ancestors numbered above `limit`.
    fn lowest_above(&mut self, start: usize, limit: usize) -> usize {
        let mut node = start;
        while self.ancestor[node] > limit {
            self.path.push(node);
            node = self.ancestor[node];
        }
        while let Some(below) = self.path.pop() {
            self.lowest[below] = self.lowest[below].min(self.lowest[node]);
            self.ancestor[below] = self.ancestor[node];
            node = below;
        }
        self.lowest[start]
    }
}
