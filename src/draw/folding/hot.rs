//! Where a function spends its time, and how it gets there.

use cranelift_entity::SecondaryMap;

use crate::draw::flow_graph::{BasicBlock, FlowGraph};
use crate::graph::{BlockId, Edge};

/// The fewest blocks that make up `coverage` of all executions of blocks.
pub fn covering(side: &FlowGraph, coverage: f64) -> Vec<BlockId> {
    let mut blocks: Vec<_> = side.blocks.iter().collect();
    blocks.sort_by_key(|block| std::cmp::Reverse(block.frequency.magnitude()));
    // Deep loops take a frequency beyond any `f64`, so each is taken as a share of the highest.
    let highest = blocks[0].frequency.log2();
    let weight = |block: &BasicBlock| (block.frequency.log2() - highest).exp2();
    let wanted = coverage * blocks.iter().map(|block| weight(block)).sum::<f64>();
    let mut kept = Vec::new();
    let mut covered = 0.0;
    for block in blocks {
        kept.push(block.id);
        covered += weight(block);
        if covered >= wanted {
            break;
        }
    }
    kept
}

/// From the entry to the hottest loop and once round it or, without a loop, to the likeliest end.
pub fn likeliest_way(side: &FlowGraph) -> Vec<Edge> {
    let entry = side.blocks[0].id;
    let blocks = || side.blocks.iter().filter(|block| side.is_reachable(block.id));
    let in_loops = blocks().filter(|block| side.cycle(block.id).is_some());
    let hottest = in_loops.rev().max_by_key(|block| block.heat_rank());
    let from_entry = Ways::from(side, entry);
    let Some((hottest, (header, _))) = hottest.and_then(|block| Some((block.id, side.cycle(block.id)?)))
    else {
        let ends =
            blocks().filter(|block| block.exits.is_empty()).map(|block| (block.id, block.frequency.log2()));
        return from_entry.best(ends).map(|end| from_entry.to(end)).unwrap_or_default();
    };
    let onward = Ways::from(side, hottest);
    let back_edge = |block: &BasicBlock| {
        let index = block.successors().position(|to| to == header)?;
        Some(Edge { from: block.id, index })
    };
    let latches = blocks().filter_map(|block| Some((block.id, log_flow(block, back_edge(block)?.index))));
    let latch = onward.best(latches);
    let round = latch.into_iter().flat_map(|latch| onward.to(latch));
    from_entry
        .to(hottest)
        .into_iter()
        .chain(round)
        .chain(latch.and_then(|latch| back_edge(side.block(latch)?)))
        .collect()
}

fn log_flow(block: &BasicBlock, index: usize) -> f64 {
    block.frequency.log2() + block.exits[index].probability.to_f64().log2()
}

/// For each block, the way without back edges by which it is most often reached from one start.
struct Ways {
    /// The logarithm of the share of a block's arrivals that came that way, and the way's last edge.
    arrivals: SecondaryMap<BlockId, Option<(f64, Option<Edge>)>>,
}

impl Ways {
    fn from(side: &FlowGraph, start: BlockId) -> Self {
        let forward = || {
            let blocks = side.order.iter().filter_map(|&block| side.block(block));
            let edges = blocks
                .flat_map(|block| block.successors().enumerate().map(move |(index, to)| (block, index, to)));
            edges.filter(|(block, _, to)| side.rank(*to) > side.rank(block.id))
        };
        let share_of_runs = |block: &BasicBlock, index, to| {
            let runs = side.block(to).map_or(0.0, |to| to.frequency.log2());
            // An edge that is never taken may still be the only way.
            (log_flow(block, index) - runs).max(-f64::from(u64::BITS))
        };
        let mut inflow = SecondaryMap::<BlockId, f64>::new();
        for (block, index, to) in forward() {
            inflow[to] += share_of_runs(block, index, to).exp2();
        }
        let mut arrivals = SecondaryMap::<BlockId, Option<(f64, Option<Edge>)>>::new();
        arrivals[start] = Some((0.0, None));
        for (block, index, to) in forward() {
            let Some((so_far, _)) = arrivals[block.id] else { continue };
            let share = so_far + share_of_runs(block, index, to) - inflow[to].log2();
            if arrivals[to].is_none_or(|(best, _)| share > best) {
                arrivals[to] = Some((share, Some(Edge { from: block.id, index })));
            }
        }
        Self { arrivals }
    }

    /// Of blocks with the logarithms of their frequencies, the one whose way is taken most often.
    fn best(&self, ends: impl Iterator<Item = (BlockId, f64)>) -> Option<BlockId> {
        let reached =
            ends.filter_map(|(block, frequency)| Some((block, frequency + self.arrivals[block]?.0)));
        reached.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(block, _)| block)
    }

    fn to(&self, end: BlockId) -> Vec<Edge> {
        let last_edge = |block: BlockId| self.arrivals[block]?.1;
        std::iter::successors(last_edge(end), |edge| last_edge(edge.from)).collect()
    }
}
