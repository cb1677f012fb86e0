//! How often a block or an edge ran, and how that is known.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// From the entry count and the probabilities.
    Scaled(u64, Evidence),
    /// From a profile's counters.
    Recovered(u64, Evidence),
    /// Counts are being recovered, and this one is still to come.
    Unknown,
}

impl Count {
    pub fn recovered(self) -> Option<u64> {
        if let Self::Recovered(count, _) = self { Some(count) } else { None }
    }

    pub fn known(self) -> Option<(u64, Evidence)> {
        match self {
            Self::Scaled(count, evidence) | Self::Recovered(count, evidence) => Some((count, evidence)),
            Self::Unknown => None,
        }
    }
}

/// Where a count comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    Measured,
    /// From measured counts, by flow equations or through `!prof` weights.
    Derived,
    /// A heuristic or the user had a part in it.
    Guessed,
}
