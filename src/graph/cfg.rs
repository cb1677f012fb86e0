//! A snapshot of the edges between blocks, in the form that graph algorithms want.

use std::iter::{Copied, Rev};
use std::slice;

use cranelift_entity::{EntityRef, SecondaryMap};
use fixedbitset::FixedBitSet;
use petgraph::Direction;
use petgraph::visit::{
    DfsPostOrder, GraphBase, IntoNeighbors, IntoNeighborsDirected, IntoNodeIdentifiers, VisitMap, Visitable,
    Walker,
};

use super::BlockId;

pub struct Cfg {
    blocks: Vec<BlockId>,
    successors: Adjacency,
    predecessors: Adjacency,
    reverse_postorder: Vec<BlockId>,
    rank: SecondaryMap<BlockId, Option<u32>>,
}

/// Every block's neighbours, in one allocation.
struct Adjacency {
    starts: Vec<u32>,
    neighbours: Vec<BlockId>,
}

impl Adjacency {
    /// Keeps the order in which each block's pairs come.
    fn new(capacity: usize, pairs: &[(BlockId, BlockId)]) -> Self {
        let mut starts = vec![0u32; capacity + 1];
        for (block, _) in pairs {
            starts[block.index()] += 1;
        }
        for index in 1..=capacity {
            starts[index] += starts[index - 1];
        }
        let mut neighbours = vec![BlockId::new(0); pairs.len()];
        for &(block, neighbour) in pairs.iter().rev() {
            starts[block.index()] -= 1;
            neighbours[starts[block.index()] as usize] = neighbour;
        }
        Self { starts, neighbours }
    }

    fn of(&self, block: BlockId) -> &[BlockId] {
        &self.neighbours[self.starts[block.index()] as usize..self.starts[block.index() + 1] as usize]
    }
}

impl Cfg {
    /// The first of `blocks` is the entry.
    pub fn from_edges(blocks: Vec<BlockId>, edges: &[(BlockId, BlockId)]) -> Self {
        Self::new(blocks, edges, &edges.iter().map(|&(from, to)| (to, from)).collect::<Vec<_>>())
    }

    /// `backward` has the edges of `forward` turned round, in the order that predecessors are to have.
    pub fn new(
        blocks: Vec<BlockId>,
        forward: &[(BlockId, BlockId)],
        backward: &[(BlockId, BlockId)],
    ) -> Self {
        let capacity = blocks.iter().max().map_or(0, |last| last.index() + 1);
        let mut cfg = Self {
            blocks,
            successors: Adjacency::new(capacity, forward),
            predecessors: Adjacency::new(capacity, backward),
            reverse_postorder: Vec::new(),
            rank: SecondaryMap::with_capacity(capacity),
        };
        cfg.reverse_postorder = DfsPostOrder::new(&cfg, cfg.entry()).iter(&cfg).collect();
        cfg.reverse_postorder.reverse();
        for (&block, rank) in cfg.reverse_postorder.iter().zip(0..) {
            cfg.rank[block] = Some(rank);
        }
        cfg
    }

    pub fn entry(&self) -> BlockId {
        self.blocks[0]
    }

    /// All blocks, unreachable ones too.
    pub fn blocks(&self) -> &[BlockId] {
        &self.blocks
    }

    /// One more than the largest block id.
    pub fn capacity(&self) -> usize {
        self.successors.starts.len() - 1
    }

    pub fn successors(&self, block: BlockId) -> &[BlockId] {
        self.successors.of(block)
    }

    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        self.predecessors.of(block)
    }

    pub fn reachable_predecessors(&self, block: BlockId) -> impl Iterator<Item = BlockId> + '_ {
        self.predecessors(block).iter().copied().filter(|&from| self.is_reachable(from))
    }

    /// The reachable blocks, each before its successors except along a retreating edge.
    pub fn reverse_postorder(&self) -> &[BlockId] {
        &self.reverse_postorder
    }

    /// A block's place in the reverse postorder.
    pub fn rank(&self, block: BlockId) -> Option<u32> {
        self.rank[block]
    }

    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.rank[block].is_some()
    }

    /// Whether an edge closes a cycle.
    pub fn retreats(&self, from: BlockId, to: BlockId) -> bool {
        self.is_reachable(from) && self.rank[to] <= self.rank[from]
    }
}

pub struct BlockSet(FixedBitSet);

impl VisitMap<BlockId> for BlockSet {
    fn visit(&mut self, block: BlockId) -> bool {
        !self.0.put(block.index())
    }

    fn is_visited(&self, block: &BlockId) -> bool {
        self.0.contains(block.index())
    }

    fn unvisit(&mut self, block: BlockId) -> bool {
        let was_visited = self.is_visited(&block);
        self.0.remove(block.index());
        was_visited
    }
}

impl GraphBase for Cfg {
    type NodeId = BlockId;
    type EdgeId = (BlockId, usize);
}

impl Visitable for Cfg {
    type Map = BlockSet;

    fn visit_map(&self) -> BlockSet {
        BlockSet(FixedBitSet::with_capacity(self.capacity()))
    }

    fn reset_map(&self, map: &mut BlockSet) {
        *map = self.visit_map();
    }
}

/// petgraph's walkers take the last neighbour first and LLVM's take the first, hence the reversal.
impl<'a> IntoNeighbors for &'a Cfg {
    type Neighbors = Rev<Copied<slice::Iter<'a, BlockId>>>;

    fn neighbors(self, block: BlockId) -> Self::Neighbors {
        self.neighbors_directed(block, Direction::Outgoing)
    }
}

impl IntoNeighborsDirected for &Cfg {
    type NeighborsDirected = Self::Neighbors;

    fn neighbors_directed(self, block: BlockId, direction: Direction) -> Self::Neighbors {
        let adjacency = if direction == Direction::Outgoing { &self.successors } else { &self.predecessors };
        adjacency.of(block).iter().copied().rev()
    }
}

impl<'a> IntoNodeIdentifiers for &'a Cfg {
    type NodeIdentifiers = Copied<slice::Iter<'a, BlockId>>;

    fn node_identifiers(self) -> Self::NodeIdentifiers {
        self.blocks.iter().copied()
    }
}
