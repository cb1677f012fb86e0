//! The transforms that change how a value is computed.

pub mod alignments;
pub mod assumptions;
pub mod bit_reversal;
pub mod compare_order;
pub mod fortified_calls;
pub mod freezes;
pub mod infinities;
pub mod invariant_groups;
pub mod masked_loads;
pub mod overflow;
pub mod phi_types;
pub mod phis;
pub mod single_bits;
pub mod splats;
pub mod vector_shifts;
pub mod zero_geps;

use super::Rewrite;
use crate::ir::{InstId, Instruction, Opcode, Position, TypeId, Value};

impl Rewrite<'_, '_> {
    /// An instruction without flags ahead of `next`, whose source location it takes.
    fn emit(&mut self, next: InstId, name: &str, opcode: Opcode, ty: TypeId, operands: &[Value]) -> Value {
        self.emit_as(next, name, Instruction::new(opcode, ty), operands)
    }

    fn emit_as(&mut self, next: InstId, name: &str, instruction: Instruction, operands: &[Value]) -> Value {
        let at = Position::before(self.function(), next);
        let inst = self.build(at, name, instruction, operands.iter().copied());
        self.copy_location(next, inst);
        Value::Inst(inst)
    }

    fn emit_call(
        &mut self,
        next: InstId,
        name: &str,
        callee: &str,
        ty: TypeId,
        arguments: &[Value],
    ) -> InstId {
        let at = Position::before(self.function(), next);
        let call = self.call(at, name, callee, ty, arguments);
        self.copy_location(next, call);
        call
    }

    /// Replaces the uses of `inst`, and erases it with all that only it needed.
    fn supersede(&mut self, inst: InstId, with: Value) {
        self.replace(inst, with);
        self.erase_if_dead(Value::Inst(inst));
    }

    /// Empty if `inst` has a number for a name.
    fn stem(&self, inst: InstId) -> String {
        self.function().inst(inst).name.as_ref().map_or("", |name| name.text()).into()
    }
}
