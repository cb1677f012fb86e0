//! The known bits of an operation's result, from those of its operands. A result that is always poison counts
//! as zero.

use super::KnownBits;
use crate::analysis::value::{Arithmetic, Int};
use crate::ir::{Flag, Opcode};

impl KnownBits {
    pub fn binary(self, opcode: Opcode, flags: Flag, other: Self) -> Self {
        let result = match opcode {
            Opcode::And => self & other,
            Opcode::Or => self | other,
            Opcode::Xor => self ^ other,
            Opcode::Add => self.sum(other, false).both(self.unwrapped(Arithmetic::Add, flags, other)),
            Opcode::Sub => self.sum(!other, true).both(self.unwrapped(Arithmetic::Sub, flags, other)),
            Opcode::Mul => self.product(flags, other),
            Opcode::UDiv | Opcode::SDiv => self.quotient(opcode == Opcode::SDiv, flags, other),
            Opcode::URem | Opcode::SRem => self.remainder(opcode == Opcode::SRem, other),
            _ if opcode.is_shift() => self.shift(opcode, flags, other, 0),
            _ => Self::unknown(self.bits()),
        };
        if result.has_conflict() { Self::of(Int::zero(self.bits())) } else { result }
    }

    pub fn low_zeros(count: u32, bits: u32) -> Self {
        Self::of_masked(Int::zero(bits), Int::low_ones(count, bits))
    }

    /// What all numbers from `min` upwards have in common.
    pub fn at_least(min: Int) -> Self {
        !Self::up_to(!min)
    }

    /// A carry is known if it is the same in the least sum and in the greatest.
    fn sum(self, other: Self, carries_in: bool) -> Self {
        let add = |left: Int, right: Int| left + right + left.with(carries_in.into());
        let carries = |left: Int, right: Int| add(left, right) ^ left ^ right;
        let settled = !(carries(self.ones, other.ones) ^ carries(self.max(), other.max()));
        Self::of_masked(add(self.ones, other.ones), self.mask() & other.mask() & settled)
    }

    /// The leading bits that follow from a promise not to wrap.
    fn unwrapped(self, arithmetic: Arithmetic, flags: Flag, other: Self) -> Self {
        let extremes = |is_signed| {
            let [[least, most], [low, high]] = [self, other].map(|known| known.bounds(is_signed));
            let pairs = if arithmetic == Arithmetic::Add {
                [(least, low), (most, high)]
            } else {
                [(least, high), (most, low)]
            };
            pairs.map(|(left, right)| arithmetic.saturating(left, right, is_signed))
        };
        let mut known = Self::unknown(self.bits());
        if flags.contains(Flag::NUW) {
            let [least, most] = extremes(false);
            known = if arithmetic == Arithmetic::Add { Self::at_least(least) } else { Self::up_to(most) };
        }
        if flags.contains(Flag::NSW) {
            let [least, most] = extremes(true);
            if least.is_negative() == most.is_negative() {
                known = known.both(Self::of_masked(least, Int::signed_min(self.bits())));
            }
        }
        known
    }

    fn product(self, flags: Flag, other: Self) -> Self {
        let bits = self.bits();
        let high =
            Arithmetic::Mul.checked(self.max(), other.max(), false).map_or(Self::unknown(bits), Self::up_to);
        // Each factor's known low bits count further by the trailing zeros of the other.
        let reach = |one: Self, other: Self| one.mask().trailing_ones() + other.zeros.trailing_ones();
        let low = Int::low_ones(reach(self, other).min(reach(other, self)), bits);
        let known = high.both(Self::of_masked(self.ones * other.ones, low));

        let sign = |factor: Self| factor.mask().is_negative().then_some(factor.is_negative());
        let exceeds_one = |factor: Self| factor.bounds(true)[0].signed() > 1;
        match sign(self).zip(sign(other)) {
            _ if !flags.contains(Flag::NSW) => known,
            Some((one, other)) if one == other => known.with_sign(false),
            _ if flags.contains(Flag::NUW) && (exceeds_one(self) || exceeds_one(other)) => {
                known.with_sign(false)
            }
            Some(_) if self.is_non_zero() && other.is_non_zero() => known.with_sign(true),
            _ => known,
        }
    }

    fn quotient(self, is_signed: bool, flags: Flag, divisor: Self) -> Self {
        let bits = self.bits();
        let high = match (self.is_non_negative(), divisor.is_non_negative()) {
            (left, right) if !is_signed || (left && right) => {
                Self::up_to(self.max().udiv(divisor.ones).unwrap_or(self.max()))
            }
            _ if self.is_negative() && divisor.is_negative() => Self::unknown(bits).with_sign(false),
            _ => Self::unknown(bits),
        };
        if !flags.contains(Flag::EXACT) {
            return high;
        }
        let zeros = self.zeros.trailing_ones().saturating_sub(divisor.ones.trailing_zeros());
        let odd = Self::of_masked(self.ones, self.ones & self.ones.with(1));
        high.both(Self::low_zeros(zeros, bits)).both(odd)
    }

