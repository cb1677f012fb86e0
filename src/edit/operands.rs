//! What an instruction may have for an operand, and changing it.

use super::Edit;
use crate::ir::{InstId, Opcode, Use, Value};

impl Edit<'_> {
    /// Whether `value` is computed on every way to `inst`, which is no phi.
    pub fn is_available(&self, value: Value, inst: InstId) -> bool {
        let function = self.function();
        let Value::Inst(source) = value else { return true };
        let Some((from, to)) = function.block_of(source).zip(function.block_of(inst)) else { return false };
        match function.opcode(source) {
            // Its result exists on the first edge only.
            Opcode::Invoke | Opcode::CallBr => function.successors(from).next().is_some_and(|next| {
                function.single_predecessor(next).is_some() && self.dominators().dominates(next, to)
            }),
            _ if from == to => function.comes_before(source, inst),
            _ => self.dominators().dominates(from, to),
        }
    }

    /// Wherever `inst` has `old` for an operand.
    pub fn replace_operand(&mut self, inst: InstId, old: Value, new: Value) {
        let count = self.function().operands(inst).len();
        for index in 0..count {
            if self.function().operand(inst, index) == old {
                self.set_operand(Use::new(inst, index), new);
            }
        }
    }
}
