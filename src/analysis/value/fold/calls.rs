//! Intrinsics on integers.

use super::{Folder, math};
use crate::analysis::value::{Arithmetic, Int};
use crate::ir::{Constant, ConstantKind, Metadata, Opcode, Predicate, TypeId, is_overload};

const ON_INTEGERS: &str = "abs smax smin umax umin scmp ucmp bswap bitreverse ctpop ctlz cttz fshl fshr \
     sadd.sat uadd.sat ssub.sat usub.sat";

/// These are folded as a whole, and not lane by lane.
const WHOLE: &str = "is.constant launder.invariant.group strip.invariant.group vector.reduce \
     experimental.constrained.fcmp experimental.constrained.fcmps";

/// The operation of an intrinsic such as `sadd.with.overflow`, and whether it is signed.
pub fn checked_operation(intrinsic: &str) -> Option<(Opcode, bool)> {
    let (operation, _) = intrinsic.split_once(".with.overflow")?;
    let opcode = Opcode::from_keyword(operation.get(1..)?)?;
    matches!(opcode, Opcode::Add | Opcode::Sub | Opcode::Mul).then_some((opcode, operation.starts_with('s')))
}

fn among(bases: &'static str, intrinsic: &str) -> Option<&'static str> {
    bases.split_whitespace().find(|base| is_overload(intrinsic, base))
}

impl Folder<'_> {
    /// Whether LLVM tries to fold a call of this function. A strict call may depend on the rounding mode.
    pub fn knows_callee(callee: &str, is_strict: bool) -> bool {
        math::operation(callee).is_some_and(|operation| !is_strict || operation.ignores_environment())
            || callee.strip_prefix("llvm.").is_some_and(|name| {
                among(ON_INTEGERS, name).or(among(WHOLE, name)).is_some() || checked_operation(name).is_some()
            })
    }

    /// `ty` is the type of the result.
    pub fn call(self, callee: &str, ty: TypeId, arguments: &[&Constant]) -> Option<Constant> {
        if let Some(operation) = math::operation(callee) {
            return self.lanewise(ty, arguments, |lanes, ty| self.math(operation, ty, lanes));
        }
        let name = callee.strip_prefix("llvm.")?;
        if let Some((opcode, is_signed)) = checked_operation(name) {
            return self.checked(opcode, is_signed, ty, arguments);
        }
        let first = *arguments.first()?;
        match (among(ON_INTEGERS, name), among(WHOLE, name)) {
            (Some(base), _) => self.lanewise(ty, arguments, |lanes, ty| self.on_integers(base, ty, lanes)),
            (_, Some("is.constant")) => (!first.text.contains('@')).then(|| self.number(ty, 1)),
            (_, Some("vector.reduce")) => self.reduce(name.split('.').nth(2)?, first),
            (_, Some(base)) if base.contains("fcmp") => self.constrained_compare(arguments),
            (_, Some(_)) => first.is_undefined().then(|| first.clone()),
            _ => None,
        }
    }

    /// Without a NaN it raises no exception.
    fn constrained_compare(self, arguments: &[&Constant]) -> Option<Constant> {
        let &[left, right, predicate, _] = arguments else { return None };
        let ConstantKind::Metadata(Metadata::Node(predicate)) = &predicate.kind else { return None };
        let predicate = Predicate::from_keyword(predicate.trim_matches(['!', '"']))?;
        self.real(left)?.order(self.real(right)?).and_then(|_| self.compare(predicate, left, right))
    }

    fn on_integers(self, base: &str, ty: TypeId, arguments: &[Constant]) -> Option<Constant> {
        self.types().int_width(ty)?;
        if arguments.iter().any(Constant::is_poison) && !base.starts_with("fsh") {
            return Some(Constant::poison(ty));
        }
        let argument = |index: usize| self.int(arguments.get(index)?);
        let is_signed = base.starts_with('s');
        if arguments.first()?.is_undefined()
            && matches!(base, "abs" | "ctpop" | "ctlz" | "cttz" | "bswap" | "bitreverse")
        {
            return Some(match argument(1) {
                Some(flag) if !flag.is_zero() => Constant::poison(ty),
                _ if base.starts_with('b') => Constant::undef(ty),
                _ => self.number(ty, 0),
            });
        }
        let first = argument(0)?;
        let count = |count: u32| first.with(count.into());
        let result = match base {
            "abs" if first.is_signed_min() && !argument(1)?.is_zero() => return Some(Constant::poison(ty)),
            "ctlz" | "cttz" if first.is_zero() && !argument(1)?.is_zero() => {
                return Some(Constant::poison(ty));
            }
            "abs" => first.abs(),
            "ctlz" => count(first.leading_zeros()),
            "cttz" => count(first.trailing_zeros()),
            "ctpop" => count(first.count_ones()),
            "bswap" => first.swap_bytes(),
            "bitreverse" => first.reverse_bits(),
            "smax" | "umax" | "smin" | "umin" => extreme(base, first, argument(1)?),
            "scmp" | "ucmp" => return Some(self.number(ty, first.order(argument(1)?, is_signed) as i128)),
            "sadd.sat" | "uadd.sat" => Arithmetic::Add.saturating(first, argument(1)?, is_signed),
            "ssub.sat" | "usub.sat" => Arithmetic::Sub.saturating(first, argument(1)?, is_signed),
            _ => {
                let amount = (argument(2)?.unsigned() % u128::from(first.bits())) as u32;
                let left = if base == "fshl" { amount } else { first.bits() - amount };
                first << left | argument(1)? >> (first.bits() - left)
            }
        };
        Some(self.number(ty, result.signed()))
    }

    /// The pair of the result and whether it has wrapped.
    fn checked(
        self,
        opcode: Opcode,
        is_signed: bool,
        ty: TypeId,
        arguments: &[&Constant],
    ) -> Option<Constant> {
        if arguments.iter().any(|argument| argument.is_poison()) {
            return Some(Constant::poison(ty));
        }
        let arithmetic = match opcode {
            Opcode::Add => Arithmetic::Add,
            Opcode::Sub => Arithmetic::Sub,
            _ => Arithmetic::Mul,
        };
        let field = |index: u64| {
            self.lanewise(self.types().member(ty, index)?, arguments, |lanes, ty| {
                self.types().int_width(ty)?;
                let [left, right] = lanes else { return None };
                if left.is_undefined() || right.is_undefined() {
                    return Some(self.number(ty, -i128::from(index == 0 && opcode == Opcode::Add)));
                }
                let (left, right) = (self.int(left)?, self.int(right)?);
                let has_wrapped = arithmetic.checked(left, right, is_signed).is_none();
                Some(self.number(
                    ty,
                    if index == 0 { arithmetic.wrapping(left, right).signed() } else { has_wrapped.into() },
                ))
            })
        };
        Some(self.aggregate(ty, vec![field(0)?, field(1)?]))
    }

    fn reduce(self, operation: &str, vector: &Constant) -> Option<Constant> {
        let ty = self.types().scalar(vector.ty);
        let lanes = self.elements(vector).filter(|_| self.types().is_int(ty))?;
        if lanes.iter().any(Constant::is_poison) {
            return Some(Constant::poison(ty));
        }
        let mut lanes = lanes.iter().map(|lane| self.int(lane));
        let first = lanes.next()??;
        let result = lanes.try_fold(first, |so_far, lane| {
            Some(match operation {
                "add" => so_far + lane?,
                "mul" => so_far * lane?,
                "and" => so_far & lane?,
                "or" => so_far | lane?,
                "xor" => so_far ^ lane?,
                "smax" | "umax" | "smin" | "umin" => extreme(operation, so_far, lane?),
                _ => return None,
            })
        });
        Some(self.number(ty, result?.signed()))
    }
}

/// `name` is `smax`, `umin` or the like.
fn extreme(name: &str, one: Int, other: Int) -> Int {
    if one.order(other, name.starts_with('s')).is_gt() == name.ends_with("max") { one } else { other }
}
