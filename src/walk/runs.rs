//! How often code runs, as the tables of hot spots and of findings give it.

use std::cmp::Ordering;
use std::fmt;

use serde::{Serialize, Serializer};

use crate::view::{short_count, short_frequency};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Runs {
    #[serde(serialize_with = "as_number")]
    #[cfg_attr(feature = "web", tsify(type = "number"))]
    Counted(u64),
    /// For each call of a function that has no entry count.
    Estimated(f64),
}

/// JavaScript has no larger whole numbers than 2⁵³, and a made-up profile may.
fn as_number<S: Serializer>(&count: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    if count >> f64::MANTISSA_DIGITS == 0 {
        serializer.serialize_u64(count)
    } else {
        serializer.serialize_f64(count as f64)
    }
}

impl Runs {
    pub fn new(runs: f64, is_counted: bool) -> Self {
        if is_counted { Self::Counted(runs.round() as u64) } else { Self::Estimated(runs.min(f64::MAX)) }
    }

    pub fn is_estimated(self) -> bool {
        matches!(self, Self::Estimated(_))
    }

    pub fn to_f64(self) -> f64 {
        match self {
            Self::Counted(count) => count as f64,
            Self::Estimated(frequency) => frequency,
        }
    }

    /// Any count ranks above any estimate, since the two have different units.
    pub fn hottest_first(self, other: Self) -> Ordering {
        self.is_estimated().cmp(&other.is_estimated()).then(other.to_f64().total_cmp(&self.to_f64()))
    }
}

impl fmt::Display for Runs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Counted(count) => f.write_str(&short_count(count)),
            Self::Estimated(frequency) => write!(f, "×{}", short_frequency(frequency.log2())),
        }
    }
}
