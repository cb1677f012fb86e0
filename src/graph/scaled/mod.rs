//! The soft float that frequencies are computed in: `digits * 2^exponent`, with 64 bits of digits.
//!
//! It is not normalised, and LLVM's printer shows that. So each operation gives LLVM's digits and
//! exponent, not only its value.

mod decimal;

use std::ops::{Div, Mul};

use super::Probability;

const MAX_EXPONENT: i32 = 16383;
const MIN_EXPONENT: i32 = -16382;

#[derive(Clone, Copy, Debug, Default)]
pub struct Scaled {
    digits: u64,
    exponent: i32,
}

impl Scaled {
    pub const ONE: Self = Self::new(1, 0);
    const LARGEST: Self = Self::new(u64::MAX, MAX_EXPONENT);

    pub const fn new(digits: u64, exponent: i32) -> Self {
        Self { digits, exponent }
    }

    /// Mass counts in 2^-64, with `u64::MAX` standing for 1.
    pub fn from_mass(mass: u64) -> Self {
        mass.checked_add(1).map_or(Self::ONE, |digits| Self::new(digits, -64))
    }

    pub fn times(self, probability: Probability) -> Self {
        self * Self::new(probability.0.into(), -31)
    }

    /// A key that orders by value.
    pub fn magnitude(self) -> (i32, u64) {
        match self.digits.leading_zeros() {
            64 => (i32::MIN, 0),
            spare => (self.exponent - spare as i32, self.digits << spare),
        }
    }

    /// Rounds down, and stops at `u64::MAX`.
    pub fn to_integer(self) -> u64 {
        match self.magnitude() {
            (1.., _) => u64::MAX,
            (exponent, digits) => digits.checked_shr(exponent.unsigned_abs()).unwrap_or(0),
        }
    }

    pub fn to_f64(self) -> f64 {
        (self.digits as f64 * 2f64.powi(self.exponent)).min(f64::MAX)
    }

    /// Minus infinity for zero. Unlike the value itself, this always fits an `f64`.
    pub fn log2(self) -> f64 {
        (self.digits as f64).log2() + f64::from(self.exponent)
    }

    fn rounded(digits: u64, exponent: i32, round_up: bool) -> Self {
        let exact = digits.checked_add(round_up.into()).map(|digits| Self::new(digits, exponent));
        exact.unwrap_or(Self::new(1 << 63, exponent + 1)).clamped()
    }

    fn clamped(self) -> Self {
        let exponent = self.exponent.clamp(MIN_EXPONENT, MAX_EXPONENT);
        let excess = self.exponent.abs_diff(exponent);
        if self.exponent <= exponent {
            Self::new(self.digits.checked_shr(excess).unwrap_or(0), exponent)
        } else if excess <= self.digits.leading_zeros() {
            Self::new(self.digits << excess, exponent)
        } else {
            Self::LARGEST
        }
    }
}

impl Mul for Scaled {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let product = u128::from(self.digits) * u128::from(other.digits);
        let dropped = 64u32.saturating_sub(product.leading_zeros());
        let round_up = dropped > 0 && (product >> (dropped - 1)) & 1 == 1;
        Self::rounded((product >> dropped) as u64, self.exponent + other.exponent + dropped as i32, round_up)
    }
}

impl Div for Scaled {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        if self.digits == 0 || other.digits == 0 {
            return if self.digits == 0 { self } else { Self::LARGEST };
        }
        let twos = other.digits.trailing_zeros();
        let divisor = u128::from(other.digits >> twos);
        let exponent = self.exponent - other.exponent - twos as i32;
        if divisor == 1 {
            return Self::new(self.digits, exponent).clamped();
        }
        // An exact quotient is left as it falls; any other is extended to 64 bits.
        let mut shift = self.digits.leading_zeros();
        let dividend = u128::from(self.digits << shift);
        let extension =
            if dividend % divisor == 0 { 0 } else { 64 - (((dividend << 64) / divisor).ilog2() - 63) };
        shift += extension;
        let quotient = (dividend << extension) / divisor;
        let remainder = (dividend << extension) % divisor;
        Self::rounded(quotient as u64, exponent - shift as i32, remainder >= divisor.div_ceil(2))
    }
}
