//! Floats. The host does the common operations up to `double`, and a soft float does the rest.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::ToPrimitive;
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Round};
use smallvec::smallvec;

use super::integer::saturate_big;
use super::{Input, Inputs, Scalar, Words, low_bits, sign_extend};
use crate::interp::stop::{Go, unsupported};
use crate::ir::{Opcode, Predicate};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Half,
    BFloat,
    Single,
    Double,
    X87,
    Quad,
}

#[derive(Clone, Copy)]
pub enum FloatOp {
    Binary(Opcode),
    Compare(Predicate),
    Negate,
    Abs,
    CopySign,
    Convert,
    /// What is out of range saturates.
    ToInt {
        signed: bool,
        round: Round,
    },
    FromInt {
        signed: bool,
    },
    Round(Round),
    SquareRoot,
    FusedMultiplyAdd,
    /// `minnum` or `maxnum`; or `minimum` or `maximum`, for which a NaN wins.
    Extreme {
        is_max: bool,
        nan_wins: bool,
    },
    /// `ldexp`.
    Scale,
    IntPower,
    NextAfter,
    /// The two results of `frexp`.
    Fraction,
    Exponent,
    IsClass,
    /// Computed in `double`, whatever the type.
    Library(fn(f64, f64) -> f64),
}

/// Evaluates `$body` with `$F` as the soft float of a format.
macro_rules! with_float {
    ($format:expr, $F:ident => $body:expr) => {
        with_float!(
            $format, $F, $body,
            Half Half, BFloat BFloat, Single Single, Double Double, X87 X87DoubleExtended, Quad Quad
        )
    };
    ($format:expr, $F:ident, $body:expr, $($variant:ident $soft:ty),*) => {
        match $format {$(Format::$variant => { type $F = $soft; $body })*}
    };
}

impl Format {
    pub fn named(keyword: &str) -> Option<Self> {
        Some(match keyword {
            "half" => Self::Half,
            "bfloat" => Self::BFloat,
            "float" => Self::Single,
            "double" => Self::Double,
            "x86_fp80" => Self::X87,
            "fp128" => Self::Quad,
            _ => return None,
        })
    }

    pub fn bits(self) -> u32 {
        with_float!(self, F => F::BITS as u32)
    }

    pub fn round_double(self, value: f64) -> Words {
        match self {
            Self::Double => smallvec![value.to_bits()],
            Self::Single if !value.is_nan() => smallvec![(value as f32).to_bits().into()],
            _ => with_float!(self, F => words(convert::<_, F>(Double::from_bits(value.to_bits().into())))),
        }
    }

    /// Decimal or hexadecimal text, `inf` or `nan`.
    pub fn parse(self, text: &str) -> Option<Words> {
        let mut text = text.to_lowercase().replace("infinity", "inf");
        if !text.trim_start_matches(['-', '+']).starts_with("0x") {
            // The soft float would take `1e` too.
            text.parse::<f64>().ok()?;
        } else if !text.contains('p') {
            text += "p0";
        }
        with_float!(self, F => F::from_str_r(&text, Round::NearestTiesToEven).ok().map(|it| words(it.value)))
    }

    pub fn show(self, value: &[u64]) -> String {
        with_float!(self, F => read::<F>(value).to_string())
    }

    /// Every format fits an `fp128` exactly.
    pub fn widen(self, value: &[u64]) -> Quad {
        with_float!(self, F => convert(read::<F>(value)))
    }

    /// A finite value's magnitude, as an integer and the power of two that scales it.
    pub fn split(value: Quad) -> (BigUint, i32) {
        let exponent = if value.is_zero() { 0 } else { value.ilogb() + 1 - Quad::PRECISION as i32 };
        (value.abs().scalbn(-exponent).to_u128(128).value.into(), exponent)
    }
}

pub fn host_arithmetic(opcode: Opcode, a: f64, b: f64) -> f64 {
    match opcode {
        Opcode::FAdd => a + b,
        Opcode::FSub => a - b,
        Opcode::FMul => a * b,
        Opcode::FDiv => a / b,
        _ => libm::fmod(a, b),
    }
}

pub fn apply(op: FloatOp, inputs: &Inputs, result: Scalar) -> Go<Words> {
    let format = inputs[0].scalar.format.or(result.format);
    let format = format.ok_or_else(|| unsupported("a float operation on integers"))?;
    Ok(on_host(op, inputs, result).unwrap_or_else(|| with_float!(format, F => soft::<F>(op, inputs, result))))
}

