//! Groups the blocks that only an unwind or a very rare edge leads to.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use crate::draw::diagram::{Group, Groups};
use crate::draw::flow_graph::{BasicBlock, Exit, FlowGraph};
use crate::draw::picture::FoldKind;
use crate::graph::{BlockId, Cfg, Count};

const RARE: f64 = 0.001;

/// Cold blocks that never lead back to warm ones share one box, `sink`. A cold path with an
/// `opened` block on it stays as it is.
pub fn groups(side: &FlowGraph, sink: BlockId, opened: &[BlockId]) -> Groups {
    let ids = || side.blocks.iter().map(|block| block.id);
    let edges = |wanted: &dyn Fn(&BasicBlock, &Exit) -> bool| -> Vec<_> {
        let exits = side.blocks.iter().flat_map(|block| block.exits.iter().map(move |exit| (block, exit)));
        exits.filter(|(block, exit)| wanted(block, exit)).map(|(block, exit)| (block.id, exit.to)).collect()
    };
    let whole = Cfg::from_edges(ids().collect(), &edges(&|_, _| true));
    let warm = Cfg::from_edges(ids().collect(), &edges(&|block, exit| !is_cold(side, block, exit)));

    let mut returns = SecondaryMap::<BlockId, bool>::new();
    let mut stack = warm.reverse_postorder().to_vec();
    while let Some(block) = stack.pop() {
        for &from in whole.predecessors(block) {
            if !warm.is_reachable(from) && !returns[from] {
                returns[from] = true;
                stack.push(from);
            }
        }
    }
    let unreachable = ids().filter(|&block| !whole.is_reachable(block));
    let blocks = whole.reverse_postorder().iter().copied().chain(unreachable);
    // The block at which each cold block's path starts.
    let mut starts = SecondaryMap::<BlockId, Option<BlockId>>::new();
    for block in blocks.filter(|&block| !warm.is_reachable(block)) {
        let above = side.dominator(block);
        starts[block] = above
            .filter(|&above| returns[above] == returns[block])
            .and_then(|above| starts[above])
            .or(Some(block));
    }
    let open: FxHashSet<_> = opened.iter().filter_map(|&block| starts[block]).collect();
    let mut groups = Groups::new();
    for block in ids() {
        if let Some(start) = starts[block]
            && !open.contains(&start)
        {
            groups[block] = Some(if returns[block] {
                Group { id: start, kind: FoldKind::ColdPath }
            } else {
                Group { id: sink, kind: FoldKind::ColdEnds }
            });
        }
    }
    groups
}

fn is_cold(side: &FlowGraph, from: &BasicBlock, exit: &Exit) -> bool {
    let count = |count: Option<Count>| Some(count?.known()?.0);
    // The exit of a long loop is rare for each round, and certain in the end.
    let leaves_loop = side.regions.crossing(from.id, exit.to).leaves.is_some();
    let chance = exit.probability.to_f64() * if leaves_loop { from.frequency.to_f64().max(1.0) } else { 1.0 };
    exit.is_cold || chance < RARE || count(exit.count) == Some(0) && count(from.count) > Some(0)
}
