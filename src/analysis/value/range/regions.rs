//! Ranges and comparisons: the numbers that pass an `icmp`, and the `icmp` that a range's members pass.

use super::ConstantRange;
use crate::analysis::value::Int;
use crate::ir::{Opcode, Predicate};

impl ConstantRange {
    /// The `x` for which `x predicate y` holds for some member `y` of `other`.
    pub fn allowed_by(predicate: Predicate, other: Self) -> Self {
        use Predicate::*;
        let bits = other.bits();
        let [lowest, highest] = Self::full(bits).bounds(predicate.is_signed());
        let [least, most] = other.bounds(predicate.is_signed());
        match predicate {
            _ if other.is_empty => other,
            Eq => other,
            Ne if other.only().is_some() => other.inverse(),
            Ule | Sle => Self::between(lowest, most),
            Uge | Sge => Self::between(least, highest),
            Ult | Slt => Self::between(most, highest).inverse(),
            Ugt | Sgt => Self::between(lowest, least).inverse(),
            _ => Self::full(bits),
        }
    }

    /// The `x` for which `x predicate y` holds for every member `y` of `other`.
    pub fn satisfying(predicate: Predicate, other: Self) -> Self {
        Self::allowed_by(predicate.inverse(Opcode::ICmp), other).inverse()
    }

    /// Just the `x` for which `x predicate value` holds.
    pub fn exactly(predicate: Predicate, value: i128, bits: u32) -> Self {
        Self::allowed_by(predicate, Self::single(value, bits))
    }

    /// Includes the `x` for which `x & mask != value`.
    pub fn masked_not_equal(mask: i128, value: i128, bits: u32) -> Self {
        let [mask, value] = [mask, value].map(|number| Int::new(number, bits));
        if !value.is_subset_of(mask) {
            return Self::full(bits);
        }
        Self::between(value, value + Int::low_ones(mask.trailing_zeros(), bits)).inverse()
    }

    /// `(predicate, bound, offset)`, such that just the members pass `x + offset predicate bound`.
    pub fn equivalent_compare(self) -> (Predicate, i128, i128) {
        use Predicate::*;
        let end = self.last.next();
        let (predicate, bound) = match (self.only(), self.inverse().only()) {
            _ if self.is_empty => (Ult, self.first),
            _ if self.is_full() => (Uge, self.first),
            (Some(only), _) => (Eq, only),
            (_, Some(missing)) => (Ne, missing),
            _ if self.first.is_signed_min() => (Slt, end),
            _ if self.first.is_zero() => (Ult, end),
            _ if end.is_signed_min() => (Sge, self.first),
            _ if end.is_zero() => (Uge, self.first),
            _ => return (Ult, (end - self.first).signed(), (-self.first).signed()),
        };
        (predicate, bound.signed(), 0)
    }

    /// Whether the `icmp` is true for every member of both.
    pub fn always(self, predicate: Predicate, other: Self) -> bool {
        Self::satisfying(predicate, other).includes(self)
    }

    /// The answer of an `icmp`, if it is the same for every member of both.
    pub fn compare(self, predicate: Predicate, other: Self) -> Option<bool> {
        if self.always(predicate, other) {
            return Some(true);
        }
        self.always(predicate.inverse(Opcode::ICmp), other).then_some(false)
    }
}
