//! `<math.h>`, and the intrinsics of the same names.

use rustc_apfloat::Round;

use super::Builtin;
use crate::interp::number::FloatOp;
use crate::ir::Opcode;

pub fn find(name: &str) -> Option<Builtin> {
    Some(match name {
        "frexp" => Builtin::Simple(|m, [x, result, ..]| {
            let (fraction, exponent) = libm::frexp(f64::from_bits(x));
            m.memory.store(result, 4, exponent as u64).map(|()| fraction.to_bits())
        }),
        "modf" => Builtin::Simple(|m, [x, result, ..]| {
            let (fraction, whole) = libm::modf(f64::from_bits(x));
            m.memory.store(result, 8, whole.to_bits()).map(|()| fraction.to_bits())
        }),
        _ => Builtin::Math(math(name).or_else(|| math(name.strip_suffix(['f', 'l'])?))?),
    })
}

/// By the name that it has for `double`.
pub fn math(name: &str) -> Option<FloatOp> {
    let extreme = |nan_wins| FloatOp::Extreme { is_max: name.contains("max"), nan_wins };
    Some(match name {
        "fabs" => FloatOp::Abs,
        "copysign" => FloatOp::CopySign,
        "sqrt" => FloatOp::SquareRoot,
        "fma" => FloatOp::FusedMultiplyAdd,
        "fmod" => FloatOp::Binary(Opcode::FRem),
        "ldexp" | "scalbn" => FloatOp::Scale,
        "powi" => FloatOp::IntPower,
        "fmin" | "fmax" | "minnum" | "maxnum" | "minimumnum" | "maximumnum" => extreme(false),
        "minimum" | "maximum" => extreme(true),
        "floor" => FloatOp::Round(Round::TowardNegative),
        "ceil" => FloatOp::Round(Round::TowardPositive),
        "trunc" => FloatOp::Round(Round::TowardZero),
        "round" => FloatOp::Round(Round::NearestTiesToAway),
        "rint" | "nearbyint" | "roundeven" => FloatOp::Round(Round::NearestTiesToEven),
        "lround" | "llround" => FloatOp::ToInt { signed: true, round: Round::NearestTiesToAway },
        "lrint" | "llrint" => FloatOp::ToInt { signed: true, round: Round::NearestTiesToEven },
        _ => FloatOp::Library(transcendental(name)?),
    })
}

fn transcendental(name: &str) -> Option<fn(f64, f64) -> f64> {
    macro_rules! by_name {
        ($($unary:ident)*; $($binary:ident)*) => {
            match name {
                $(stringify!($unary) => Some(|x, _| libm::$unary(x)),)*
                $(stringify!($binary) => Some(libm::$binary),)*
                _ => None,
            }
        };
    }
    by_name! {
        sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp exp2 exp10 expm1 log log2 log10 log1p
        cbrt erf erfc tgamma lgamma;
        pow atan2 hypot fdim remainder
    }
}
