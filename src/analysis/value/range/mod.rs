//! The numbers that an integer may be, as one run of them that may wrap around: LLVM's `ConstantRange`.
//!
//! Think of the numbers of a width as a circle, and of a range as an arc of it. Numbers cross the interface
//! as `i128`, sign-extended as a `Constant` holds them.

mod arithmetic;
mod bitwise;
mod intrinsics;
mod regions;
#[cfg(test)]
mod tests;

use std::fmt;

use super::{Int, KnownBits};
use crate::ir::{Node, lexer};

/// The width is from 1 to 128 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConstantRange {
    /// Both are members. The full range and the empty one go from zero to all ones.
    first: Int,
    last: Int,
    is_empty: bool,
}

/// Which of two arcs stands for a set that is no arc.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Preference {
    Smallest,
    /// One that does not pass from all ones to zero.
    Unsigned,
    /// One that does not pass from the greatest signed number to the least.
    Signed,
}

impl Preference {
    pub fn of_sign(is_signed: bool) -> Self {
        if is_signed { Self::Signed } else { Self::Unsigned }
    }

    /// The second wins a tie.
    fn choose(self, one: ConstantRange, other: ConstantRange) -> ConstantRange {
        let rank = |range: ConstantRange| {
            (self != Self::Smallest && range.wraps(self == Self::Signed), range.span())
        };
        if rank(one) < rank(other) { one } else { other }
    }
}

impl ConstantRange {
    pub fn full(bits: u32) -> Self {
        Self { first: Int::zero(bits), last: Int::all_ones(bits), is_empty: false }
    }

    pub fn empty(bits: u32) -> Self {
        Self { is_empty: true, ..Self::full(bits) }
    }

    pub fn single(value: i128, bits: u32) -> Self {
        Self::inclusive(value, value, bits)
    }

    /// As IR writes a range: `end` is the first number that is left out. Equal bounds give the full range.
    pub fn half_open(first: i128, end: i128, bits: u32) -> Self {
        Self::inclusive(first, end.wrapping_sub(1), bits)
    }

    pub fn inclusive(first: i128, last: i128, bits: u32) -> Self {
        Self::between(Int::new(first, bits), Int::new(last, bits))
    }

    /// From `first` upwards to `last`, both included.
    pub fn between(first: Int, last: Int) -> Self {
        if last.next() == first { Self::full(first.bits()) } else { Self { first, last, is_empty: false } }
    }

    pub fn of_known_bits(known: KnownBits, is_signed: bool) -> Self {
        let [least, most] = known.bounds(is_signed);
        if known.has_conflict() { Self::empty(least.bits()) } else { Self::between(least, most) }
    }

    /// Those of a `!range` node.
    pub fn listed_in(node: &Node, bits: u32) -> impl Iterator<Item = Self> {
        node.operands.chunks_exact(2).filter_map(move |pair| {
            Some(Self::half_open(pair[0].integer?.cast_signed(), pair[1].integer?.cast_signed(), bits))
        })
    }

    /// From the `i32 0, 8` of a `range` attribute.
    pub fn of_attribute(text: &str, bits: u32) -> Option<Self> {
        let bound = |text: &str| lexer::integer(text.split_whitespace().last()?);
        let (first, end) = text.split_once(',')?;
        Some(Self::half_open(bound(first)?, bound(end)?, bits))
    }

    pub fn bits(self) -> u32 {
        self.first.bits()
    }

    pub fn is_empty(self) -> bool {
        self.is_empty
    }

    pub fn is_full(self) -> bool {
        self == Self::full(self.bits())
    }

    /// The number of its members, or `u128::MAX` if that is too many.
    pub fn size(self) -> u128 {
        if self.is_empty { 0 } else { self.span().unsigned().saturating_add(1) }
    }

    /// One less than the number of its members.
    fn span(self) -> Int {
        self.last - self.first
    }

    pub fn single_element(self) -> Option<i128> {
        self.only().map(Int::signed)
    }

    fn only(self) -> Option<Int> {
        (self.first == self.last).then_some(self.first)
    }

    pub fn contains(self, value: i128) -> bool {
        self.has(self.first.with(value))
    }

    fn has(self, value: Int) -> bool {
        !self.is_empty && value - self.first <= self.span()
    }

    /// Whether every member of `other` is a member of this.
    pub fn includes(self, other: Self) -> bool {
        let [start, end] = [other.first, other.last].map(|bound| bound - self.first);
        other.is_empty || self.is_full() || (!self.is_empty && start <= end && end <= self.span())
    }

    /// Whether it passes from the greatest number to the least.
    pub fn wraps(self, is_signed: bool) -> bool {
        self.first.order(self.last, is_signed).is_gt()
    }

    pub fn is_all_non_negative(self) -> bool {
        self.is_empty || self.signed_bounds()[0] >= 0
    }

    pub fn is_all_negative(self) -> bool {
        self.is_empty || self.signed_bounds()[1] < 0
    }

