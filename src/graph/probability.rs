//! A probability as LLVM keeps it: a whole number of 2^-31.

use std::fmt;
use std::iter::Sum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Probability(pub u32);

impl Probability {
    pub const ONE: Self = Self(1 << 31);

    /// Rounded to the nearest. `part` is at most `whole`, which fits 32 bits.
    pub fn ratio(part: u64, whole: u64) -> Self {
        Self((((part << 31) + whole / 2) / whole) as u32)
    }

    /// This share of `amount`, rounded down.
    pub fn of(self, amount: u64) -> u64 {
        ((u128::from(amount) * u128::from(self.0)) >> 31) as u64
    }

    /// This share of `amount`, rounded to the nearest.
    pub fn of_rounded(self, amount: u64) -> u64 {
        ((u128::from(amount) * u128::from(self.0) + (1 << 30)) >> 31) as u64
    }

    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / f64::from(Self::ONE.0)
    }

    /// With two decimals, rounded as LLVM prints it.
    pub fn percent(self) -> String {
        let hundredths = (self.to_f64() * 100.0 * 100.0).round_ties_even() as u32;
        format!("{}.{:02}%", hundredths / 100, hundredths % 100)
    }
}

/// Stops at one.
impl Sum for Probability {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self(0), |sum, part| Self(sum.0.saturating_add(part.0)).min(Self::ONE))
    }
}

impl fmt::Display for Probability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#010x} / {:#010x} = {}", self.0, Self::ONE.0, self.percent())
    }
}
