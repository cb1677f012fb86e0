//! The range of an operation's result, from those of its operands. Results that are poison are left out.

use num_bigint::BigInt;

use super::{ConstantRange, Preference};
use crate::analysis::value::{Arithmetic, Int};
use crate::ir::{Flag, Opcode};

impl ConstantRange {
    /// Of `flags`, `nuw` and `nsw` count.
    pub fn binary(self, opcode: Opcode, flags: Flag, other: Self) -> Self {
        match opcode {
            _ if self.is_empty || other.is_empty => Self::empty(self.bits()),
            Opcode::Add => self.without_wrapping(Arithmetic::Add, flags, other),
            Opcode::Sub => self.without_wrapping(Arithmetic::Sub, flags, other),
            Opcode::Mul => self.without_wrapping(Arithmetic::Mul, flags, other),
            Opcode::UDiv => self.udiv(other),
            Opcode::SDiv => self.sdiv(other),
            Opcode::URem => self.urem(other),
            Opcode::SRem => self.srem(other),
            Opcode::Shl => self.shl(flags, other),
            Opcode::LShr | Opcode::AShr => self.shr(other, opcode == Opcode::AShr),
            Opcode::And => self.and(other),
            Opcode::Or => self.or(other),
            Opcode::Xor => self.xor(other),
            _ => Self::full(self.bits()),
        }
    }

    /// The result has the width `bits`.
    pub fn cast(self, opcode: Opcode, bits: u32) -> Self {
        match opcode {
            Opcode::Trunc | Opcode::ZExt => self.resize(bits, false),
            Opcode::SExt => self.resize(bits, true),
            Opcode::BitCast if bits == self.bits() => self,
            _ => Self::full(bits),
        }
    }

    /// Truncates or extends it.
    pub fn resize(self, bits: u32, is_signed: bool) -> Self {
        let [least, most] = self.bounds(is_signed);
        match is_signed {
            _ if self.is_empty => Self::empty(bits),
            _ if self.span().unsigned() > Int::all_ones(bits).unsigned() => Self::full(bits),
            _ if bits <= self.bits() => Self::between(self.first.zext(bits), self.last.zext(bits)),
            true => Self::between(least.sext(bits), most.sext(bits)),
            false => Self::between(least.zext(bits), most.zext(bits)),
        }
    }

    /// Whether all members can be truncated to `bits` and extended again.
    pub fn fits(self, bits: u32, is_signed: bool) -> bool {
        Self::full(bits).resize(self.bits(), is_signed).includes(self)
    }

    /// What `trunc nuw` gives: the members that fit.
    pub fn truncate_unsigned(self, bits: u32) -> Self {
        let top = Int::low_ones(bits, self.bits());
        let fitting = self.runs().filter(|&[least, _]| least <= top);
        let cut = fitting.map(|[least, most]| Self::between(least.zext(bits), most.min(top).zext(bits)));
        cut.fold(Self::empty(bits), Self::union)
    }

    /// Whether `add`, `sub`, `mul` or `shl` keeps its promise of `nsw`, or else of `nuw`, for all members.
    pub fn never_wraps(self, opcode: Opcode, other: Self, is_signed: bool) -> bool {
        let arithmetic = match opcode {
            _ if self.is_empty => return true,
            Opcode::Add => Arithmetic::Add,
            Opcode::Sub => Arithmetic::Sub,
            Opcode::Mul => Arithmetic::Mul,
            _ => return opcode == Opcode::Shl && self.loses_no_bits(other, is_signed),
        };
        let mut corners = self.corners(other, is_signed).into_iter();
        corners.all(|(left, right)| arithmetic.checked(left, right, is_signed).is_some())
    }

    /// A sum, a difference and a product are at their extremes at one of these.
    fn corners(self, other: Self, is_signed: bool) -> [(Int, Int); 4] {
        let [[least, most], [low, high]] = [self, other].map(|range| range.bounds(is_signed));
        [(least, low), (least, high), (most, low), (most, high)]
    }

    pub(super) fn saturating(self, arithmetic: Arithmetic, other: Self, is_signed: bool) -> Self {
        let corners = self.corners(other, is_signed);
        let mut results = corners.map(|(left, right)| arithmetic.saturating(left, right, is_signed));
        results.sort_by(|one, other| one.order(*other, is_signed));
        Self::between(results[0], results[3])
    }

    pub(super) fn wrapping(self, arithmetic: Arithmetic, other: Self) -> Self {
        match arithmetic {
            Arithmetic::Mul => self.multiply(other),
            _ if Arithmetic::Add.checked(self.span(), other.span(), false).is_none() => {
                Self::full(self.bits())
            }
            Arithmetic::Add => Self::between(self.first + other.first, self.last + other.last),
            Arithmetic::Sub => Self::between(self.first - other.last, self.last - other.first),
        }
    }

    /// A result that does not wrap is the same as the saturated one.
    fn without_wrapping(self, arithmetic: Arithmetic, flags: Flag, other: Self) -> Self {
        let bits = self.bits();
        let mut result = self.wrapping(arithmetic, other);
        for (promise, is_signed) in [(Flag::NSW, true), (Flag::NUW, false)] {
            if flags.contains(promise) {
                result = result.intersect(self.saturating(arithmetic, other, is_signed));
            }
        }
        match arithmetic {
            Arithmetic::Sub
                if flags.contains(Flag::NUW) && self.bounds(false)[1] < other.bounds(false)[0] =>
            {
                Self::empty(bits)
            }
            // Twice a negative number wraps as an unsigned one.
            Arithmetic::Mul
                if flags.contains(Flag::NUW | Flag::NSW)
                    && (self.signed_bounds()[0] > 1 || other.signed_bounds()[0] > 1) =>
            {
                result.intersect(Self::between(Int::zero(bits), Int::signed_max(bits)))
            }
            _ => result,
        }
    }