/// A `double` has enough digits that a narrower type's arithmetic comes out right, though rounded twice.
fn on_host(op: FloatOp, &[a, b, _]: &Inputs, result: Scalar) -> Option<Words> {
    let host = |input: Input| match input.scalar.format? {
        Format::Double => Some(f64::from_bits(input.words[0])),
        Format::Single => Some(f32::from_bits(input.words[0] as u32).into()),
        Format::Half => Some(to_host(read::<Half>(input.words))),
        Format::BFloat => Some(to_host(read::<BFloat>(input.words))),
        _ => None,
    };
    let value = match op {
        FloatOp::Binary(opcode) => host_arithmetic(opcode, host(a)?, host(b)?),
        FloatOp::SquareRoot => host(a)?.sqrt(),
        FloatOp::Convert => host(a)?,
        FloatOp::Library(function) => function(host(a)?, host(b).unwrap_or(0.0)),
        FloatOp::FromInt { signed: true } if a.scalar.bits <= 32 => {
            sign_extend(a.words[0], a.scalar.bits) as f64
        }
        FloatOp::FromInt { signed: false } if a.scalar.bits <= 32 => a.words[0] as f64,
        FloatOp::Compare(predicate) => return Some(holds(predicate, host(a)?.partial_cmp(&host(b)?))),
        FloatOp::ToInt { signed, round: Round::TowardZero } if result.bits <= 64 => {
            let end = 1i128 << (result.bits - u32::from(signed));
            let value = (host(a)? as i128).clamp(if signed { -end } else { 0 }, end - 1);
            return Some(smallvec![low_bits(value as u64, result.bits)]);
        }
        _ => return None,
    };
    Some(result.format?.round_double(value))
}

fn soft<F>(op: FloatOp, &[first, second, third]: &Inputs, result: Scalar) -> Words
where
    F: FloatConvert<Quad> + FloatConvert<Double>,
{
    let [a, b, c] = [first, second, third].map(|input| read::<F>(input.words));
    let int = || second.integer(true).clamp((-1 << 30).into(), (1 << 30).into()).to_i32().unwrap_or(0);
    let format = result.format.unwrap_or(Format::Double);
    words(match op {
        FloatOp::Binary(Opcode::FAdd) => (a + b).value,
        FloatOp::Binary(Opcode::FSub) => (a - b).value,
        FloatOp::Binary(Opcode::FMul) => (a * b).value,
        FloatOp::Binary(Opcode::FDiv) => (a / b).value,
        FloatOp::Binary(_) => a.c_fmod(b).value,
        FloatOp::Negate => -a,
        FloatOp::Abs => a.abs(),
        FloatOp::CopySign => a.copy_sign(b),
        FloatOp::Round(round) => a.round_to_integral(round).value,
        FloatOp::FusedMultiplyAdd => a.mul_add(b, c).value,
        FloatOp::Extreme { is_max: false, nan_wins: false } => a.min(b),
        FloatOp::Extreme { is_max: true, nan_wins: false } => a.max(b),
        FloatOp::Extreme { is_max: false, nan_wins: true } => a.minimum(b),
        FloatOp::Extreme { is_max: true, nan_wins: true } => a.maximum(b),
        FloatOp::Scale => a.scalbn(int()),
        FloatOp::IntPower => int_power(a, int()),
        FloatOp::NextAfter => match a.partial_cmp(&b) {
            Some(Ordering::Less) => a.next_up().value,
            Some(Ordering::Greater) => a.next_down().value,
            Some(Ordering::Equal) => b,
            None => F::NAN,
        },
        FloatOp::Fraction => a.frexp(&mut 0),
        FloatOp::SquareRoot => square_root(a),
        FloatOp::FromInt { signed } => nearest(&first.integer(signed), 0),
        FloatOp::Compare(predicate) => return holds(predicate, a.partial_cmp(&b)),
        FloatOp::IsClass => return smallvec![second.words[0] >> class(a) & 1],
        FloatOp::Convert => return with_float!(format, G => words(convert::<_, G>(convert::<F, Quad>(a)))),
        FloatOp::Library(function) => return format.round_double(function(to_host(a), to_host(b))),
        FloatOp::Exponent => {
            let exponent = if a.is_finite_non_zero() { a.ilogb() + 1 } else { 0 };
            return saturate_big(exponent.into(), result.bits, true);
        }
        FloatOp::ToInt { signed, round } => {
            return saturate_big(
                whole(convert(a.round_to_integral(round).value), result.bits),
                result.bits,
                signed,
            );
        }
    })
}

