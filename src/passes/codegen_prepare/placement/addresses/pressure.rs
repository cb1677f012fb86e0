//! Whether folding an instruction that has other users would take more registers.
//!
//! If everyone can fold it, it disappears. If not, it stays, and so do the values that it is made from.

use super::matcher::Matcher;
use super::mode::Mode;
use super::{Access, Obstacle};
use crate::ir::{InstId, Opcode, Traits, Use, Value};
use crate::passes::codegen_prepare::placement::assembly::memory_operands;

const MAX_USES: usize = 100;

impl Matcher<'_, '_> {
    /// `inst` has just been folded into `before`. Returns what speaks against that.
    pub fn register_pressure(&mut self, inst: InstId, before: Mode) -> Option<Obstacle> {
        let is_new =
            |&register: &Value| before.registers().all(|old| old != register) && !self.is_live(register);
        let register = self.found.mode.registers().find(is_new)?;
        let user = match self.accesses_through(inst) {
            Ok(accesses) => Some(accesses.into_iter().find(|&access| !self.could_fold(access, inst))?.inst),
            Err(user) => user,
        };
        Some(Obstacle::Pressure { inst, register, user })
    }

    /// Whether `value` takes no register, or has one in the access's block anyway.
    fn is_live(&self, value: Value) -> bool {
        let function = self.edit.function();
        value.is_constant()
            || function
                .defined_by(value, Opcode::Alloca)
                .is_some_and(|alloca| function.is_static_alloca(alloca))
            || function.block_of(self.access.inst).is_some_and(|block| function.is_used_in(value, block))
    }

    /// All accesses whose address is made from `root`. Fails with a user that needs its value for something
    /// else, or without one if there are too many uses to look at.
    fn accesses_through(&self, root: InstId) -> Result<Vec<Access>, Option<InstId>> {
        let function = self.edit.function();
        let mut reached = vec![root];
        let mut accesses = Vec::new();
        let mut uses_seen = 0;
        let mut pending = reached.clone();
        while let Some(inst) = pending.pop() {
            if !self.is_address_arithmetic(inst) {
                return Err(Some(inst));
            }
            for at in function.uses(Value::Inst(inst)) {
                uses_seen += 1;
                match Access::of(function, at.user) {
                    _ if uses_seen > MAX_USES => return Err(None),
                    Some((access, operand)) if operand == at.index as usize => accesses.push(access),
                    _ if self.takes_any_address(at) || reached.contains(&at.user) => {}
                    _ => {
                        reached.push(at.user);
                        pending.push(at.user);
                    }
                }
            }
        }
        Ok(accesses)
    }

    fn is_address_arithmetic(&self, inst: InstId) -> bool {
        let types = &self.edit.module().types;
        let function = self.edit.function();
        let ty = function.inst(inst).ty;
        match function.opcode(inst) {
            Opcode::GetElementPtr | Opcode::Add | Opcode::PtrToInt | Opcode::IntToPtr => true,
            Opcode::Mul | Opcode::Shl => function.int_value(function.operand(inst, 1)).is_some(),
            Opcode::BitCast | Opcode::AddrSpaceCast => {
                ty != function.type_of(function.operand(inst, 0))
                    && (types.is_int(ty) || types.is_pointer(ty))
            }
            _ => false,
        }
    }

    /// A cold call can afford to compute an address again, and inline assembly may take it as a mode.
    fn takes_any_address(&self, at: Use) -> bool {
        let function = self.edit.function();
        let is_for_size = |block| self.state.heat.is_for_size(block);
        function.opcode(at.user) == Opcode::Call
            && (self.edit.module().call_traits(function, at.user).contains(Traits::COLD)
                && !function.block_of(at.user).is_some_and(is_for_size)
                || memory_operands(function, at.user).contains(&(at.index as usize)))
    }
}
