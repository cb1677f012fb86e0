//! Loads and stores under a mask, gathers and scatters.

use super::masks::Shuffle;
use super::value_type::ValueType;
use super::{Cost, CostKind, Estimator};
use crate::ir::{InstId, Opcode};

impl Estimator<'_> {
    /// `name` is what follows `masked.`.
    pub(super) fn masked_access(&self, name: &str, call: InstId) -> Option<Cost> {
        let function = self.function;
        let (opcode, data) = match name {
            "load" | "gather" | "expandload" => (Opcode::Load, function.inst(call).ty),
            _ => (Opcode::Store, function.type_of(function.operand(call, 0))),
        };
        let vector = ValueType::of(self.module, data).filter(|ty| ty.is_vector && !ty.is_scalable)?;
        let is_contiguous = matches!(name, "load" | "store");
        let direct = match name {
            "load" | "store" => self.masked_move(opcode, vector),
            "gather" | "scatter" => self.gather(opcode, vector),
            _ => None,
        };
        if direct.is_some() {
            return direct;
        }

        // Each lane gets a branch and an access of its own.
        let branch = Cost::free_if(self.is_x86() && self.kind == CostKind::Throughput);
        let mut cost = self.spill(opcode, vector.scalar()) * vector.lanes;
        cost += if opcode == Opcode::Load { self.build(vector) } else { self.take_apart(vector) };
        if is_contiguous && self.is_x86() {
            return Some(cost + self.take_apart(vector.with_ints(8)) + (Cost::BASIC + branch) * vector.lanes);
        }
        if !is_contiguous {
            cost += self.take_apart(ValueType::pointer(self.module).with_lanes(vector.lanes));
        }
        let is_mask = |&value: &_| self.value_type(value) == Some(vector.with_ints(1));
        if is_contiguous || !function.operands(call).rfind(is_mask)?.is_constant() {
            cost += self.take_apart(vector.with_ints(1)) + branch * vector.lanes;
        }
        Some(cost)
    }

    /// AVX's `vmaskmov`, or any move of AVX-512's.
    fn masked_move(&self, opcode: Opcode, vector: ValueType) -> Option<Cost> {
        let needs = match vector.bits {
            8 | 16 => "avx512bw",
            32 | 64 => "avx",
            _ => return None,
        };
        if !self.has(needs) || vector.lanes == 1 {
            return None;
        }
        let legal = self.legalise(vector);
        let each = match opcode {
            _ if self.has("avx512f") => 1,
            Opcode::Load => 2,
            _ => 8,
        };
        let mut cost = Cost(each) * legal.parts;
        // Lanes that only fill the register up need zeros in the mask.
        let lanes = legal.ty.lanes * legal.parts;
        if lanes > vector.lanes {
            let mask = ValueType::int(8).with_lanes(lanes);
            cost += self.shuffle(Shuffle::Insert { start: 0, lanes: vector.lanes }, mask);
        }
        Some(cost)
    }

    /// Or a scatter. LLVM uses x86's only where they are fast.
    fn gather(&self, opcode: Opcode, vector: ValueType) -> Option<Cost> {
        let is_fast = match vector.lanes {
            1 => false,
            2 if self.has("avx512f") => false,
            _ => self.has("avx512f") || opcode == Opcode::Load && self.has("avx2") && self.has("fast-gather"),
        };
        if !is_fast || !matches!(vector.bits, 32 | 64) {
            return None;
        }
        let parts = self.legalise(ValueType::pointer(self.module).with_lanes(vector.lanes)).parts;
        let accesses = self.spill(opcode, vector.scalar()) * (vector.lanes / parts);
        Some(if self.kind == CostKind::CodeSize { Cost::BASIC } else { Cost(2) + accesses } * parts)
    }
}
