//! The bits of an integer that are the same on every run.

mod operations;

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::Int;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KnownBits {
    pub zeros: Int,
    pub ones: Int,
}

impl KnownBits {
    pub fn unknown(bits: u32) -> Self {
        Self { zeros: Int::zero(bits), ones: Int::zero(bits) }
    }

    pub fn of(value: Int) -> Self {
        Self { zeros: !value, ones: value }
    }

    /// The bits under `mask` are those of `value`.
    pub fn of_masked(value: Int, mask: Int) -> Self {
        Self { zeros: !value & mask, ones: value & mask }
    }

    /// What all numbers up to `max` have in common.
    pub fn up_to(max: Int) -> Self {
        Self::of_masked(max, Int::high_ones(max.leading_zeros(), max.bits()))
    }

    pub fn bits(self) -> u32 {
        self.ones.bits()
    }

    /// Which bits are known.
    pub fn mask(self) -> Int {
        self.zeros | self.ones
    }

    /// A bit is said to be both, so the value is poison or the code never runs.
    pub fn has_conflict(self) -> bool {
        !(self.zeros & self.ones).is_zero()
    }

    pub fn constant(self) -> Option<Int> {
        (self.ones == !self.zeros).then_some(self.ones)
    }

    /// Whether the integer may be `value`.
    pub fn admits(self, value: i128) -> bool {
        !self.both(Self::of(self.ones.with(value))).has_conflict()
    }

    /// The greatest that the integer can be, read as unsigned.
    pub fn max(self) -> Int {
        !self.zeros
    }

    /// The least and the greatest that it can be.
    pub fn bounds(self, is_signed: bool) -> [Int; 2] {
        let is_sign_open = is_signed && !self.mask().is_negative();
        [self.ones, self.max()].map(|bound| if is_sign_open { bound.with_sign_flipped() } else { bound })
    }

    pub fn is_negative(self) -> bool {
        self.ones.is_negative()
    }

    pub fn is_non_negative(self) -> bool {
        self.zeros.is_negative()
    }

    pub fn is_unknown(self) -> bool {
        self.mask().is_zero()
    }

    pub fn is_odd(self) -> bool {
        self.ones.trailing_zeros() == 0
    }

    pub fn is_non_zero(self) -> bool {
        !self.ones.is_zero()
    }

    /// How many leading bits are sure to equal the sign, itself included.
    pub fn sign_bits(self) -> u32 {
        self.zeros.leading_ones().max(self.ones.leading_ones()).max(1)
    }

    /// With the sign known too, unless the opposite is.
    pub fn with_sign(self, is_negative: bool) -> Self {
        let sign = Int::signed_min(self.bits());
        Self::of_masked(if is_negative { sign } else { !sign }, sign & !self.mask()).both(self)
    }

    /// Moves what is known as `change` moves bits. Bits that it fills with zeros are unknown.
    pub fn map(self, change: impl Fn(Int) -> Int) -> Self {
        Self { zeros: change(self.zeros), ones: change(self.ones) }
    }

    /// Truncates it, or extends it with zeros.
    pub fn zext(self, bits: u32) -> Self {
        Self { zeros: !self.max().zext(bits), ones: self.ones.zext(bits) }
    }

    /// What is known of a value that may be either.
    pub fn either(self, other: Self) -> Self {
        Self { zeros: self.zeros & other.zeros, ones: self.ones & other.ones }
    }

    /// What is known of a value of which both are true.
    pub fn both(self, other: Self) -> Self {
        Self { zeros: self.zeros | other.zeros, ones: self.ones | other.ones }
    }
}

impl Not for KnownBits {
    type Output = Self;

    fn not(self) -> Self {
        Self { zeros: self.ones, ones: self.zeros }
    }
}

impl BitAnd for KnownBits {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self { zeros: self.zeros | other.zeros, ones: self.ones & other.ones }
    }
}

impl BitOr for KnownBits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { zeros: self.zeros & other.zeros, ones: self.ones | other.ones }
    }
}

impl BitXor for KnownBits {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self::of_masked(self.ones ^ other.ones, self.mask() & other.mask())
    }
}
