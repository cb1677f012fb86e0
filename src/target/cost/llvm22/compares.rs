//! Comparisons and selects.

use super::table::{Action, COMPARES};
use super::value_type::{Class, ValueType};
use super::{Cost, CostKind, Estimator};
use crate::ir::Opcode;
use crate::ir::Predicate::{self, *};

impl Estimator<'_> {
    pub(super) fn compare(&self, ty: ValueType, predicate: Predicate) -> Cost {
        self.compare_with(ty, predicate, false)
    }

    pub(super) fn compare_with(&self, ty: ValueType, predicate: Predicate, is_with_constant: bool) -> Cost {
        let legal = self.legalise(ty);
        // LLVM consults no table for pointers.
        if ty.class != Class::Pointer {
            let mut fix_up = Cost::FREE;
            if self.lacks_predicates(legal.ty) {
                if matches!(predicate, One | Ueq) && !self.has("avx") {
                    let both = self.compare(ty, Uno) + self.compare(ty, Oeq);
                    return both + self.arithmetic(Opcode::Or, ty.with_ints(1));
                }
                if ty.is_int() {
                    fix_up = self.predicate_fix_up(predicate, legal.ty.bits, is_with_constant);
                }
            }
            if let Some(cost) = self.look_up(&COMPARES, "cmp", &[legal.ty], &[]) {
                return (cost + fix_up) * legal.parts;
            }
        }
        self.lowered_choice("cmp", ty, || self.compare_with(ty.scalar(), predicate, is_with_constant))
    }

    /// With a condition for each lane.
    pub(super) fn select(&self, ty: ValueType) -> Cost {
        self.select_with(ty, ty.is_vector)
    }

    pub(super) fn select_with(&self, ty: ValueType, is_lanewise: bool) -> Cost {
        let legal = self.legalise(ty);
        if ty.class != Class::Pointer
            && let Some(cost) = self.look_up(&COMPARES, "select", &[legal.ty], &[])
        {
            return cost * legal.parts;
        }
        if self.is_x86() && ty.is_float() && self.kind == CostKind::Latency {
            return Cost(3);
        }
        self.lowered_choice(if is_lanewise { "vselect" } else { "select" }, ty, || self.select(ty.scalar()))
    }

    /// One instruction for each register, or else one `lane` at a time.
    fn lowered_choice(&self, operation: &str, ty: ValueType, lane: impl Fn() -> Cost) -> Cost {
        let legal = self.legalise(ty);
        if ty.is_vector == legal.ty.is_vector && self.action(operation, legal.ty) != Some(Action::Expand) {
            Cost(legal.parts)
        } else if ty.is_vector {
            lane() * ty.lanes + self.build(ty)
        } else {
            Cost::BASIC
        }
    }

    /// Before AVX-512, x86 compares vectors of integers only for "equal" and "signed greater".
    fn lacks_predicates(&self, register: ValueType) -> bool {
        let has_all = self.has(if register.bits >= 32 { "avx512f" } else { "avx512bw" });
        self.is_x86() && register.is_vector && !has_all
    }

    /// The instructions that make another predicate of those two. A constant operand absorbs one.
    fn predicate_fix_up(&self, predicate: Predicate, bits: u32, is_with_constant: bool) -> Cost {
        let has_minimum = bits < 32 || bits == 32 && self.has("sse4.1");
        let instructions = match predicate {
            Ule | Uge if has_minimum => return Cost::BASIC,
            // Invert the result.
            Ne | Sge | Sle => 1,
            // Flip both signs.
            Ult | Ugt => 2,
            Ule | Uge => 3,
            _ => return Cost::FREE,
        };
        Cost(instructions - u64::from(is_with_constant))
    }
}
