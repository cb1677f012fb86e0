//! Intrinsics that a target has no instruction for, as the simpler operations that replace them.

use super::intrinsics::Intrinsic;
use super::operands::Operands;
use super::value_type::ValueType;
use super::{Cost, Estimator};
use crate::ir::Opcode::{self, *};
use crate::ir::Predicate;
use crate::target::Arch;

impl Estimator<'_> {
    pub(super) fn expansion(&self, intrinsic: Intrinsic<'_>) -> Option<Cost> {
        let Intrinsic { name, ty, argument, .. } = intrinsic;
        let flags = ty.with_ints(1);
        let step = |opcode| self.arithmetic(opcode, ty);
        let compare = |predicate| self.compare(ty, predicate);
        let other = |name, ty| self.intrinsic(Intrinsic::on(name, ty));
        let select = || self.select(ty);
        Some(match name {
            "fmuladd" => step(FMul) + step(FAdd),
            "smin" | "smax" => compare(Predicate::Sgt) + select(),
            "umin" | "umax" => compare(Predicate::Ugt) + select(),
            "abs" => compare(Predicate::Sgt) + select() + step(Sub),
            "uadd.with.overflow" => step(Add) + compare(Predicate::Ult),
            "usub.with.overflow" => step(Sub) + compare(Predicate::Ugt),
            "sadd.with.overflow" => step(Add) + compare(Predicate::Sgt) * 2 + self.arithmetic(Xor, flags),
            "ssub.with.overflow" => step(Sub) + compare(Predicate::Sgt) * 2 + self.arithmetic(Xor, flags),
            "umul.with.overflow" => self.checked_product(ty, ZExt),
            "smul.with.overflow" => self.checked_product(ty, SExt) + self.shift(AShr, ty),
            "uadd.sat" => other("uadd.with.overflow", ty) + select(),
            "usub.sat" => other("usub.with.overflow", ty) + select(),
            "sadd.sat" => other("sadd.with.overflow", ty) + compare(Predicate::Sgt) + select() * 2,
            "ssub.sat" => other("ssub.with.overflow", ty) + compare(Predicate::Sgt) + select() * 2,
            "umul.fix" | "smul.fix" => {
                let product = self.double_product(ty, if name == "smul.fix" { SExt } else { ZExt });
                product + self.shift(LShr, ty) + self.shift(Shl, ty) + step(Or)
            }
            "fshl" | "fshr" => self.funnel_shift(ty, Operands::ANY, false),
            "fptoui.sat" => {
                other("minnum", argument) + other("maxnum", argument) + self.cast(FPToUI, argument, ty)
            }
            "fptosi.sat" => {
                let clamp = other("minnum", argument) + other("maxnum", argument);
                clamp + self.cast(FPToSI, argument, ty) + self.compare(argument, Predicate::Uno) + select()
            }
            "scmp" | "ucmp" => {
                let predicate = if name == "scmp" { Predicate::Sgt } else { Predicate::Ugt };
                let prefers_selects = self.machine.arch == Arch::AArch64 && !ty.is_vector;
                let join =
                    if prefers_selects { select() * 2 } else { self.cast(ZExt, flags, ty) * 2 + step(Sub) };
                self.compare(argument, predicate) * 2 + join
            }
            _ => return None,
        })
    }

    /// Two shifts that are joined. A rotation needs no guard against an amount of zero.
    pub(super) fn funnel_shift(&self, ty: ValueType, amount: Operands, is_rotation: bool) -> Cost {
        let mut cost = self.arithmetic(Sub, ty) + self.arithmetic(Or, ty);
        for shift in [Shl, LShr] {
            cost += self.arithmetic_with(shift, ty, amount.derived());
        }
        if !amount.is_constant {
            let modulo = if ty.bits.is_power_of_two() { And } else { URem };
            cost += self.arithmetic_with(modulo, ty, Operands::SPLAT);
        }
        if !is_rotation {
            cost += self.compare(ty, Predicate::Eq) + self.select(ty);
        }
        cost
    }

    /// By squaring and multiplying, unless that takes too much room.
    pub(super) fn power(&self, ty: ValueType, exponent: i128) -> Option<Cost> {
        let magnitude = exponent.unsigned_abs();
        let steps = magnitude.checked_ilog2()? + magnitude.count_ones();
        let has = |word| self.module.has_attribute(&self.function.attributes, word);
        if steps >= 7 && (has("optsize") || has("minsize")) {
            return None;
        }
        let products = self.arithmetic(FMul, ty) * u64::from(steps - 1);
        Some(if exponent < 0 { products + self.arithmetic(FDiv, ty) } else { products })
    }

    /// By a constant.
    pub(super) fn shift(&self, opcode: Opcode, ty: ValueType) -> Cost {
        self.arithmetic_with(opcode, ty, Operands::SPLAT)
    }

    /// The product in twice the width, cut into its halves.
    fn double_product(&self, ty: ValueType, extension: Opcode) -> Cost {
        let wide = ty.with_ints(ty.bits.saturating_mul(2));
        self.cast(extension, ty, wide) * 2 + self.arithmetic(Mul, wide) + self.cast(Trunc, wide, ty) * 2
    }

    fn checked_product(&self, ty: ValueType, extension: Opcode) -> Cost {
        let upper_half = self.shift(LShr, ty.with_ints(ty.bits.saturating_mul(2)));
        self.double_product(ty, extension) + upper_half + self.compare(ty, Predicate::Ne)
    }
}
