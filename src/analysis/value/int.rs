//! An integer of 1 to 128 bits, whose arithmetic wraps as the IR's does.

use std::cmp::Ordering;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Not, Shl, Shr, Sub};

use crate::ir::{Predicate, wrap_signed, wrap_unsigned};

/// `<`, `min`, `max` and `>>` read it as unsigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Int {
    value: u128,
    bits: u32,
}

impl Int {
    /// The value is cut to the width.
    pub fn new(value: i128, bits: u32) -> Self {
        Self { value: wrap_unsigned(value, bits), bits }
    }

    pub fn zero(bits: u32) -> Self {
        Self { value: 0, bits }
    }

    pub fn all_ones(bits: u32) -> Self {
        Self::new(-1, bits)
    }

    /// The sign bit alone.
    pub fn signed_min(bits: u32) -> Self {
        Self { value: 1 << (bits - 1), bits }
    }

    pub fn signed_max(bits: u32) -> Self {
        !Self::signed_min(bits)
    }

    pub fn low_ones(count: u32, bits: u32) -> Self {
        !(Self::all_ones(bits) << count)
    }

    pub fn high_ones(count: u32, bits: u32) -> Self {
        !(Self::all_ones(bits) >> count)
    }

    /// Another number of the same width.
    pub fn with(self, value: i128) -> Self {
        Self::new(value, self.bits)
    }

    fn with_unsigned(self, value: u128) -> Self {
        self.with(value.cast_signed())
    }

    pub fn bits(self) -> u32 {
        self.bits
    }

    pub fn unsigned(self) -> u128 {
        self.value
    }

    /// As a `Constant` holds it.
    pub fn signed(self) -> i128 {
        wrap_signed(self.value.cast_signed(), self.bits)
    }

    /// Cuts it, or extends it with zeros.
    pub fn zext(self, bits: u32) -> Self {
        Self::new(self.value.cast_signed(), bits)
    }

    /// Cuts it, or extends it with its sign.
    pub fn sext(self, bits: u32) -> Self {
        Self::new(self.signed(), bits)
    }

    /// As a shift amount. All that are too great give the width.
    pub fn amount(self) -> u32 {
        self.value.min(self.bits.into()) as u32
    }

    pub fn is_zero(self) -> bool {
        self.value == 0
    }

    pub fn is_all_ones(self) -> bool {
        (!self).is_zero()
    }

    pub fn is_negative(self) -> bool {
        self.signed() < 0
    }

    pub fn is_signed_min(self) -> bool {
        self == Self::signed_min(self.bits)
    }

    pub fn is_power_of_two(self) -> bool {
        self.value.is_power_of_two()
    }

    /// Whether `other` has every one that this has.
    pub fn is_subset_of(self, other: Self) -> bool {
        self.value & !other.value == 0
    }

    pub fn next(self) -> Self {
        self + self.with(1)
    }

    pub fn previous(self) -> Self {
        self - self.with(1)
    }

    /// Turns the signed order into the unsigned one, and back.
    pub fn with_sign_flipped(self) -> Self {
        self ^ Self::signed_min(self.bits)
    }

    /// The most negative number stays as it is, which is right if it is read as unsigned.
    pub fn abs(self) -> Self {
        if self.is_negative() { -self } else { self }
    }

    pub fn ashr(self, by: u32) -> Self {
        self.with(self.signed().unbounded_shr(by))
    }

    pub fn leading_zeros(self) -> u32 {
        self.value.leading_zeros() - (128 - self.bits)
    }

    pub fn leading_ones(self) -> u32 {
        (!self).leading_zeros()
    }

    pub fn trailing_zeros(self) -> u32 {
        self.value.trailing_zeros().min(self.bits)
    }

    pub fn trailing_ones(self) -> u32 {
        self.value.trailing_ones()
    }

    pub fn count_ones(self) -> u32 {
        self.value.count_ones()
    }

    /// How many leading bits equal the sign, itself included.
    pub fn sign_bits(self) -> u32 {
        self.leading_zeros().max(self.leading_ones())
    }

    pub fn reverse_bits(self) -> Self {
        self.with_unsigned(self.value.reverse_bits() >> (128 - self.bits))
    }

    pub fn swap_bytes(self) -> Self {
        self.with_unsigned(self.value.swap_bytes() >> (128 - self.bits))
    }

    /// Nothing if the divisor is zero.
    pub fn udiv(self, divisor: Self) -> Option<Self> {
        Some(self.with_unsigned(self.value.checked_div(divisor.value)?))
    }

    pub fn order(self, other: Self, is_signed: bool) -> Ordering {
        if is_signed { self.signed().cmp(&other.signed()) } else { self.cmp(&other) }
    }

    /// The answer of an `icmp`.
    pub fn satisfies(self, predicate: Predicate, other: Self) -> bool {
        predicate.holds(Some(self.order(other, predicate.is_signed())))
    }
}

/// Arithmetic that may leave the numbers of a width, read as signed or as unsigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Sub,
    Mul,
}

impl Arithmetic {
    pub fn wrapping(self, left: Int, right: Int) -> Int {
        match self {
            Self::Add => left + right,
            Self::Sub => left - right,
            Self::Mul => left * right,
        }
    }

    /// Nothing if it overflows.
    pub fn checked(self, left: Int, right: Int, is_signed: bool) -> Option<Int> {
        let result = self.wrapping(left, right);
        let fits = match (self, is_signed) {
            (Self::Add, true) => left.signed().checked_add(right.signed()) == Some(result.signed()),
            (Self::Sub, true) => left.signed().checked_sub(right.signed()) == Some(result.signed()),
            (Self::Mul, true) => left.signed().checked_mul(right.signed()) == Some(result.signed()),
            (Self::Add, false) => result >= left,
            (Self::Sub, false) => left >= right,
            (Self::Mul, false) => left.value.checked_mul(right.value) == Some(result.value),
        };
        fits.then_some(result)
    }

    pub fn saturating(self, left: Int, right: Int, is_signed: bool) -> Int {
        self.checked(left, right, is_signed).unwrap_or_else(|| match (self, is_signed) {
            (Self::Sub, false) => Int::zero(left.bits),
            (_, false) => Int::all_ones(left.bits),
            _ if left.is_negative() != (self == Self::Mul && right.is_negative()) => {
                Int::signed_min(left.bits)
            }
            _ => Int::signed_max(left.bits),
        })
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $primitive:ident,)*) => {$(
        impl $operator for Int {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.with_unsigned(self.value.$primitive(other.value))
            }
        }
    )*};
}

operators! {
    Add add wrapping_add,
    Sub sub wrapping_sub,
    Mul mul wrapping_mul,
    BitAnd bitand bitand,
    BitOr bitor bitor,
    BitXor bitxor bitxor,
}

impl Not for Int {
    type Output = Self;

    fn not(self) -> Self {
        self.with_unsigned(!self.value)
    }
}

impl Neg for Int {
    type Output = Self;

    fn neg(self) -> Self {
        self.with_unsigned(self.value.wrapping_neg())
    }
}

impl Shl<u32> for Int {
    type Output = Self;

    fn shl(self, by: u32) -> Self {
        self.with_unsigned(self.value.unbounded_shl(by))
    }
}

impl Shr<u32> for Int {
    type Output = Self;

    fn shr(self, by: u32) -> Self {
        self.with_unsigned(self.value.unbounded_shr(by))
    }
}
