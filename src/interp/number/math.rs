//! The operations of `<math.h>`, and of the intrinsics with the same names.

use rustc_apfloat::Round;

use super::FloatOp;
use crate::ir::Opcode;

impl FloatOp {
    /// By the name that it has for `double`.
    pub fn named(name: &str) -> Option<Self> {
        let extreme = |nan_wins| Self::Extreme { is_max: name.contains("max"), nan_wins };
        Some(match name {
            "fabs" => Self::Abs,
            "copysign" => Self::CopySign,
            "sqrt" => Self::SquareRoot,
            "fma" => Self::FusedMultiplyAdd,
            "fmod" => Self::Binary(Opcode::FRem),
            "ldexp" | "scalbn" | "scalbln" => Self::Scale,
            "nextafter" => Self::NextAfter,
            "logb" => Self::Library(|x, _| {
                if x == 0.0 || !x.is_finite() { libm::log2(x.abs()) } else { libm::ilogb(x).into() }
            }),
            "powi" => Self::IntPower,
            "fmin" | "fmax" | "minnum" | "maxnum" | "minimumnum" | "maximumnum" => extreme(false),
            "minimum" | "maximum" => extreme(true),
            "floor" => Self::Round(Round::TowardNegative),
            "ceil" => Self::Round(Round::TowardPositive),
            "trunc" => Self::Round(Round::TowardZero),
            "round" => Self::Round(Round::NearestTiesToAway),
            "rint" | "nearbyint" | "roundeven" => Self::Round(Round::NearestTiesToEven),
            "lround" | "llround" => Self::ToInt { signed: true, round: Round::NearestTiesToAway },
            "lrint" | "llrint" => Self::ToInt { signed: true, round: Round::NearestTiesToEven },
            _ => Self::Library(transcendental(name)?),
        })
    }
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
