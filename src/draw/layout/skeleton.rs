//! Stage 1: the graph without the blocks that steps put on its edges, and that graph's loops.

use std::ops::Range;

use cranelift_entity::{EntityRef, SecondaryMap};
use petgraph::visit::{Dfs, VisitMap};

use super::Graph;
use crate::graph::{BlockId, Cfg, Crossing, Dominators, Loops, Regions};

/// An edge of the skeleton.
pub struct Path {
    pub from: BlockId,
    pub to: BlockId,
    /// The link that leaves `from`.
    pub link: usize,
    /// The new blocks on the way, each with the link that leaves it.
    pub via: Vec<(BlockId, usize)>,
    pub crossing: Crossing,
}

pub struct Skeleton {
    /// In reverse postorder, the unreachable ones last.
    pub blocks: Vec<BlockId>,
    pub reachable: usize,
    pub paths: Vec<Path>,
    pub regions: Regions,
    leaving: SecondaryMap<BlockId, Range<usize>>,
    has_labels: SecondaryMap<BlockId, bool>,
}

impl Skeleton {
    pub fn of(graph: &Graph) -> Self {
        let onward = onward_links(graph);
        let kept: Vec<_> =
            graph.nodes.iter().map(|node| node.block).filter(|&b| onward[b].is_none()).collect();
        let links = || graph.links.iter().enumerate().filter(|(_, link)| onward[link.from].is_none());
        let end_of = |to| via(graph, &onward, to).last().map_or(to, |(_, link)| graph.links[link].to);
        let edges: Vec<_> = links().map(|(_, link)| (link.from, end_of(link.to))).collect();

        let (cfg, reachable) = with_common_root(kept, edges);
        let regions = Regions::of(&cfg, &Loops::of(&cfg, &Dominators::of(&cfg)));
        let mut leaving = SecondaryMap::<BlockId, Range<usize>>::new();
        let mut paths = Vec::new();
        let mut has_labels = SecondaryMap::new();
        for (index, link) in links() {
            let from = link.from;
            let to = end_of(link.to);
            let start = if leaving[from].is_empty() { paths.len() } else { leaving[from].start };
            let via = via(graph, &onward, link.to).collect();
            paths.push(Path { from, to, link: index, via, crossing: regions.crossing(from, to) });
            leaving[from] = start..paths.len();
            has_labels[from] |= link.label.is_some();
        }
        Self { blocks: cfg.reverse_postorder()[1..].to_vec(), reachable, paths, regions, leaving, has_labels }
    }

    /// Indices into `paths`.
    pub fn leaving(&self, block: BlockId) -> Range<usize> {
        self.leaving[block].clone()
    }

    /// Whether it has too many edges to label them side by side, and so needs a row for its labels.
    pub fn is_switch(&self, block: BlockId) -> bool {
        self.leaving[block].len() > 2 && self.has_labels[block]
    }

    /// The block at whose row a forward path has arrived: its destination, or the top of the region that it
    /// enters.
    pub fn anchor(&self, path: &Path) -> BlockId {
        path.crossing.enters.map_or(path.to, |region| self.regions.get(region).first)
    }
}

type Onward = SecondaryMap<BlockId, Option<usize>>;

/// The new blocks in a row from `start`, each with the link that leaves it.
fn via<'a>(
    graph: &'a Graph,
    onward: &'a Onward,
    start: BlockId,
) -> impl Iterator<Item = (BlockId, usize)> + 'a {
    let with_link = |block: BlockId| Some((block, onward[block]?));
    std::iter::successors(with_link(start), move |&(_, link)| with_link(graph.links[link].to))
}

/// The link that leaves each new block. Such a block lies on the edges from one old block to another.
fn onward_links(graph: &Graph) -> Onward {
    let mut is_new = SecondaryMap::<BlockId, bool>::new();
    for node in &graph.nodes {
        is_new[node.block] = node.is_on_edge;
    }
    let mut onward = Onward::new();
    for (index, link) in graph.links.iter().enumerate().filter(|(_, link)| is_new[link.from]) {
        onward[link.from] = Some(index);
    }
    onward
}

/// Hangs the entry and the unreachable blocks under one virtual root, and counts the reachable ones.
/// Edges from unreachable code into reachable code are left out, so that they break no loop.
fn with_common_root(mut blocks: Vec<BlockId>, mut edges: Vec<(BlockId, BlockId)>) -> (Cfg, usize) {
    let plain = Cfg::from_edges(blocks.clone(), &edges);
    edges.retain(|&(from, to)| plain.is_reachable(from) || !plain.is_reachable(to));
    let mut dead: Vec<_> = blocks.iter().copied().filter(|&block| !plain.is_reachable(block)).collect();
    dead.sort_by_key(|&block| !plain.predecessors(block).is_empty());
    let mut roots = vec![plain.entry()];
    let mut walk = Dfs::empty(&plain);
    for block in dead {
        if !walk.discovered.is_visited(&block) {
            roots.push(block);
            walk.move_to(block);
            while walk.next(&plain).is_some() {}
        }
    }
    // What the walk visits last comes first in reverse postorder.
    let root = BlockId::new(plain.capacity());
    edges.extend(roots.into_iter().rev().map(|block| (root, block)));
    blocks.insert(0, root);
    (Cfg::from_edges(blocks, &edges), plain.reverse_postorder().len())
}
