//! What a run counted in one function.

use std::cmp::Reverse;

/// A file has one byte for the number of values at a site.
const MAX_VALUES: usize = 255;
/// The two above it mark a [`Pseudo`] record.
const MAX_COUNT: u64 = u64::MAX - 2;

/// Values, each with how often it was seen. In a profile the most frequent comes first.
pub type Histogram = Vec<(u64, u64)>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// There is at least one.
    pub counters: Vec<u64>,
    /// By `SiteKind`, then by the number of the site.
    pub sites: [Vec<Histogram>; 2],
}

/// What a value site watches, by LLVM's number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiteKind {
    /// The values are from `Profile::name_target`, or 0 for a function that is not instrumented.
    CallTarget = 0,
    /// The values are from [`size_class`].
    Size = 1,
}

impl SiteKind {
    pub const ALL: [Self; 2] = [Self::CallTarget, Self::Size];

    pub fn noun(self) -> &'static str {
        match self {
            Self::CallTarget => "call target",
            Self::Size => "size",
        }
    }
}

/// A verdict in place of counts, which `llvm-profdata` writes when it supplements a profile with samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pseudo {
    Hot,
    Warm,
}

impl Record {
    pub fn pseudo(&self) -> Option<Pseudo> {
        match self.counters[0] {
            ..=MAX_COUNT => None,
            u64::MAX => Some(Pseudo::Hot),
            _ => Some(Pseudo::Warm),
        }
    }

    /// Like `llvm-profdata`, ignores what does not have the shape of this record.
    pub(super) fn absorb(&mut self, other: Self) {
        if self.counters.len() != other.counters.len() || self.pseudo().is_some() != other.pseudo().is_some()
        {
            return;
        }
        if self.pseudo().is_some() {
            self.counters[0] = self.counters[0].max(other.counters[0]);
            return;
        }
        for (sum, count) in self.counters.iter_mut().zip(other.counters) {
            *sum = sum.saturating_add(count).min(MAX_COUNT);
        }
        let kinds =
            self.sites.iter_mut().zip(other.sites).filter(|(ours, theirs)| ours.len() == theirs.len());
        for (histogram, more) in kinds.flat_map(|(ours, theirs)| ours.iter_mut().zip(theirs)) {
            histogram.extend(more);
            histogram.sort_unstable();
            histogram.dedup_by(|later, first| {
                let is_same = later.0 == first.0;
                first.1 = first.1.saturating_add(if is_same { later.1 } else { 0 });
                is_same
            });
        }
        self.rank_values();
    }

    pub(super) fn rank_values(&mut self) {
        for histogram in self.sites.iter_mut().flatten() {
            histogram.sort_by_key(|&(_, count)| Reverse(count));
            histogram.truncate(MAX_VALUES);
        }
    }
}

/// What LLVM's runtime records for a size: itself up to 8 and at a power of two, else the start of its range.
pub fn size_class(size: u64) -> u64 {
    match size {
        513.. => 513,
        9.. if !size.is_power_of_two() => (1 << size.ilog2()) + 1,
        _ => size,
    }
}