    fn remainder(self, is_signed: bool, divisor: Self) -> Self {
        let bits = self.bits();
        // Multiples of the divisor leave the bits below its lowest one alone.
        let kept = Int::low_ones(divisor.zeros.trailing_ones(), bits);
        let low = self.map(|known| known & kept);
        let is_power = divisor.constant().is_some_and(Int::is_power_of_two);
        let leading = |count| Int::high_ones(count, bits);
        let zeros = if is_signed { divisor.sign_bits() } else { divisor.zeros.leading_ones() };
        match (!is_signed || self.is_non_negative(), self.is_negative() && low.is_non_zero()) {
            (is_plain, _) if is_power && (is_plain || low.zeros == kept) => {
                Self { zeros: low.zeros | !kept, ..low }
            }
            (true, _) => Self { zeros: low.zeros | leading(zeros.max(self.zeros.leading_ones())), ..low },
            (_, true) if is_power => Self { ones: low.ones | !kept, ..low },
            (_, true) => Self { ones: low.ones | leading(zeros.max(self.ones.leading_ones())), ..low },
            _ => low,
        }
    }

    /// What is common to the shifts by each amount, of `shortest` or more, that `by` admits.
    pub fn shift(self, opcode: Opcode, flags: Flag, by: Self, shortest: u32) -> Self {
        let bits = self.bits();
        let shortest = by.ones.amount().max(shortest);
        let longest = if self.is_unknown() { shortest } else { by.max().amount() };
        let amounts = (shortest..=longest.min(bits - 1))
            .filter(|&amount| self.is_unknown() || by.admits(amount.into()));
        let results = amounts.filter_map(|amount| self.shift_by(opcode, flags, amount));
        results.reduce(Self::either).unwrap_or(Self::of(Int::zero(bits)))
    }

    /// Nothing if it breaks a promise.
    fn shift_by(self, opcode: Opcode, flags: Flag, amount: u32) -> Option<Self> {
        let bits = self.bits();
        if opcode != Opcode::Shl {
            let shifted = match opcode {
                Opcode::AShr => self.map(|known| known.ashr(amount)),
                _ => Self { zeros: !(self.max() >> amount), ones: self.ones >> amount },
            };
            return (!flags.contains(Flag::EXACT) || self.ones.trailing_zeros() >= amount).then_some(shifted);
        }
        let mut operand = self;
        if flags.contains(Flag::NUW) {
            operand.zeros = operand.zeros | Int::high_ones(amount, bits);
        }
        if flags.contains(Flag::NSW) {
            // The bits that leave and the new sign are all alike.
            let alike = Int::high_ones(amount + 1, bits);
            operand = operand.map(|known| if (known & alike).is_zero() { known } else { known | alike });
        }
        let shifted = operand.map(|known| known << amount).both(Self::low_zeros(amount, bits));
        (!operand.has_conflict()).then_some(shifted)
    }

    /// `umax`, `umin`, `smax` or `smin`.
    pub fn extreme(self, other: Self, is_signed: bool, is_max: bool) -> Self {
        // Flipping these bits turns each of the four into `umax`.
        let bits = self.bits();
        let sign = if is_signed { Int::signed_min(bits) } else { Int::zero(bits) };
        let flip = Self::of(if is_max { sign } else { !sign });
        let [one, other] = [self ^ flip, other ^ flip];
        let if_winning = |known: Self, floor: Int| {
            let forced = Int::high_ones((known.zeros | floor).leading_ones(), bits);
            Self { ones: known.ones | (floor & forced), ..known }
        };
        flip ^ match (one.ones >= other.max(), other.ones >= one.max()) {
            (true, _) => one,
            (_, true) => other,
            _ => if_winning(one, other.ones).either(if_winning(other, one.ones)),
        }
    }

    pub fn abs(self, lowest_is_poison: bool) -> Self {
        let bits = self.bits();
        let negated = Self::of(Int::zero(bits)).binary(Opcode::Sub, Flag::empty(), self);
        let known = match (self.is_non_negative(), self.is_negative()) {
            (true, _) => self,
            (_, true) => negated,
            _ => self.either(negated),
        };
        let has_opposite = lowest_is_poison || !(self.ones << 1).is_zero();
        if has_opposite { known.with_sign(false) } else { known }
    }
}
