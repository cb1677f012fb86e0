//! The dominator tree, by Semi-NCA. petgraph's iterative algorithm, which is quadratic on long chains
//! of early exits, is its baseline in the tests.

use cranelift_entity::SecondaryMap;

use super::Cfg;
use crate::ir::BlockId;

pub struct Dominators {
    nodes: SecondaryMap<BlockId, Option<Node>>,
}

#[derive(Clone, Copy)]
struct Node {
    parent: Option<BlockId>,
    /// The node's subtree is this range of a preorder of the tree.
    start: u32,
    end: u32,
}

impl Dominators {
    pub fn of(cfg: &Cfg) -> Self {
        let (order, parents) = immediate_dominators(cfg);
        let mut sizes = vec![1u32; order.len()];
        for node in (1..order.len()).rev() {
            sizes[parents[node]] += sizes[node];
        }
        let mut nodes = SecondaryMap::with_capacity(cfg.capacity());
        nodes[order[0]] = Some(Node { parent: None, start: 0, end: sizes[0] });
        let mut next_child_start = vec![1; order.len()];
        for node in 1..order.len() {
            let start = next_child_start[parents[node]];
            next_child_start[parents[node]] += sizes[node];
            next_child_start[node] = start + 1;
            nodes[order[node]] =
                Some(Node { parent: Some(order[parents[node]]), start, end: start + sizes[node] });
        }
        Self { nodes }
    }

    /// The immediate dominator.
    pub fn parent(&self, block: BlockId) -> Option<BlockId> {
        self.nodes[block]?.parent
    }

    /// A block dominates itself, and every block dominates an unreachable one.
    pub fn dominates(&self, upper: BlockId, lower: BlockId) -> bool {
        let Some(lower) = self.nodes[lower] else { return true };
        self.nodes[upper].is_some_and(|upper| (upper.start..upper.end).contains(&lower.start))
    }
}

/// The reachable blocks in depth-first preorder, and each one's immediate dominator as an index into that.
fn immediate_dominators(cfg: &Cfg) -> (Vec<BlockId>, Vec<usize>) {
    let mut number: SecondaryMap<BlockId, Option<usize>> = SecondaryMap::with_capacity(cfg.capacity());
    let (mut order, mut parents) = (Vec::new(), Vec::new());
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
