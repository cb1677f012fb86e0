//! The ranges of the intrinsics that LLVM follows: extremes, magnitudes, saturation and counts of bits.

use super::{ConstantRange, Preference};
use crate::analysis::value::{Arithmetic, Int};
use crate::ir::is_overload;

const FOLLOWED: [&str; 12] = [
    "umin", "umax", "smin", "smax", "uadd.sat", "usub.sat", "sadd.sat", "ssub.sat", "abs", "ctlz", "cttz",
    "ctpop",
];

impl ConstantRange {
    /// `name` is without `llvm.`, and may have its types.
    pub fn follows_intrinsic(name: &str) -> bool {
        FOLLOWED.iter().any(|base| is_overload(name, base))
    }

    /// `arguments` has the range of each, flags too.
    pub fn intrinsic(name: &str, arguments: &[Self]) -> Option<Self> {
        let base = *FOLLOWED.iter().find(|base| is_overload(name, base))?;
        let (&first, &last) = (arguments.first()?, arguments.last()?);
        let is_signed = base.starts_with('s');
        let is_flagged = !last.contains(0);
        Some(match base {
            _ if first.is_empty || last.is_empty => Self::empty(first.bits()),
            "umin" | "smin" => first.min(last, is_signed),
            "umax" | "smax" => first.max(last, is_signed),
            "uadd.sat" | "sadd.sat" => first.saturating(Arithmetic::Add, last, is_signed),
            "usub.sat" | "ssub.sat" => first.saturating(Arithmetic::Sub, last, is_signed),
            "abs" => first.abs(is_flagged),
            "ctlz" => first.counts(is_flagged, |least, most| [most.leading_zeros(), least.leading_zeros()]),
            "cttz" => first.counts(is_flagged, trailing_zeros),
            _ => first.counts(false, population),
        })
    }

    pub fn min(self, other: Self, is_signed: bool) -> Self {
        self.extreme(other, is_signed, false)
    }

    pub fn max(self, other: Self, is_signed: bool) -> Self {
        self.extreme(other, is_signed, true)
    }

    fn extreme(self, other: Self, is_signed: bool, is_max: bool) -> Self {
        if self.is_empty || other.is_empty {
            return Self::empty(self.bits());
        }
        let pick =
            |one: Int, other: Int| if one.order(other, is_signed).is_gt() == is_max { one } else { other };
        let [[least, most], [low, high]] = [self, other].map(|range| range.bounds(is_signed));
        // The result is one of the operands, which may have a gap.
        let preference = Preference::of_sign(is_signed);
        Self::between(pick(least, low), pick(most, high))
            .intersect_preferring(self.union_preferring(other, preference), preference)
    }

    /// `lowest_is_poison` leaves out the most negative number, which has no opposite.
    pub fn abs(self, lowest_is_poison: bool) -> Self {
        let bits = self.bits();
        let lowest = Int::signed_min(bits);
        if self.is_empty || (lowest_is_poison && self.only() == Some(lowest)) {
            return Self::empty(bits);
        }
        let ends = [self.first.abs(), self.last.abs()];
        let first = if self.contains(0) { Int::zero(bits) } else { ends[0].min(ends[1]) };
        let last = match self.has(lowest) {
            true if lowest_is_poison => lowest.previous(),
            true => lowest,
            false => ends[0].max(ends[1]),
        };
        Self::between(first, last)
    }

    /// `of_run` gives the least and the greatest count among the numbers from one bound to the other.
    fn counts(self, zero_is_poison: bool, of_run: fn(Int, Int) -> [u32; 2]) -> Self {
        let bits = self.bits();
        let lowest = Int::new(zero_is_poison.into(), bits);
        let runs = self.runs().filter(|&[_, most]| most >= lowest);
        let counts = runs.map(|[least, most]| of_run(least.max(lowest), most));
        let hull = counts.reduce(|one, other| [one[0].min(other[0]), one[1].max(other[1])]);
        hull.map_or(Self::empty(bits), |[first, last]| Self::inclusive(first.into(), last.into(), bits))
    }
}

/// How many low bits follow the prefix that all numbers of a run share.
fn varying_bits(least: Int, most: Int) -> u32 {
    least.bits() - (least ^ most).leading_zeros()
}

fn trailing_zeros(least: Int, most: Int) -> [u32; 2] {
    match varying_bits(least, most) {
        0 => [least.trailing_zeros(); 2],
        varying => [0, least.trailing_zeros().max(varying - 1)],
    }
}

fn population(least: Int, most: Int) -> [u32; 2] {
    let varying = varying_bits(least, most);
    let shared = (least >> varying).count_ones();
    [
        shared + u32::from(least.trailing_zeros() < varying),
        shared + varying - u32::from(most.trailing_ones() < varying),
    ]
}
