//! Whether an integer has just one bit set.

use super::Probe;
use crate::analysis::value::Int;
use crate::analysis::value::idioms::Recurrence;
use crate::analysis::value::term::Term;
use crate::ir::{Flag, Opcode, Predicate};

impl Term<'_> {
    pub fn is_power_of_two(self, or_zero: bool, probe: Probe) -> bool {
        use Opcode::*;
        if self.is_constant() {
            return self.int().is_some_and(|int| int.is_power_of_two() || (or_zero && int.is_zero()));
        }
        let counts_one = |condition: Self| {
            condition.icmp().is_some_and(|test| {
                let is_one = test.predicate == Predicate::Eq && test.right.is(1);
                let is_below_two = test.predicate == Predicate::Ult && test.right.is(2);
                test.left.calls("ctpop")
                    && test.left.operand(0) == self
                    && (is_one || (or_zero && is_below_two))
            })
        };
        if (or_zero && self.is_bool()) || self.assumed_conditions(probe).into_iter().any(counts_one) {
            return true;
        }
        let (Some(opcode), Some(probe)) = (self.opcode(), probe.deeper()) else { return false };
        let holds = |index| self.operand(index).is_power_of_two(or_zero, probe);
        match opcode {
            // To shift these out takes an amount that gives poison.
            Shl if self.operand(0).is(1) => true,
            LShr if self.operand(0).int().is_some_and(Int::is_signed_min) => true,
            ZExt => holds(0),
            Trunc => or_zero && holds(0),
            Shl => (or_zero || self.cannot_wrap()) && holds(0),
            LShr => (or_zero || self.has(Flag::EXACT)) && holds(0),
            UDiv => self.has(Flag::EXACT) && holds(0),
            Mul => holds(1) && holds(0) && (or_zero || self.is_non_zero(probe)),
            And => {
                let isolates = |[one, other]: [Self; 2]| {
                    other.negated() == Some(one) && (or_zero || one.is_non_zero(probe))
                };
                (or_zero && (holds(1) || holds(0))) || self.either_way(And).any(isolates)
            }
            Select => holds(1) && holds(2),
            Phi => {
                self.recurrence().is_some_and(|recurrence| keeps_one_bit(&recurrence, or_zero, probe))
                    || self.incoming().all(|(value, end)| {
                        value == self || value.is_power_of_two(or_zero, probe.behind_phi(end))
                    })
            }
            Call if self.extreme().is_some() => holds(1) && holds(0),
            Call if self.calls("fshl") || self.calls("fshr") => {
                self.operand(0) == self.operand(1) && holds(0)
            }
            Call => (self.calls("bswap") || self.calls("bitreverse")) && holds(0),
            _ => false,
        }
    }
}

fn keeps_one_bit(&Recurrence { start, update, step }: &Recurrence<'_>, or_zero: bool, probe: Probe) -> bool {
    let probe = Probe { at: None, ..probe };
    let loses_nothing = or_zero || update.cannot_wrap() || update.has(Flag::EXACT);
    loses_nothing
        && start.is_power_of_two(or_zero, probe)
        && match update.opcode() {
            Some(Opcode::Mul) => step.is_power_of_two(or_zero, probe),
            _ if update.operand(1) != step => false,
            Some(Opcode::UDiv) => step.is_power_of_two(false, probe),
            opcode => matches!(opcode, Some(Opcode::Shl | Opcode::LShr)),
        }
}
