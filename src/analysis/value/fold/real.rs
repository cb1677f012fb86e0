//! A float of any IEEE format, or of x87's. Each converts to the widest without loss.

use std::cmp::Ordering;

use num_traits::ToPrimitive;
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Round};

use super::Folder;
use crate::analysis::value::Int;
use crate::ir::{Constant, ConstantKind, FloatKind, Opcode, TypeId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Real {
    format: FloatKind,
    pub bits: u128,
}

/// Evaluates `$body` with `$F` as the type of `$format`.
macro_rules! in_format {
    ($format:expr, $F:ident => $body:expr) => {
        in_format!($format, $F, $body; "half" Half, "bfloat" BFloat, "float" Single, "double" Double,
            "x86_fp80" X87DoubleExtended)
    };
    ($format:expr, $F:ident, $body:expr; $($keyword:literal $ty:ident),*) => {
        match $format.keyword {
            $($keyword => { type $F = $ty; $body })*
            _ => { type $F = Quad; $body }
        }
    };
}

fn convert<F: FloatConvert<G>, G: Float>(value: F) -> G {
    value.convert(&mut false).value
}

impl Real {
    /// Nothing for PowerPC's pair of doubles.
    pub fn from_bits(format: FloatKind, bits: u128) -> Option<Self> {
        (format.keyword != "ppc_fp128").then_some(Self { format, bits })
    }

    fn nearest(format: FloatKind, value: Quad) -> Option<Self> {
        Self::from_bits(format, in_format!(format, F => convert::<Quad, F>(value).to_bits()))
    }

    pub fn from_f64(format: FloatKind, value: f64) -> Option<Self> {
        Self::nearest(format, convert(Double::from_bits(value.to_bits().into())))
    }

    pub fn from_int(format: FloatKind, int: Int, is_signed: bool) -> Option<Self> {
        let bits = in_format!(format, F => {
            if is_signed { F::from_i128(int.signed()) } else { F::from_u128(int.unsigned()) }.value.to_bits()
        });
        Self::from_bits(format, bits)
    }

    pub fn wide(self) -> Quad {
        in_format!(self.format, F => convert(F::from_bits(self.bits)))
    }

    /// Nothing if it may lose digits.
    pub fn to_f64(self) -> Option<f64> {
        (self.format.bits <= 64)
            .then(|| f64::from_bits(convert::<Quad, Double>(self.wide()).to_bits() as u64))
    }

    pub fn converted(self, format: FloatKind) -> Option<Self> {
        Self::nearest(format, self.wide())
    }

    /// Without its fraction, and whether that fits. If not, it is the nearest that does.
    pub fn to_int(self, bits: u32, is_signed: bool) -> (Int, bool) {
        let (wide, width) = (self.wide(), bits as usize);
        let result = if is_signed { wide.to_i128(width) } else { wide.to_u128(width).map(u128::cast_signed) };
        (Int::new(result.value, bits), !result.status.contains(rustc_apfloat::Status::INVALID_OP))
    }

    pub fn is_negative(self) -> bool {
        self.bits >> (self.format.bits - 1) == 1
    }

    pub fn with_sign(self, is_negative: bool) -> Self {
        Self {
            bits: self.bits ^ u128::from(is_negative != self.is_negative()) << (self.format.bits - 1),
            ..self
        }
    }

    pub fn negated(self) -> Self {
        self.with_sign(!self.is_negative())
    }

    /// Whether it is just `value`. The two zeros differ.
    pub fn is(self, value: f64) -> bool {
        Self::from_f64(self.format, value) == Some(self)
    }

    pub fn is_subnormal(self) -> bool {
        in_format!(self.format, F => F::from_bits(self.bits).is_denormal())
    }

    /// The bit of `llvm.is.fpclass`'s mask that stands for it.
    pub fn class(self) -> u32 {
        let wide = self.wide();
        let size = match wide.is_infinite() {
            _ if wide.is_nan() => {
                return in_format!(self.format, F => !F::from_bits(self.bits).is_signaling()).into();
            }
            _ if wide.is_zero() => 0,
            _ if self.is_subnormal() => 1,
            is_infinite => 2 + u32::from(is_infinite),
        };
        if self.is_negative() { 5 - size } else { 6 + size }
    }

    pub fn is_nan(self) -> bool {
        self.wide().is_nan()
    }

    /// A NaN is in no order.
    pub fn order(self, other: Self) -> Option<Ordering> {
        self.wide().partial_cmp(&other.wide())
    }

    pub fn binary(self, opcode: Opcode, other: Self) -> Self {
        let bits = in_format!(self.format, F => {
            let [left, right] = [self.bits, other.bits].map(F::from_bits);
            let result = match opcode {
                Opcode::FAdd => left + right,
                Opcode::FSub => left - right,
                Opcode::FMul => left * right,
                Opcode::FDiv => left / right,
                _ => left % right,
            };
            result.value.to_bits()
        });
        Self { bits, ..self }
    }

    /// With one rounding.
    pub fn multiply_add(self, factor: Self, addend: Self) -> Self {
        let bits = in_format!(self.format, F => {
            let [this, factor, addend] = [self, factor, addend].map(|real| F::from_bits(real.bits));
            this.mul_add(factor, addend).value.to_bits()
        });
        Self { bits, ..self }
    }

    pub fn rounded(self, direction: Round) -> Option<Self> {
        Self::nearest(self.format, self.wide().round_to_integral(direction).value)
    }

    /// Times two to the power of `exponent`.
    pub fn scaled(self, exponent: i32) -> Self {
        Self {
            bits: in_format!(self.format, F => F::from_bits(self.bits).scalbn(exponent).to_bits()),
            ..self
        }
    }
}

/// A `float` is written as a `double`. A NaN's payload moves over unchanged, which a conversion would not grant.
const PAYLOAD_SHIFT: u32 = 52 - 23;

impl Folder<'_> {
    /// Of a scalar.
    pub fn real(self, constant: &Constant) -> Option<Real> {
        let format = self.types().float_kind(constant.ty)?;
        match constant.kind {
            ConstantKind::Float(bits) if format.bits == 64 => Real::from_bits(format, bits.into()),
            ConstantKind::Float(bits) if format.bits == 32 && f64::from_bits(bits).is_nan() => {
                let payload = (bits >> PAYLOAD_SHIFT) as u32 & 0x7FFF_FFFF;
                Some(Real::from_bits(format, payload.into())?.with_sign(bits >> 63 == 1))
            }
            ConstantKind::Float(bits) => Real::from_f64(format, f64::from_bits(bits)),
            ConstantKind::WideFloat => Real::from_bits(format, self.0.wide_bits(constant)?.to_u128()?),
            _ => None,
        }
    }

    pub fn has_subnormal(self, constant: &Constant) -> bool {
        let is_subnormal = |lane: &Constant| self.real(lane).is_some_and(Real::is_subnormal);
        self.types().is_float(self.types().scalar(constant.ty))
            && (is_subnormal(constant)
                || self.0.lanes(constant).is_some_and(|lanes| lanes.iter().any(is_subnormal)))
    }

    /// `ty` has the format of `real`, or is a vector of it.
    pub fn of_real(self, ty: TypeId, real: Real) -> Option<Constant> {
        let (lane, bits) = (self.types().scalar(ty), real.bits);
        let read = |text: String| self.0.read_constant(&text, lane).ok();
        let scalar = match real.format.keyword {
            "double" => Constant::float(lane, f64::from_bits(bits as u64)),
            "float" if real.is_nan() => {
                let sign = u64::from(real.is_negative()) << 63;
                Constant::float(
                    lane,
                    f64::from_bits(sign | 0x7FF << 52 | (bits as u64 & 0x7F_FFFF) << PAYLOAD_SHIFT),
                )
            }
            "float" => Constant::float(lane, real.to_f64()?),
            "half" => read(format!("0xH{bits:04X}"))?,
            "bfloat" => read(format!("0xR{bits:04X}"))?,
            "x86_fp80" => read(format!("0xK{bits:020X}"))?,
            _ => read(format!("0xL{:032X}", bits.rotate_left(64)))?,
        };
        Some(self.splat(ty, scalar))
    }

    /// `ty` is a float type or a vector of them.
    pub fn of_f64(self, ty: TypeId, value: f64) -> Option<Constant> {
        self.of_real(ty, Real::from_f64(self.types().float_kind(self.types().scalar(ty))?, value)?)
    }
}
