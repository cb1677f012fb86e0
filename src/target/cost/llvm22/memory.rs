//! Addresses, loads and stores.

use super::lanes::XMM;
use super::masks::Shuffle;
use super::value_type::ValueType;
use super::{Cost, CostKind, Estimator};
use crate::ir::{InstId, Opcode, TypeId, Value};
use crate::target::cost::address::Address;
use crate::target::cost::defaults;
use crate::target::placement::Shape;

/// A load or a store of a struct or an array.
const AGGREGATE: Cost = Cost(4);

impl Estimator<'_> {
    /// A `getelementptr` is free if an access could compute it.
    pub(super) fn address(&self, gep: InstId) -> Cost {
        let machine = self.machine;
        let module = self.module;
        let function = self.function;
        if function.operands(gep).len() == 1 || !self.has_target() {
            return Cost::free_if(defaults::is_free_address(module, function, gep));
        }
        let Some(address) = Address::of(module, function, gep) else { return Cost::BASIC };
        let symbol = address.global.as_ref().and_then(|name| machine.symbol(module, name));
        if address.global.is_some() && symbol.is_none() {
            return Cost::BASIC;
        }
        let shape =
            Shape { symbol, has_base: symbol.is_none(), scale: address.scale as i64, offset: address.offset };
        let accessed = function.only_user(Value::Inst(gep)).and_then(|user| self.accessed_type(user));
        Cost::free_if(machine.can_address(module, shape, accessed.unwrap_or(address.element)))
    }

    fn accessed_type(&self, inst: InstId) -> Option<TypeId> {
        match self.function.opcode(inst) {
            Opcode::Load => Some(self.function.inst(inst).ty),
            Opcode::Store => Some(self.function.type_of(self.function.operand(inst, 0))),
            _ => None,
        }
    }

    /// A load or a store.
    pub(super) fn access(&self, inst: InstId) -> Cost {
        let function = self.function;
        let opcode = function.opcode(inst);
        if self.kind != CostKind::Throughput && self.is_x86() {
            // A store with an index register is two micro-operations.
            let is_indexed = opcode == Opcode::Store && self.has_variable_index(function.operand(inst, 1));
            return Cost(1 + u64::from(is_indexed));
        }
        let Some(ty) = self.accessed_type(inst).and_then(|ty| ValueType::of(self.module, ty)) else {
            return AGGREGATE;
        };
        let alignment = function.inst(inst).alignment().unwrap_or(natural_alignment(ty));
        let cost = self.transfer(opcode, ty, alignment);
        let register = self.legalise(ty).ty;
        let stored = self.describe(function.operand(inst, 0));
        // Any constant but an integer is first loaded from the constant pool.
        let is_pooled =
            opcode == Opcode::Store && stored.is_constant && (register.is_vector || register.is_float());
        match register {
            _ if !is_pooled || !self.is_x86() => cost,
            _ if stored.is_uniform && register.is_vector && self.moves_whole_lanes(ty) => {
                // LLVM counts only the first piece of a splat.
                cost + self.piece_cost(natural_alignment(ty).min(register.size().div_ceil(8)))
            }
            _ => cost + self.spill(Opcode::Load, ty),
        }
    }

    /// A load or a store at a well aligned place.
    pub(super) fn spill(&self, opcode: Opcode, ty: ValueType) -> Cost {
        if self.kind == CostKind::Throughput {
            self.transfer(opcode, ty, natural_alignment(ty))
        } else {
            Cost::BASIC
        }
    }

    fn has_variable_index(&self, pointer: Value) -> bool {
        let gep = self.function.defined_by(pointer, Opcode::GetElementPtr);
        gep.is_some_and(|gep| !self.function.operands(gep).skip(1).all(Value::is_constant))
    }

    fn transfer(&self, opcode: Opcode, ty: ValueType, alignment: u64) -> Cost {
        let legal = self.legalise(ty);
        if !legal.ty.is_vector || self.kind != CostKind::Throughput {
            Cost(legal.parts)
        } else if self.is_x86() && self.moves_whole_lanes(ty) {
            self.transfer_in_pieces(opcode, ty, alignment)
        } else if ty.size().next_multiple_of(8) < legal.ty.size() {
            Cost(legal.parts) + self.transfer_lanes(opcode, ty, &(0..ty.lanes).collect::<Vec<_>>())
        } else {
            Cost(legal.parts)
        }
    }

    fn moves_whole_lanes(&self, vector: ValueType) -> bool {
        XMM.is_multiple_of(vector.bits.into())
    }

    /// x86 moves whole registers while it can, and then ever smaller pieces.
    fn transfer_in_pieces(&self, opcode: Opcode, vector: ValueType, mut alignment: u64) -> Cost {
        let register = self.legalise(vector).ty;
        let bits = u64::from(vector.bits);
        let mut bytes = register.size().div_ceil(8);
        let mut cost = Cost::FREE;
        let mut start = 0;
        // Where the subvector ends that is being filled or emptied.
        let mut end = 0;
        while start < vector.lanes {
            let lanes = (bytes * 8 / bits).max(1);
            // An aligned load may read past the end.
            let may_overrun = opcode == Opcode::Load && alignment >= bytes || bytes == 1;
            if start + lanes > vector.lanes && !may_overrun {
                bytes /= 2;
                continue;
            }
            cost += self.piece_cost(bytes);
            let is_first = start % register.lanes == 0;
            if start >= end {
                let lanes = lanes.max(XMM / bits);
                end = start + lanes;
                if !is_first && opcode == Opcode::Load {
                    cost += self.shuffle(Shuffle::Insert { start, lanes }, vector);
                } else if !is_first {
                    cost += self.shuffle(Shuffle::Extract { start, lanes }, vector);
                }
            }
            if !is_first && bytes <= 4 {
                let piece = if lanes == 1 { vector } else { vector.with_ints(bytes as u32 * 8) };
                let pieces = piece.with_lanes(XMM / 8 / bytes);
                cost += self.transfer_lanes(opcode, pieces, &[start / lanes % pieces.lanes]);
            }
            start += lanes;
            alignment = alignment.min(bytes);
        }
        cost
    }

    /// Under four bytes, a piece goes through a general register.
    fn piece_cost(&self, bytes: u64) -> Cost {
        Cost(if bytes < 4 || bytes == 32 && self.has("slow-unaligned-mem-32") { 2 } else { 1 })
    }

    fn transfer_lanes(&self, opcode: Opcode, vector: ValueType, lanes: &[u64]) -> Cost {
        if opcode == Opcode::Load {
            self.insert_lanes(vector, lanes)
        } else {
            self.extract_lanes(vector, lanes)
        }
    }
}

fn natural_alignment(ty: ValueType) -> u64 {
    ty.size().div_ceil(8).next_power_of_two()
}
