//! `llvm.vector.reduce.*`: all the lanes of a vector, combined into one.

use super::intrinsics::Intrinsic;
use super::lanes::XMM;
use super::masks::Shuffle;
use super::table::REDUCTIONS;
use super::value_type::ValueType;
use super::{Cost, CostKind, Estimator};
use crate::ir::{Flag, InstId, Opcode, Predicate};

#[derive(Clone, Copy)]
struct Reduction<'a> {
    /// What follows `reduce.`.
    name: &'a str,
    /// Nothing for a minimum or a maximum.
    opcode: Option<Opcode>,
    call: InstId,
}

impl Estimator<'_> {
    pub(super) fn reduction(&self, name: &str, call: InstId) -> Option<Cost> {
        let opcode = Opcode::from_keyword(name).filter(|opcode| opcode.is_binary());
        let has_start = opcode.is_some_and(Opcode::is_float_binary);
        let vector = self.value_type(self.function.operands(call).nth(has_start.into())?)?;
        let reduction = Reduction { name, opcode, call };
        Some(if vector.is_scalable {
            self.combine(reduction, vector) * 2
        } else if has_start && !self.function.inst(call).has_flag(Flag::REASSOC) {
            // The order of the lanes has to be kept.
            self.take_apart(vector) + self.combine(reduction, vector.scalar()) * vector.lanes
        } else {
            self.unordered_reduction(reduction, vector)
        })
    }

    /// Two values of type `ty` into one.
    fn combine(&self, reduction: Reduction<'_>, ty: ValueType) -> Cost {
        let name = match (reduction.opcode, reduction.name) {
            (Some(opcode), _) => return self.arithmetic(opcode, ty),
            (None, "fmin") => "minnum",
            (None, "fmax") => "maxnum",
            (None, "fminimum") => "minimum",
            (None, "fmaximum") => "maximum",
            (None, name) => name,
        };
        let has_no_nans = matches!(name, "minnum" | "maxnum")
            && matches!(ty.bits, 32 | 64)
            && self.function.inst(reduction.call).has_flag(Flag::NNAN);
        if has_no_nans { Cost(self.legalise(ty).parts) } else { self.intrinsic(Intrinsic::on(name, ty)) }
    }

    fn unordered_reduction(&self, reduction: Reduction<'_>, vector: ValueType) -> Cost {
        if vector.bits > 1
            && let Some(cost) = self.look_up(&REDUCTIONS, reduction.name, &[vector], &[])
        {
            return cost;
        }
        let legal = self.legalise(vector);
        let register = legal.ty;
        if self.is_x86() && reduction.opcode == Some(Opcode::Mul) && register.bits == 8 && vector.bits <= 8 {
            let words = vector.with_ints(16);
            return self.cast(Opcode::ZExt, vector, words) + self.unordered_reduction(reduction, words);
        }
        // First the registers are combined into one.
        let mut ty = vector;
        let mut cost = Cost::FREE;
        if register.is_vector && register.lanes < vector.lanes {
            ty = vector.with_lanes(register.lanes);
            cost = self.combine(reduction, ty) * (legal.parts - 1);
        }
        let facts: &[&str] = if vector.bits == 1 { &["mask"] } else { &[] };
        if let Some(rest) = self.look_up(&REDUCTIONS, reduction.name, &[register], facts) {
            return cost + rest;
        }
        let is_regular = vector.lanes.is_power_of_two() && vector.bits == register.bits && vector.bits > 1;
        if !self.is_x86() || !is_regular {
            return self.tree_reduction(reduction, vector);
        }
        // Then the upper half of what is left is brought down, again and again.
        let mut size = ty.size();
        while size > vector.bits.into() {
            cost += match size {
                XMM => self.shuffle(Shuffle::OneSource, ValueType::int(64).with_lanes(2)),
                64 => self.shuffle(Shuffle::OneSource, ValueType::int(32).with_lanes(4)),
                ..64 => {
                    let kind = if reduction.opcode.is_some() { self.kind } else { CostKind::Throughput };
                    Self { kind, ..*self }
                        .shift(Opcode::LShr, ValueType::int(size as u32).with_lanes(XMM / size))
                }
                _ => {
                    let whole = ty;
                    ty = ty.halved();
                    self.shuffle(Shuffle::Extract { start: ty.lanes, lanes: ty.lanes }, whole)
                }
            };
            cost += self.combine(reduction, ty);
            size /= 2;
        }
        cost + self.extract(ty, 0)
    }

    fn tree_reduction(&self, reduction: Reduction<'_>, vector: ValueType) -> Cost {
        if vector.bits == 1 && vector.lanes > 1 && matches!(reduction.opcode, Some(Opcode::And | Opcode::Or))
        {
            let bits = ValueType::int(vector.lanes as u32);
            return self.cast(Opcode::BitCast, vector, bits) + self.compare(bits, Predicate::Eq);
        }
        let register = self.legalise(vector).ty;
        let mut ty = vector;
        let mut cost = Cost::FREE;
        for _ in 0..vector.lanes.ilog2() {
            if ty.lanes > register.lanes {
                let lanes = ty.lanes / 2;
                cost += self.shuffle(Shuffle::Extract { start: lanes, lanes }, ty);
                ty = ty.halved();
            } else {
                cost += self.shuffle(Shuffle::OneSource, ty);
            }
            cost += self.combine(reduction, ty);
        }
        cost + self.extract(ty, 0)
    }
}
