//! Block frequencies, as LLVM's BlockFrequencyInfo has them.
//!
//! From the innermost region outwards, one unit of mass flows through a region's body. What returns to
//! its headers gives its scale (how often it repeats), and from then on it is a single node with exits.
//! A block's frequency is its mass times the mass and scale of every region around it.

mod decimal;
mod flow;
mod scaled;
mod share;

use cranelift_entity::SecondaryMap;

pub use self::scaled::Scaled;
use super::{Cfg, Probabilities, Regions};
use crate::ir::{BlockId, Function, Module};

/// The hottest block gets the integer frequency 2^54, which leaves room to add frequencies up.
const HOTTEST: Scaled = Scaled::new(1, 54);

pub struct Frequencies {
    relative: SecondaryMap<BlockId, Scaled>,
    integers: SecondaryMap<BlockId, u64>,
    entry: BlockId,
    entry_count: Option<u64>,
}

impl Frequencies {
    pub fn of(
        module: &Module,
        function: &Function,
        cfg: &Cfg,
        regions: &Regions,
        probabilities: &Probabilities,
    ) -> Self {
        let relative = flow::frequencies(module, function, cfg, regions, probabilities);
        let highest = relative.values().copied().max_by_key(|frequency| frequency.magnitude());
        let factor = HOTTEST / highest.unwrap_or_default();
        let mut integers = SecondaryMap::new();
        for &block in cfg.reverse_postorder() {
            integers[block] = (relative[block] * factor).to_integer().max(1);
        }
        Self { relative, integers, entry: cfg.entry(), entry_count: module.entry_count(function) }
    }

    /// How often the block runs for each call. Zero if it is unreachable.
    pub fn relative(&self, block: BlockId) -> Scaled {
        self.relative[block]
    }

    pub fn integer(&self, block: BlockId) -> u64 {
        self.integers[block]
    }

    /// Only if the function has an entry count.
    pub fn count(&self, block: BlockId) -> Option<u64> {
        let (frequency, entry) = (u128::from(self.integers[block]), u128::from(self.integers[self.entry]));
        let count = (u128::from(self.entry_count?) * frequency + entry / 2) / entry;
        Some(count.try_into().unwrap_or(u64::MAX))
    }
}