fn holds(predicate: Predicate, order: Option<Ordering>) -> Words {
    use Predicate::*;
    let holds = match order {
        None => matches!(predicate, Ueq | Une | Ugt | Uge | Ult | Ule | Uno | True),
        Some(Ordering::Less) => matches!(predicate, Olt | Ole | One | Ult | Ule | Une | Ord | True),
        Some(Ordering::Equal) => matches!(predicate, Oeq | Ole | Oge | Ueq | Ule | Uge | Ord | True),
        Some(Ordering::Greater) => matches!(predicate, Ogt | Oge | One | Ugt | Uge | Une | Ord | True),
    };
    smallvec![holds.into()]
}

/// The bit of `llvm.is.fpclass`'s mask that stands for this value.
fn class<F: Float>(value: F) -> u32 {
    if value.is_nan() {
        return (!value.is_signaling()).into();
    }
    let size =
        [value.is_zero(), value.is_denormal(), value.is_finite()].iter().take_while(|&&is| !is).count();
    if value.is_negative() { 5 - size as u32 } else { 6 + size as u32 }
}

/// A value without a fraction. An infinity is one that does not fit `bits`.
fn whole(value: Quad, bits: u32) -> BigInt {
    if value.is_nan() {
        return 0.into();
    }
    let (digits, exponent) =
        if value.is_infinite() { (1u8.into(), bits as i32) } else { Format::split(value) };
    let magnitude = if exponent < 0 { digits >> -exponent } else { digits << exponent };
    BigInt::from_biguint(if value.is_negative() { Sign::Minus } else { Sign::Plus }, magnitude)
}

/// `value` times two to the power of `exponent`.
fn nearest<F: Float>(value: &BigInt, exponent: i32) -> F {
    let dropped = value.bits().saturating_sub(128);
    // One low bit stands for all that are dropped, which is enough to round by.
    let is_inexact = value.trailing_zeros().is_some_and(|zeros| zeros < dropped);
    let top = (value.magnitude() >> dropped).to_u128().unwrap_or(0) | u128::from(is_inexact);
    let magnitude = F::from_u128(top).value.scalbn(exponent + dropped as i32);
    if value.sign() == Sign::Minus { -magnitude } else { magnitude }
}

fn square_root<F: FloatConvert<Quad>>(value: F) -> F {
    if value.is_negative() || !value.is_finite_non_zero() {
        return if value.is_negative() && !value.is_zero() { -F::NAN } else { value };
    }
    let (digits, exponent) = Format::split(convert(value));
    let shift = 256 + exponent.rem_euclid(2);
    let square = digits << shift;
    let root = square.sqrt();
    let root = &root | BigUint::from(&root * &root != square);
    nearest(&root.into(), (exponent - shift) / 2)
}

/// Squares and multiplies in the order of the compiler's runtime.
fn int_power<F: Float>(mut base: F, exponent: i32) -> F {
    let one = F::from_u128(1).value;
    let mut power = one;
    let mut rest = exponent.unsigned_abs();
    while rest > 0 {
        if rest & 1 == 1 {
            power = (power * base).value;
        }
        base = (base * base).value;
        rest /= 2;
    }
    if exponent < 0 { (one / power).value } else { power }
}

fn to_host<F: FloatConvert<Double>>(value: F) -> f64 {
    f64::from_bits(convert(value).to_bits() as u64)
}

fn convert<F: FloatConvert<G>, G: Float>(value: F) -> G {
    value.convert(&mut false).value
}

fn read<F: Float>(words: &[u64]) -> F {
    F::from_bits(u128::from(words[0]) | u128::from(*words.get(1).unwrap_or(&0)) << 64)
}

fn words<F: Float>(value: F) -> Words {
    let bits = value.to_bits();
    Words::from_slice(&[bits as u64, (bits >> 64) as u64][..F::BITS.div_ceil(64)])
}