    /// The least and the greatest member. Those of the empty range are those of the full one.
    pub fn bounds(self, is_signed: bool) -> [Int; 2] {
        let bits = self.bits();
        match (self.wraps(is_signed), is_signed) {
            (false, _) => [self.first, self.last],
            (true, true) => [Int::signed_min(bits), Int::signed_max(bits)],
            (true, false) => [Int::zero(bits), Int::all_ones(bits)],
        }
    }

    pub fn unsigned_bounds(self) -> [u128; 2] {
        self.bounds(false).map(Int::unsigned)
    }

    pub fn signed_bounds(self) -> [i128; 2] {
        self.bounds(true).map(Int::signed)
    }

    /// As IR writes them, signed.
    pub fn half_open_bounds(self) -> [i128; 2] {
        [self.first, self.last.next()].map(Int::signed)
    }

    /// All members share the leading bits that the least and the greatest do.
    pub fn known_bits(self) -> KnownBits {
        let [least, most] = self.bounds(false);
        KnownBits::of_masked(least, Int::high_ones((least ^ most).leading_zeros(), self.bits()))
    }

    /// The numbers that are no members.
    pub fn inverse(self) -> Self {
        match self.is_empty || self.is_full() {
            true => Self { is_empty: !self.is_empty, ..self },
            false => Self::between(self.last.next(), self.first.previous()),
        }
    }

    /// With `amount` added to each member.
    pub fn offset(self, amount: i128) -> Self {
        let amount = self.first.with(amount);
        if self.is_empty { self } else { Self::between(self.first + amount, self.last + amount) }
    }

    /// Whether `other` starts in this, or right after it.
    fn reaches(self, other: Self) -> bool {
        self.has(other.first) || self.last.next() == other.first
    }

    /// Whether the two overlap or touch, so that their union has no other members.
    pub fn adjoins(self, other: Self) -> bool {
        self.reaches(other) || other.reaches(self)
    }

    /// The order in which LLVM breaks ties: one that goes up to all ones comes first.
    fn in_tie_order(self, other: Self) -> [Self; 2] {
        let passes_top = |range: Self| range.first > range.last.next();
        if passes_top(other) && !passes_top(self) { [other, self] } else { [self, other] }
    }

    /// The smallest range that includes both.
    pub fn union(self, other: Self) -> Self {
        self.union_preferring(other, Preference::Smallest)
    }

    pub fn union_preferring(self, other: Self, preference: Preference) -> Self {
        let [one, other] = self.in_tie_order(other);
        let [forwards, backwards] =
            [Self::between(one.first, other.last), Self::between(other.first, one.last)];
        match (one.reaches(other), other.reaches(one)) {
            _ if one.includes(other) => one,
            _ if other.includes(one) => other,
            (true, true) => Self::full(self.bits()),
            (true, false) => forwards,
            (false, true) => backwards,
            (false, false) => preference.choose(forwards, backwards),
        }
    }

    /// The smallest range that includes the common members.
    pub fn intersect(self, other: Self) -> Self {
        self.intersect_preferring(other, Preference::Smallest)
    }

    pub fn intersect_preferring(self, other: Self, preference: Preference) -> Self {
        let [one, other] = self.in_tie_order(other);
        match (one.has(other.first), other.has(one.first)) {
            _ if one.includes(other) => other,
            _ if other.includes(one) => one,
            // They overlap at both ends.
            (true, true) => preference.choose(one, other),
            (true, false) => Self::between(other.first, one.last),
            (false, true) => Self::between(one.first, other.last),
            (false, false) => Self::empty(self.bits()),
        }
    }

    /// The common members, unless they are two arcs.
    pub fn exact_intersection(self, other: Self) -> Option<Self> {
        Some(self.intersect(other)).filter(|&common| self.includes(common) && other.includes(common))
    }

    /// The smallest range that includes the members which `other` lacks.
    pub fn difference(self, other: Self) -> Self {
        self.intersect(other.inverse())
    }

    /// Its one or two runs that do not wrap, as their least and greatest members. The higher comes first.
    fn runs(self) -> impl Iterator<Item = [Int; 2]> {
        let [zero, top] = [Int::zero(self.bits()), Int::all_ones(self.bits())];
        let runs = match self.wraps(false) {
            _ if self.is_empty => [None, None],
            true => [Some([self.first, top]), Some([zero, self.last])],
            false => [Some([self.first, self.last]), None],
        };
        runs.into_iter().flatten()
    }
}

/// Such as `7`, `[0, 255]` or `not 0`. Both bounds are members.
impl fmt::Display for ConstantRange {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.only(), self.inverse().only()) {
            _ if self.is_empty => write!(out, "no value"),
            _ if self.is_full() => write!(out, "any i{}", self.bits()),
            (Some(only), _) if self.bits() == 1 => write!(out, "{}", !only.is_zero()),
            (Some(only), _) => write!(out, "{}", only.signed()),
            (_, Some(missing)) => write!(out, "not {}", missing.signed()),
            _ if !self.wraps(true) => write!(out, "[{}, {}]", self.first.signed(), self.last.signed()),
            _ => write!(out, "not [{}, {}]", self.last.next().signed(), self.first.previous().signed()),
        }
    }
}
