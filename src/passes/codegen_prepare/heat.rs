//! How often blocks run, as it was worked out before the first rewrite. A new block counts as never run.

use cranelift_entity::SecondaryMap;

use crate::analysis::{Frequencies, Summary};
use crate::ir::{BlockId, Function, Module, Opcode};
use crate::profile::Thresholds;

/// How many counters it takes to cover the hot code. The more, the more the instruction cache matters.
const LARGE_WORKING_SET: u64 = 12_500;
const HUGE_WORKING_SET: u64 = 15_000;
/// With a large working set, only the code within this many millionths of all counts is compiled for speed.
const SPEED_SHARE: u64 = 950_000;
const SAMPLED_SPEED_SHARE: u64 = 990_000;

#[derive(Default)]
pub struct Heat {
    /// The function is `optsize` or `minsize`.
    asks_for_size: bool,
    pub thresholds: Option<Thresholds>,
    /// Left out if nothing will ask.
    pub frequencies: Option<Frequencies>,
    /// Only if the function has an entry count.
    counts: Option<SecondaryMap<BlockId, u64>>,
}

impl Heat {
    pub fn of(module: &Module, function: &Function) -> Self {
        let has = |key| module.has_attribute(&function.attributes, key);
        let thresholds = Thresholds::of(module, function);
        let is_profiled = thresholds.is_some() && module.entry_count(function).is_some();
        let jumps_by_table = |block| {
            matches!(function.opcode(function.terminator(block)), Opcode::Switch | Opcode::IndirectBr)
        };
        let frequencies = (is_profiled || function.blocks().any(jumps_by_table)).then(|| {
            let summary = Summary::of(module, function);
            summary.frequencies(module, function, &summary.probabilities)
        });
        let counts = frequencies.as_ref().filter(|_| is_profiled).map(|frequencies| {
            function.blocks().map(|block| (block, frequencies.count(block).unwrap_or(0))).collect()
        });
        Self { asks_for_size: has("optsize") || has("minsize"), thresholds, frequencies, counts }
    }

    pub fn count(&self, block: BlockId) -> Option<u64> {
        Some(self.counts.as_ref()?[block])
    }

    /// `new` runs whenever `old` does.
    pub fn share(&mut self, old: BlockId, new: BlockId) {
        if let Some(counts) = &mut self.counts {
            counts[new] = counts[old];
        }
    }

    /// `from` no longer leads to `block`.
    pub fn divert(&mut self, from: BlockId, block: BlockId) {
        if let Some(counts) = &mut self.counts {
            counts[block] = counts[block].saturating_sub(counts[from]);
        }
    }

    pub fn has_huge_working_set(&self) -> bool {
        self.thresholds.as_ref().is_some_and(|thresholds| thresholds.working_set() > HUGE_WORKING_SET)
    }

    /// Whether size counts for more than speed here: the function says so, or a profile shows the block cold.
    pub fn is_for_size(&self, block: BlockId) -> bool {
        self.asks_for_size || self.thresholds.as_ref().is_some_and(|known| self.is_rare(known, block))
    }

    /// Completes "..., because".
    pub fn reason_for_size(&self) -> &'static str {
        if self.asks_for_size {
            "the function asks for small code"
        } else {
            "the profile shows it to be cold"
        }
    }

    fn is_rare(&self, thresholds: &Thresholds, block: BlockId) -> bool {
        let count = self.count(block);
        let against = |share| count.zip(thresholds.least_within(share));
        if thresholds.working_set() <= LARGE_WORKING_SET {
            count.is_some_and(|count| thresholds.is_cold(count))
        } else if thresholds.is_sampled {
            against(SAMPLED_SPEED_SHARE).is_some_and(|(count, least)| count <= least)
        } else {
            against(SPEED_SHARE).is_none_or(|(count, least)| count < least)
        }
    }
}
