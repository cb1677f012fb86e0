//! Stage 2: how far down each block goes. A block is one below its lowest predecessor, and below the
//! whole of any loop that it leaves. Unreachable blocks come under all the others.

use cranelift_entity::SecondaryMap;

use super::skeleton::{Path, Skeleton};
use crate::graph::{BlockId, RegionId};

#[derive(Default)]
pub struct Ranks {
    pub of_block: SecondaryMap<BlockId, u32>,
    /// The rank of a region's lowest block.
    pub bottom: SecondaryMap<RegionId, u32>,
    /// How many blocks can follow a block at most, without going back.
    pub tail: SecondaryMap<BlockId, u32>,
    position: SecondaryMap<BlockId, usize>,
}

impl Ranks {
    pub fn of(skeleton: &Skeleton) -> Self {
        let sequence = skeleton.regions.in_one_piece(&skeleton.blocks);
        let mut ranks = Self::default();
        for (index, &block) in sequence.iter().enumerate() {
            ranks.position[block] = index;
        }
        let mut arriving = SecondaryMap::<BlockId, Vec<&Path>>::new();
        for path in skeleton.paths.iter().filter(|path| !ranks.goes_back(path)) {
            arriving[skeleton.anchor(path)].push(path);
        }

        let mut lowest = 0;
        let mut floor = 0;
        for (index, &block) in sequence.iter().enumerate() {
            if index == skeleton.reachable {
                floor = lowest + 1;
            }
            let rank = arriving[block].iter().map(|path| ranks.departure(path) + 1).max().unwrap_or(floor);
            ranks.of_block[block] = rank;
            lowest = lowest.max(rank);
            for region in skeleton.regions.around(block) {
                ranks.bottom[region] = ranks.bottom[region].max(rank);
            }
        }
        for &block in sequence.iter().rev() {
            let onward = skeleton.paths[skeleton.leaving(block)].iter().filter(|path| !ranks.goes_back(path));
            ranks.tail[block] = onward.map(|path| ranks.tail[path.to] + 1).max().unwrap_or(0);
        }
        ranks
    }

    pub fn goes_back(&self, path: &Path) -> bool {
        self.position[path.to] <= self.position[path.from]
    }

    /// The rank after which a path is clear of its source and of the loops that it leaves.
    pub fn departure(&self, path: &Path) -> u32 {
        path.crossing.leaves.map_or(self.of_block[path.from], |region| self.bottom[region])
    }
}
