//! The functions of `<math.h>`, and the intrinsics with the same names.

use std::cmp::Ordering;

use rustc_apfloat::Round;

use super::{Folder, Real, foldable_width};
use crate::ir::{Constant, Opcode, TypeId, is_overload};

/// Those that LLVM folds, in both forms, as intrinsics only, and as library functions only.
const SHARED: &str = "fabs floor ceil trunc round roundeven rint nearbyint sqrt pow sin cos sinh cosh atan \
     exp exp2 log log2 log10";
const INTRINSICS: &str = "copysign minnum maxnum minimum maximum minimumnum maximumnum fma fmuladd powi \
     ldexp exp10 fptosi.sat fptoui.sat is.fpclass";
const LIBRARY: &str = "acos asin atan2 erf fmod log1p remainder tan tanh";

#[derive(Clone, Copy)]
pub struct Operation {
    /// The name that it has for `double`.
    name: &'static str,
    /// The type that a library function takes and gives.
    library_type: Option<&'static str>,
}

impl Operation {
    pub fn ignores_environment(self) -> bool {
        const EXACT: &str = "fabs copysign is.fpclass floor ceil trunc round roundeven rint nearbyint";
        self.library_type.is_none() && EXACT.split(' ').any(|name| name == self.name)
    }
}

pub fn operation(callee: &str) -> Option<Operation> {
    let names = |own: &'static str| SHARED.split_whitespace().chain(own.split_whitespace());
    if let Some(intrinsic) = callee.strip_prefix("llvm.") {
        let name = names(INTRINSICS).find(|name| is_overload(intrinsic, name))?;
        return Some(Operation { name, library_type: None });
    }
    names(LIBRARY).find_map(|name| match callee.strip_prefix(name)? {
        "" => Some(Operation { name, library_type: Some("double") }),
        "f" => Some(Operation { name, library_type: Some("float") }),
        _ => None,
    })
}

impl Folder<'_> {
    pub(super) fn math(self, operation: Operation, ty: TypeId, arguments: &[Constant]) -> Option<Constant> {
        let Operation { name, library_type } = operation;
        if let Some(expected) = library_type {
            let count = if matches!(name, "pow" | "atan2" | "fmod" | "remainder") { 2 } else { 1 };
            let fits = |it: &Constant| {
                it.ty == ty && self.real(it).and_then(Real::to_f64).is_some_and(f64::is_finite)
            };
            (self.types().text(ty) == expected && arguments.len() == count && arguments.iter().all(fits))
                .then_some(())?;
        } else if arguments.iter().any(Constant::is_poison) {
            return Some(Constant::poison(ty));
        }
        let real = |index: usize| self.real(arguments.get(index)?);
        let int = |index: usize| i32::try_from(self.int(arguments.get(index)?)?.signed()).ok();
        let first = real(0)?;
        let result = match name {
            "fptosi.sat" | "fptoui.sat" => {
                let (nearest, _) = first.to_int(foldable_width(self.types(), ty)?, name == "fptosi.sat");
                return Some(self.number(ty, nearest.signed()));
            }
            "is.fpclass" => {
                return self
                    .types()
                    .int_width(ty)
                    .and(int(1))
                    .map(|mask| self.number(ty, (mask >> first.class()).into()));
            }
            _ if arguments[0].ty != ty => return None,
            "fabs" => first.with_sign(false),
            "copysign" => first.with_sign(real(1)?.is_negative()),
            "floor" => first.rounded(Round::TowardNegative)?,
            "ceil" => first.rounded(Round::TowardPositive)?,
            "trunc" => first.rounded(Round::TowardZero)?,
            "round" => first.rounded(Round::NearestTiesToAway)?,
            "roundeven" | "rint" | "nearbyint" => first.rounded(Round::NearestTiesToEven)?,
            "fma" | "fmuladd" => first.multiply_add(real(1)?, real(2)?),
            "ldexp" => first.scaled(int(1)?),
            "fmod" => Some(first.binary(Opcode::FRem, real(1)?)).filter(|result| !result.is_nan())?,
            "powi" => return self.of_f64(ty, libm::pow(first.to_f64()?, int(1)?.into())),
            _ if name.starts_with("min") || name.starts_with("max") => {
                // What a signalling NaN gives depends on the target.
                let is_quiet = first.class() != 0 && real(1)?.class() != 0;
                is_quiet.then_some(extreme(name, first, real(1)?))?
            }
            _ => return self.of_f64(ty, approximate(name, first.to_f64()?, real(1).and_then(Real::to_f64))?),
        };
        self.of_real(ty, result)
    }
}

fn extreme(name: &str, one: Real, other: Real) -> Real {
    let wanted = if name.starts_with("max") { Ordering::Greater } else { Ordering::Less };
    let is_first = match one.order(other) {
        // Minus zero counts as less than zero.
        Some(order) => order.then(other.is_negative().cmp(&one.is_negative())) == wanted,
        None => one.is_nan() == name.ends_with("mum"),
    };
    if is_first { one } else { other }
}

/// Nothing if the C library would report an error, which the program might look at.
fn approximate(name: &str, x: f64, y: Option<f64>) -> Option<f64> {
    let result = match name {
        "sqrt" => libm::sqrt(x),
        "sin" => libm::sin(x),
        "cos" => libm::cos(x),
        "tan" => libm::tan(x),
        "asin" => libm::asin(x),
        "acos" => libm::acos(x),
        "atan" => libm::atan(x),
        "sinh" => libm::sinh(x),
        "cosh" => libm::cosh(x),
        "tanh" => libm::tanh(x),
        "exp" => libm::exp(x),
        "exp2" => libm::exp2(x),
        "exp10" => libm::pow(10.0, x),
        "log" => libm::log(x),
        "log2" => libm::log2(x),
        "log10" => libm::log10(x),
        "log1p" => libm::log1p(x),
        "erf" => libm::erf(x),
        "pow" => libm::pow(x, y?),
        "atan2" if x != 0.0 || y? != 0.0 => libm::atan2(x, y?),
        "remainder" => libm::remainder(x, y?),
        _ => return None,
    };
    let has_underflowed = result == 0.0 && x != 0.0 && (name.starts_with("exp") || name == "pow");
    (x.is_finite() && result.is_finite() && !result.is_subnormal() && !has_underflowed).then_some(result)
}
