//! Binary operators, and `fneg`.

use super::legalise::Legalised;
use super::operands::{Factors, Operands};
use super::table::{ARITHMETIC, Action};
use super::value_type::ValueType;
use super::{Cost, CostKind, Estimator};
use crate::ir::Opcode::{self, *};
use crate::target::Arch;

/// x86 divides no vectors. LLVM charges this for each lane, to keep the vectorisers away.
const VECTOR_DIVISION: u64 = 20;

impl Estimator<'_> {
    pub(super) fn arithmetic(&self, opcode: Opcode, ty: ValueType) -> Cost {
        self.arithmetic_with(opcode, ty, Operands::ANY)
    }

    pub(super) fn arithmetic_with(&self, opcode: Opcode, ty: ValueType, operands: Operands) -> Cost {
        if !self.has_target() {
            return self.rough_arithmetic(opcode, ty);
        }
        let legal = self.legalise(ty);
        let known = if self.is_x86() {
            self.reduced_strength(opcode, ty, operands)
                .or_else(|| self.x86_arithmetic(opcode, ty, legal, operands))
        } else {
            self.plain_arm_arithmetic(opcode, ty)
        };
        match known {
            Some(cost) => cost,
            None if self.kind == CostKind::Throughput => {
                self.arithmetic_throughput(opcode, ty, legal, operands)
            }
            None => self.rough_arithmetic(opcode, ty),
        }
    }

    /// Takes no account of the type's size.
    fn rough_arithmetic(&self, opcode: Opcode, ty: ValueType) -> Cost {
        if opcode.is_division() || matches!(opcode, FDiv | FRem) {
            Cost::EXPENSIVE
        } else if ty.is_float() && self.kind == CostKind::Latency {
            Cost(3)
        } else {
            Cost::BASIC
        }
    }

    fn arithmetic_throughput(
        &self,
        opcode: Opcode,
        ty: ValueType,
        legal: Legalised,
        operands: Operands,
    ) -> Cost {
        let single = Cost(if ty.is_float() { 2 } else { 1 });
        match self.action(opcode.keyword(), legal.ty).unwrap_or(Action::Legal) {
            Action::Legal => single * legal.parts,
            Action::Custom => single * legal.parts * 2,
            Action::Expand if matches!(opcode, URem | SRem) && !legal.ty.is_vector => {
                let division = if opcode == URem { UDiv } else { SDiv };
                self.arithmetic_with(division, ty, operands)
                    + self.arithmetic(Mul, ty)
                    + self.arithmetic(Sub, ty)
            }
            Action::Expand if ty.is_vector => {
                let lanes = self.arithmetic_with(opcode, ty.scalar(), operands) * ty.lanes;
                self.take_apart(ty) * operands.variables + lanes + self.build(ty)
            }
            Action::Expand => single,
        }
    }

    /// Arm without NEON counts instructions for every kind, and takes a library call for one.
    fn plain_arm_arithmetic(&self, opcode: Opcode, ty: ValueType) -> Option<Cost> {
        if self.machine.arch != Arch::Arm || self.has("neon") {
            return None;
        }
        let parts = if opcode.is_division() || ty.is_float() { ty.lanes } else { self.legalise(ty).parts };
        Some(Cost(parts))
    }

    /// Where x86 does something simpler in the operation's place.
    fn reduced_strength(&self, opcode: Opcode, ty: ValueType, operands: Operands) -> Option<Cost> {
        let sequence = |steps: &[Opcode]| -> Cost {
            steps.iter().map(|&step| self.arithmetic_with(step, ty, operands.derived())).sum()
        };
        let is_widening = operands.factors == Factors::Doublewords;
        Some(match opcode {
            // There is no multiplication of bytes.
            Mul if ty.is_vector && ty.bits == 8 && ty.lanes <= 8 => {
                let words = ty.with_ints(16);
                let product = self.arithmetic_with(Mul, words, operands);
                self.cast(ZExt, ty, words) + product + self.cast(Trunc, words, ty)
            }
            Mul if is_widening => return None,
            Mul if operands.is_negated_power_of_two => sequence(&[Shl]) + self.arithmetic(Sub, ty),
            _ if !operands.is_power_of_two => return None,
            Mul => sequence(&[Shl]),
            UDiv => sequence(&[LShr]),
            URem => sequence(&[And]),
            // A negative dividend is first biased, so that the shift rounds towards zero.
            SDiv => sequence(&[AShr, LShr, Add, AShr]),
            SRem => sequence(&[AShr, LShr, Add, AShr, Mul, Sub]),
            _ => return None,
        })
    }

    fn x86_arithmetic(
        &self,
        opcode: Opcode,
        ty: ValueType,
        legal: Legalised,
        operands: Operands,
    ) -> Option<Cost> {
        let register = legal.ty;
        let (operation, register) = match operands.factors {
            _ if !register.is_vector => (opcode.keyword(), register),
            Factors::Words => ("mul", register.with_ints(16).with_lanes(register.lanes * 2)),
            Factors::Doublewords => ("pmuludq", register),
            Factors::Wide if opcode == Shl && self.shifts_by_multiplying(register, operands) => {
                ("mul", register)
            }
            Factors::Wide => (opcode.keyword(), register),
        };
        if let Some(cost) = self.look_up(&ARITHMETIC, operation, &[register], operands.facts()) {
            return Some(cost * legal.parts);
        }
        match (self.kind, opcode) {
            (CostKind::Throughput, _) if opcode.is_division() && register.is_vector => {
                let lane = self.arithmetic_with(opcode, ty.scalar(), operands.derived());
                Some(lane * VECTOR_DIVISION * register.lanes * legal.parts)
            }
            (CostKind::CodeSize, FAdd | FSub | FMul | FDiv | FNeg | And | Or | Xor) => {
                Some(Cost(legal.parts))
            }
            _ => None,
        }
    }

    /// Without an instruction that shifts each lane by its own amount, constant amounts become factors.
    fn shifts_by_multiplying(&self, register: ValueType, amounts: Operands) -> bool {
        let lacks_shift = match register.bits {
            16 => !self.has("avx512bw"),
            32 => !self.has("avx2"),
            _ => false,
        };
        lacks_shift && amounts.is_constant && !amounts.is_uniform
    }
}
