//! The ranges of shifts, `and`, `or` and `xor`. No operand is empty.

use super::{ConstantRange, Preference};
use crate::analysis::value::{Arithmetic, Int};
use crate::ir::Flag;

impl ConstantRange {
    fn complement(self) -> Self {
        Self::between(!self.last, !self.first)
    }

    /// The leading bits of one operand survive as far as the other is sure to have ones, or to agree with it.
    fn least_and(self, other: Self) -> Int {
        let bits = self.bits();
        let [[least, most], [low, high]] = [self, other].map(|range| range.bounds(false));
        if [self, other].iter().any(|range| range.is_full() || range.wraps(false)) {
            return Int::zero(bits);
        }
        let shared = Int::high_ones(((least ^ most) | (low ^ high) | (least ^ low)).leading_zeros(), bits);
        let surviving = |bound: Int, ones: Int| bound & Int::high_ones((ones | shared).leading_ones(), bits);
        surviving(least, low & high).max(surviving(low, least & most))
    }

    pub(super) fn and(self, other: Self) -> Self {
        let most = self.bounds(false)[1].min(other.bounds(false)[1]);
        Self::of_known_bits(self.known_bits() & other.known_bits(), false)
            .intersect(Self::between(self.least_and(other), most))
    }

    pub(super) fn or(self, other: Self) -> Self {
        let least = self.bounds(false)[0].max(other.bounds(false)[0]);
        Self::of_known_bits(self.known_bits() | other.known_bits(), false)
            .intersect(Self::between(least, !self.complement().least_and(other.complement())))
    }

    pub(super) fn xor(self, other: Self) -> Self {
        let pairs = [(self, other), (other, self)];
        if let Some((range, _)) = pairs.iter().find(|(_, mask)| mask.single_element() == Some(-1)) {
            return range.complement();
        }
        let by_bits = Self::of_known_bits(self.known_bits() ^ other.known_bits(), false);
        // Clearing bits that are sure to be set is a subtraction.
        let clears =
            |(part, whole): &(Self, Self)| part.known_bits().max().is_subset_of(whole.known_bits().ones);
        match pairs.into_iter().find(clears) {
            Some((part, whole)) => {
                by_bits.intersect_preferring(whole.wrapping(Arithmetic::Sub, part), Preference::Unsigned)
            }
            None => by_bits,
        }
    }

    /// The least and the greatest shift.
    fn amounts(self) -> [u32; 2] {
        self.bounds(false).map(Int::amount)
    }

    pub(super) fn shr(self, by: Self, is_signed: bool) -> Self {
        let [least, most] = self.bounds(is_signed);
        let [short, long] = by.amounts();
        if !is_signed {
            return Self::between(least >> long, most >> short);
        }
        let first = least.ashr(if least.is_negative() { short } else { long });
        Self::between(first, most.ashr(if most.is_negative() { long } else { short }))
    }

    pub(super) fn shl(self, flags: Flag, by: Self) -> Self {
        let [least, most] = self.bounds(false);
        let unsigned = || Self::shifted_up(least, most, by.amounts(), 0);
        match (flags.contains(Flag::NSW), flags.contains(Flag::NUW)) {
            (false, false) => self.wrapping_shl(by),
            (false, true) => unsigned(),
            (true, false) => self.signed_shl(by),
            (true, true) => self.signed_shl(by).intersect(unsigned()),
        }
    }

    fn wrapping_shl(self, by: Self) -> Self {
        let bits = self.bits();
        let [least, most] = self.bounds(false);
        let [short, long] = by.amounts();
        match by.only() {
            Some(_) if short == bits => Self::empty(bits),
            Some(_) if short <= (least ^ most).leading_zeros() => {
                Self::between(least << short, most << short)
            }
            Some(_) => Self::between(Int::zero(bits), Int::all_ones(bits) << short),
            None if by.unsigned_bounds()[1] > bits.into() => Self::full(bits),
            None if self.is_all_negative() && long <= least.leading_ones() => {
                Self::between(least << long, most << short)
            }
            None if long <= most.leading_zeros() => Self::between(least << short, most << long),
            None => Self::full(bits),
        }
    }

    fn signed_shl(self, by: Self) -> Self {
        let bits = self.bits();
        let [least, most] = self.bounds(true);
        let upwards = |least| Self::shifted_up(least, most, by.amounts(), 1);
        let downwards = |most| Self::shifted_down(least, most, by.amounts());
        match (least.is_negative(), most.is_negative()) {
            (false, _) => upwards(least),
            (_, true) => downwards(most),
            _ => {
                upwards(Int::zero(bits)).union_preferring(downwards(Int::all_ones(bits)), Preference::Signed)
            }
        }
    }

    /// The shifts of the numbers from `least` to `most` that leave `spare` leading zeros.
    fn shifted_up(least: Int, most: Int, [short, long]: [u32; 2], spare: u32) -> Self {
        let bits = least.bits();
        let [room_of_least, room_of_most] = [least, most].map(|bound| bound.leading_zeros() - spare);
        if short > room_of_least || short == bits {
            return Self::empty(bits);
        }
        let mut last = if short <= room_of_most { most << long.min(room_of_most) } else { least << short };
        // A smaller number may be shifted further, and fill all bits that are left.
        let further = short.max(room_of_most + 1);
        if further <= long.min(room_of_least) {
            last = last.max(Int::all_ones(bits) >> spare >> further << further);
        }
        Self::between(least << short, last)
    }

    /// The shifts of the negative numbers from `least` to `most` that stay negative.
    fn shifted_down(least: Int, most: Int, [short, long]: [u32; 2]) -> Self {
        let [room_of_least, room_of_most] = [least, most].map(|bound| bound.leading_ones() - 1);
        if short > room_of_most {
            return Self::empty(least.bits());
        }
        let goes_further = short.max(room_of_least + 1) <= long.min(room_of_most);
        let first =
            if goes_further { Int::signed_min(least.bits()) } else { least << long.min(room_of_least) };
        Self::between(first, most << short)
    }

    /// Whether no member of `by` that is a valid amount shifts out a bit that counts.
    pub(super) fn loses_no_bits(self, by: Self, is_signed: bool) -> bool {
        let bits = self.bits();
        let valid = by.intersect(Self::half_open(0, bits.into(), bits));
        let room = |bound: Int| if is_signed { bound.sign_bits() - 1 } else { bound.leading_zeros() };
        valid.is_empty || self.bounds(is_signed).into_iter().all(|bound| room(bound) >= valid.amounts()[1])
    }
}
