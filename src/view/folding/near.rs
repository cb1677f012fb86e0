//! Keeps the blocks around a few, and folds the rest into what comes before them and what comes after.

use std::collections::VecDeque;

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use super::{Group, Groups, collapse};
use crate::edit::Subject;
use crate::ir::BlockId;
use crate::view::snapshot::{BlockState, Snapshot};

/// In edges, either way.
const REACH: usize = 2;
const MOST_BLOCKS: usize = 24;
/// The other neighbours of such a block, a common exit for one, have nothing to do with ours.
const HUB_EDGES: usize = 12;

/// Around `centre` or, if no block has such an id, around the change.
pub fn neighbourhood(
    before: Option<&Snapshot>,
    after: &Snapshot,
    subject: &Subject,
    centre: &[u32],
) -> FxHashSet<BlockId> {
    let blocks = || before.into_iter().chain([after]).flat_map(|side| &side.blocks);
    let is_touched = |block: &&BlockState| {
        before.is_some_and(|before| {
            before.block(block.id).zip(after.block(block.id)).is_none_or(|(old, new)| old.lines != new.lines)
        }) || subject.blocks.contains(&block.id)
            || subject.edge.is_some_and(|edge| edge.from == block.id)
            || block.lines.iter().any(|line| subject.insts.contains(&line.inst))
    };
    let mut seeds: Vec<_> =
        blocks().map(|block| block.id).filter(|id| centre.contains(&id.as_u32())).collect();
    if seeds.is_empty() {
        seeds.extend(blocks().filter(is_touched).map(|block| block.id));
    }
    seeds.extend(seeds.is_empty().then(|| after.hottest()));

    let mut neighbours = SecondaryMap::<BlockId, Vec<BlockId>>::new();
    for (from, to) in blocks().flat_map(|block| block.exits.iter().map(|exit| (block.id, exit.to))) {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    let edges = |block: BlockId| neighbours[block].len() / (1 + usize::from(before.is_some()));
    let has_plain_seed = seeds.iter().any(|&seed| edges(seed) <= HUB_EDGES);
    let mut queue: VecDeque<_> = seeds.into_iter().map(|seed| (seed, 0)).collect();
    let mut shown = FxHashSet::default();
    while let Some((block, distance)) = queue.pop_front().filter(|_| shown.len() < MOST_BLOCKS) {
        let spreads = edges(block) <= HUB_EDGES || distance == 0 && !has_plain_seed;
        if shown.insert(block) && distance < REACH && spreads {
            queue.extend(neighbours[block].iter().map(|&next| (next, distance + 1)));
        }
    }
    shown
}

pub fn alone(side: &Snapshot, shown: &FxHashSet<BlockId>, [earlier, later]: [BlockId; 2]) -> Snapshot {
    let mut groups = Groups::new();
    let mut stack: Vec<_> = side.blocks.iter().filter(|block| shown.contains(&block.id)).collect();
    let mut is_later = SecondaryMap::<BlockId, bool>::new();
    while let Some(block) = stack.pop() {
        let onward = block
            .exits
            .iter()
            .filter(|exit| !shown.contains(&exit.to) && !std::mem::replace(&mut is_later[exit.to], true));
        stack.extend(onward.filter_map(|exit| side.block(exit.to)));
    }
    for block in side.blocks.iter().filter(|block| !shown.contains(&block.id)) {
        let (id, title) = if is_later[block.id] { (later, "later") } else { (earlier, "earlier") };
        groups[block.id] = Some(Group { id, title: Some(title), kind: "out of sight:" });
    }
    collapse(side, &groups)
}
