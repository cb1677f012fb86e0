//! How well a pointer is known to be aligned.

use super::{Facts, MAX_DEPTH};
use crate::ir::{Constant, InstId, Opcode, Type, Value};

/// LLVM knows no alignment above this power of two.
const MAX_EXPONENT: u32 = 32;

impl Facts<'_> {
    /// A power of two that divides the address.
    pub fn alignment(self, pointer: Value) -> u64 {
        self.alignment_within(pointer, MAX_DEPTH)
    }

    pub(super) fn alignment_within(self, pointer: Value, depth: u32) -> u64 {
        let multiple = match pointer {
            Value::Param(_) => self.stated_alignment(pointer),
            Value::Inst(inst) if depth > 0 => self.divisor_of_result(inst, depth),
            _ => self.function.constant(pointer).and_then(|constant| self.divisor_of_constant(constant)),
        };
        multiple.map_or(1, |multiple| 1 << multiple.trailing_zeros().min(MAX_EXPONENT))
    }

    fn stated_alignment(self, pointer: Value) -> Option<u64> {
        self.module.value_attributes(self.function, pointer)?.number("align")
    }

    /// A number with no more trailing zeros than the address of a global, or of a part of one, can have.
    fn divisor_of_constant(self, mut constant: &Constant) -> Option<u64> {
        let module = self.module;
        let mut offset = 0u64;
        while let Some(expression) = module.expression(constant) {
            if expression.opcode != Opcode::BitCast {
                offset = offset.wrapping_add_signed(expression.offset(module)?);
            }
            constant = &expression.operands[0];
        }
        Some(module.stated_alignment(constant.global()?)? | offset)
    }

    /// The same, of an instruction's result.
    fn divisor_of_result(self, inst: InstId, depth: u32) -> Option<u64> {
        let function = self.function;
        let of = |value| self.alignment_within(value, depth - 1);
        match function.opcode(inst) {
            Opcode::Alloca => function.inst(inst).alignment(),
            Opcode::Call | Opcode::Invoke => self.stated_alignment(Value::Inst(inst)),
            Opcode::Load => {
                self.module.attached(&function.inst(inst).attachments, "align")?.integers().next()
            }
            Opcode::BitCast => Some(of(function.operand(inst, 0))),
            Opcode::Select => function.operands(inst).skip(1).map(of).min(),
            // One step beyond a phi, since it may lead in circles.
            Opcode::Phi => {
                function.operands(inst).map(|value| self.alignment_within(value, u32::from(depth > 1))).min()
            }
            Opcode::GetElementPtr => {
                Some(self.divisor_of_offset(inst, depth - 1)? | of(function.operand(inst, 0)))
            }
            _ => None,
        }
    }

    /// The same, of what a `getelementptr` adds to its base.
    fn divisor_of_offset(self, gep: InstId, depth: u32) -> Option<u64> {
        let function = self.function;
        let types = &self.module.types;
        let layout = &self.module.data_layout;
        let mut constant = 0u64;
        let mut varying = 0;
        for (position, index) in function.operands(gep).enumerate().skip(1) {
            let outer = function.indexed_type(types, gep, position - 1).filter(|_| position > 1);
            let stride = || layout.size_of(types, function.indexed_type(types, gep, position)?);
            match (function.int_value(index), outer) {
                (Some(field), Some(outer)) if matches!(types.structure(outer), Type::Struct { .. }) => {
                    constant = constant.wrapping_add(layout.field_offset(types, outer, field as usize)?);
                }
                (Some(count), _) => constant = constant.wrapping_add(stride()?.wrapping_mul(count as u64)),
                (None, _) => {
                    let low_zeros = self.low_zeros_within(index, depth).min(MAX_EXPONENT);
                    varying |= stride()?.wrapping_mul(1 << low_zeros);
                }
            }
        }
        Some(constant | varying)
    }
}