    fn multiply(self, other: Self) -> Self {
        for (factor, range) in [(self, other), (other, self)] {
            match factor.only() {
                Some(one) if one.unsigned() == 1 => return range,
                Some(minus_one) if minus_one.is_all_ones() => {
                    return Self::between(-range.last, -range.first);
                }
                _ => {}
            }
        }
        let unsigned = self.products(other, false);
        if unsigned.is_all_non_negative() {
            return unsigned;
        }
        Preference::Smallest.choose(unsigned, self.products(other, true))
    }

    /// From the least true product to the greatest, wound around the circle.
    fn products(self, other: Self, is_signed: bool) -> Self {
        let exact = |int: Int| if is_signed { BigInt::from(int.signed()) } else { int.unsigned().into() };
        let mut products =
            self.corners(other, is_signed).map(|(left, right)| (exact(left) * exact(right), left * right));
        products.sort();
        let [(least, first), .., (most, last)] = products;
        let goes_round = (most - least).bits() > self.bits().into();
        if goes_round { Self::full(self.bits()) } else { Self::between(first, last) }
    }

    fn udiv(self, divisor: Self) -> Self {
        let [least, most] = self.bounds(false);
        let divisors = divisor.runs().filter(|[_, most]| !most.is_zero());
        let smallest = divisors.map(|[least, _]| least.max(least.with(1))).min();
        match (least.udiv(divisor.bounds(false)[1]), smallest.and_then(|smallest| most.udiv(smallest))) {
            (Some(first), Some(last)) => Self::between(first, last),
            _ => Self::empty(self.bits()),
        }
    }

    /// The least and the greatest of its positive members, and of its negative ones.
    fn by_sign(self) -> [Option<[i128; 2]>; 2] {
        let bits = self.bits();
        let negative = Self::between(Int::signed_min(bits), Int::all_ones(bits));
        let positive = negative.union(Self::single(0, bits)).inverse();
        [positive, negative].map(|side| {
            Some(self.intersect(side)).filter(|part| !part.is_empty).map(|part| part.signed_bounds())
        })
    }

    fn sdiv(self, divisor: Self) -> Self {
        let bits = self.bits();
        let lowest = Int::signed_min(bits).signed();
        let quotients = |dividends: Option<[i128; 2]>, divisors: Option<[i128; 2]>| {
            let (Some([least, most]), Some([low, high])) = (dividends, divisors) else {
                return Self::empty(bits);
            };
            let mut pairs = vec![(least, low), (least, high), (most, low), (most, high)];
            // The most negative number has no opposite, so its neighbours are the extremes.
            if (least, high) == (lowest, -1) {
                pairs.retain(|&pair| pair != (lowest, -1));
                let next_divisor = if divisor.first.is_all_ones() { divisor.last.signed() } else { -2 };
                let next_dividend = if self.last.is_signed_min() { self.first.signed() } else { lowest + 1 };
                pairs.extend((low < -1).then_some((lowest, next_divisor)));
                pairs.extend((most > lowest).then_some((next_dividend, -1)));
            }
            let results = pairs.into_iter().filter_map(|(left, right)| left.checked_div(right));
            match (results.clone().min(), results.max()) {
                (Some(first), Some(last)) => Self::inclusive(first, last, bits),
                _ => Self::empty(bits),
            }
        };
        let ([plus, minus], [by_plus, by_minus]) = (self.by_sign(), divisor.by_sign());
        let positive = quotients(plus, by_plus).union(quotients(minus, by_minus));
        let negative = quotients(plus, by_minus).union(quotients(minus, by_plus));
        let result = negative.union_preferring(positive, Preference::Signed);
        let gives_zero = self.contains(0) && by_plus.or(by_minus).is_some();
        if gives_zero { result.union(Self::single(0, bits)) } else { result }
    }

    fn urem(self, divisor: Self) -> Self {
        let [low, high] = divisor.bounds(false);
        let most = self.bounds(false)[1];
        match (self.only(), divisor.only()) {
            _ if high.is_zero() => Self::empty(self.bits()),
            (Some(_), Some(_)) => {
                Self::single((most.unsigned() % high.unsigned()).cast_signed(), self.bits())
            }
            _ if most < low => self,
            _ => Self::between(most.with(0), most.min(high.previous())),
        }
    }

    /// A remainder has the sign of its dividend, and is nearer to zero than its divisor.
    fn srem(self, divisor: Self) -> Self {
        let bits = self.bits();
        let [low, high] = divisor.abs(false).bounds(false);
        let [least, most] = self.signed_bounds();
        let limit = high.previous().signed();
        let is_own_remainder = least.unsigned_abs().max(most.unsigned_abs()) < low.unsigned().max(1);
        match (self.single_element(), divisor.single_element()) {
            _ if high.is_zero() => Self::empty(bits),
            (Some(dividend), Some(divisor)) => Self::single(dividend.wrapping_rem(divisor), bits),
            _ if is_own_remainder && (least >= 0 || most < 0) => self,
            // As in LLVM, a divisor of 1 or -1 doesn't bound a negative dividend.
            _ if limit == 0 => Self::inclusive(least.min(0), 0, bits),
            _ => Self::inclusive(least.clamp(-limit, 0), most.clamp(0, limit), bits),
        }
    }
}
