//! A rank is one row, followed where needed by a row for the labels of switches and by rows for new blocks.

use std::cmp::Reverse;

use crate::draw::layout::ranks::Ranks;
use crate::draw::layout::skeleton::{Path, Skeleton};
use crate::graph::BlockId;

/// A rank, and which of its rows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(pub u32, pub Tier);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Blocks,
    Labels,
    /// Those in deeper loops first, so that an outline can close above the others.
    NewBlocks {
        depth: Reverse<usize>,
        still_to_come: Reverse<usize>,
    },
}

/// The levels that are in use, from the top.
pub fn all(skeleton: &Skeleton, ranks: &Ranks) -> Vec<Level> {
    let at = |tier| move |&block: &BlockId| Level(ranks.of_block[block], tier);
    let labels = skeleton.blocks.iter().filter(|&&block| skeleton.is_switch(block)).map(at(Tier::Labels));
    let new =
        skeleton.paths.iter().flat_map(|path| of_new_blocks(skeleton, ranks, path)).map(|(_, level)| level);
    let mut levels: Vec<_> = skeleton.blocks.iter().map(at(Tier::Blocks)).chain(labels).chain(new).collect();
    levels.sort_unstable();
    levels.dedup();
    levels
}

/// The last new block of a path goes beside the old ones if there is a rank to spare. Others get a row.
pub fn of_new_blocks<'p>(
    skeleton: &Skeleton,
    ranks: &Ranks,
    path: &'p Path,
) -> impl Iterator<Item = (BlockId, Level)> + use<'p> {
    let departure = ranks.departure(path);
    let has_spare_rank = !ranks.goes_back(path) && ranks.of_block[skeleton.anchor(path)] > departure + 1;
    let depth = Reverse(skeleton.regions.depth(path.crossing.within));
    path.via.iter().rev().enumerate().map(move |(still_to_come, &(block, _))| match still_to_come {
        0 if has_spare_rank => (block, Level(departure + 1, Tier::Blocks)),
        _ => (block, Level(departure, Tier::NewBlocks { depth, still_to_come: Reverse(still_to_come) })),
    })
}
