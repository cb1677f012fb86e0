//! Block frequencies, as LLVM's BlockFrequencyInfo has them.
//!
//! From the innermost region outwards, one unit of mass flows through a region's body. What returns to
//! its headers gives its scale (how often it repeats), and from then on it is a single node with exits.
//! A block's frequency is its mass times the mass and scale of every region around it.

mod exact;
mod flow;
mod share;

use cranelift_entity::SecondaryMap;

use super::{Cfg, Probabilities, RegionId, Regions, Scaled};
use crate::ir::{BlockId, Function, Module};

/// The hottest block gets the integer frequency 2^54, which leaves room to add frequencies up.
const HOTTEST: Scaled = Scaled::new(1, 54);

pub struct Frequencies {
    relative: SecondaryMap<BlockId, Scaled>,
    integers: SecondaryMap<BlockId, u64>,
    scales: SecondaryMap<RegionId, Option<Scaled>>,
    irreducible_headers: Vec<BlockId>,
    is_approximate: bool,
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
        let flow::Solution { relative, scales, irreducible_headers } =
            flow::frequencies(module, function, cfg, regions, probabilities);
        let highest = relative.values().copied().max_by_key(|frequency| frequency.magnitude());
        let factor = HOTTEST / highest.unwrap_or_default();
        let mut integers = SecondaryMap::new();
        for &block in cfg.reverse_postorder() {
            integers[block] = (relative[block] * factor).to_integer().max(1);
        }
        let is_approximate = regions.ids().any(|id| regions.get(id).is_irreducible || scales[id].is_none());
        Self {
            relative,
            integers,
            scales,
            irreducible_headers,
            is_approximate,
            entry: cfg.entry(),
            entry_count: module.entry_count(function),
        }
    }

    /// How often the block runs for each call. Zero if it is unreachable.
    pub fn relative(&self, block: BlockId) -> Scaled {
        self.relative[block]
    }

    /// How often a region repeats each time that it is entered. Nothing if it has no exit.
    pub fn scale(&self, region: RegionId) -> Option<Scaled> {
        self.scales[region]
    }

    /// The blocks at which LLVM starts the flow through an irreducible region.
    pub fn irreducible_headers(&self) -> &[BlockId] {
        &self.irreducible_headers
    }

    /// The true frequencies, if the function has a region that LLVM only approximates and they can be found.
    pub fn exact(
        &self,
        function: &Function,
        cfg: &Cfg,
        probabilities: &Probabilities,
    ) -> Option<SecondaryMap<BlockId, f64>> {
        self.is_approximate.then(|| exact::exact_frequencies(function, cfg, probabilities))?
    }

    /// The function has an irreducible region, or a loop without an exit.
    pub fn is_approximate(&self) -> bool {
        self.is_approximate
    }

    pub fn integer(&self, block: BlockId) -> u64 {
        self.integers[block]
    }

    /// Only if the function has an entry count.
    pub fn count(&self, block: BlockId) -> Option<u64> {
        let frequency = u128::from(self.integers[block]);
        let entry = u128::from(self.integers[self.entry]);
        let count = (u128::from(self.entry_count?) * frequency + entry / 2) / entry;
        Some(count.try_into().unwrap_or(u64::MAX))
    }
}
