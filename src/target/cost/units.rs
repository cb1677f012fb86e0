//! A cost, and what it measures.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul};

/// LLVM's `TargetCostKind`, in the order of the columns of our tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CostKind {
    /// Cycles between two independent starts, or "reciprocal throughput". The vectorisers ask for it.
    Throughput,
    /// Cycles until the result is ready.
    Latency,
    /// Instructions. Passes ask for it when they copy code, or under `minsize`.
    CodeSize,
    /// Roughly micro-operations. Passes ask for it when they speculate.
    SizeAndLatency,
}

/// In units of one simple instruction. Arithmetic saturates, at `INVALID`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost(pub u64);

impl Cost {
    pub const FREE: Self = Self(0);
    pub const BASIC: Self = Self(1);
    /// About a division.
    pub const EXPENSIVE: Self = Self(4);
    /// The target cannot do it. This is above every budget.
    pub const INVALID: Self = Self(u64::MAX);

    pub(super) fn free_if(is_free: bool) -> Self {
        if is_free { Self::FREE } else { Self::BASIC }
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<u64> for Cost {
    type Output = Self;

    fn mul(self, times: u64) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::FREE, Add::add)
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::INVALID { out.write_str("Invalid") } else { self.0.fmt(out) }
    }
}
