//! The existing value, or the constant, that an instruction is equal to.

use super::{Facts, fold};
use crate::ir::{Constant, ConstantKind, InstId, Opcode, Predicate, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Simplified {
    Value(Value),
    Constant(Constant),
}

impl Facts<'_> {
    pub fn simplify(self, inst: InstId) -> Option<Simplified> {
        let simplified = match self.function.opcode(inst) {
            Opcode::Phi => self.simplify_phi(inst),
            Opcode::Select => self.simplify_select(inst).map(Simplified::Value),
            Opcode::Freeze => {
                let operand = self.function.operand(inst, 0);
                self.is_well_defined(operand, Some(inst)).then_some(Simplified::Value(operand))
            }
            _ => self.fold(inst).map(Simplified::Constant).or_else(|| self.apply_identity(inst)),
        }?;
        // Unreachable code may define a value by itself.
        let is_circular = simplified == Simplified::Value(Value::Inst(inst));
        Some(if is_circular {
            Simplified::Constant(Constant::poison(self.function.inst(inst).ty))
        } else {
            simplified
        })
    }

    /// The result of an operation, a cast or a comparison whose operands are all constants.
    fn fold(self, id: InstId) -> Option<Constant> {
        let inst = self.function.inst(id);
        let operand = |index| self.function.constant(self.function.operand(id, index));
        match inst.predicate() {
            Some(predicate) => fold::compare(self.module, predicate, operand(0)?, operand(1)?),
            None if inst.opcode.is_binary() => {
                fold::binary(&self.module.types, inst.opcode, operand(0)?, operand(1)?)
            }
            None if inst.opcode.is_cast() => {
                fold::cast(&self.module.types, inst.opcode, operand(0)?, inst.ty)
            }
            None => None,
        }
    }

    fn simplify_phi(self, phi: InstId) -> Option<Simplified> {
        let mut only = None;
        let mut has_undef = false;
        let mut has_poison = false;
        for value in self.function.operands(phi).filter(|&value| value != Value::Inst(phi)) {
            match self.kind(value) {
                Some(ConstantKind::Undef) => has_undef = true,
                Some(ConstantKind::Poison) => has_poison = true,
                _ if *only.get_or_insert(value) != value => return None,
                _ => {}
            }
        }
        let Some(only) = only else {
            let constant = if has_undef { Constant::undef } else { Constant::poison };
            return Some(Simplified::Constant(constant(self.function.inst(phi).ty)));
        };
        // The value must exist on the edges that lacked it, and may not make `undef` any worse.
        let can_fill_gaps =
            || self.exists_before(only, phi) && (!has_undef || self.is_never_poison(only, Some(phi)));
        (!(has_undef || has_poison) || can_fill_gaps()).then_some(Simplified::Value(only))
    }

    fn simplify_select(self, select: InstId) -> Option<Value> {
        let [condition, yes, no] = [0, 1, 2].map(|index| self.function.operand(select, index));
        let int = |value| self.function.splat_value(value);
        let yields_to = |arm, other| match self.kind(arm) {
            Some(ConstantKind::Poison) => true,
            Some(ConstantKind::Undef) => self.is_never_poison(other, None),
            _ => false,
        };
        let is_boolean = self.function.type_of(condition) == self.function.type_of(yes);
        match int(condition) {
            Some(taken) => Some(if taken == 0 { no } else { yes }),
            None if is_boolean && (int(yes), int(no)) == (Some(-1), Some(0)) => Some(condition),
            None if yes == no || yields_to(yes, no) => Some(no),
            None if yields_to(no, yes) => Some(yes),
            None => self.arm_by_equality(condition, yes, no),
        }
    }

    /// `a == b ? a : b` is `b`. Equal pointers may still differ in what they can reach.
    fn arm_by_equality(self, condition: Value, yes: Value, no: Value) -> Option<Value> {
        let compare = self.function.defined_by(condition, Opcode::ICmp)?;
        let compared = [0, 1].map(|index| self.function.operand(compare, index));
        if (compared != [yes, no] && compared != [no, yes])
            || !self.module.types.is_int(self.function.type_of(yes))
        {
            return None;
        }
        match self.function.inst(compare).predicate()? {
            Predicate::Eq => Some(no),
            Predicate::Ne => Some(yes),
            _ => None,
        }
    }

    /// Whether `value` is defined on every path into the block of `phi`.
    fn exists_before(self, value: Value, phi: InstId) -> bool {
        let Some(inst) = value.as_inst() else { return true };
        let home = self.block(inst);
        let block = self.block(phi);
        let is_terminator = self.function.opcode(inst).is_terminator();
        let Some(dominators) = self.dominators else {
            return home == self.function.entry() && !is_terminator;
        };
        if is_terminator {
            let normal = self.function.successors(home).next().expect("a call has somewhere to return to");
            self.edge_dominates(home, normal, block)
        } else {
            dominators.dominates(home, block) && (home != block || !self.is_reachable(block))
        }
    }
}
