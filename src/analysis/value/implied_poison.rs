//! Whether one value is poison whenever another is.

use super::Facts;
use crate::ir::{InstId, Opcode, Use, Value};

/// How many definitions deep LLVM looks, on either side.
const MAX_DEPTH: u32 = 2;

impl Facts<'_> {
    /// If `cause` is poison, so is `effect`.
    pub fn implies_poison(self, cause: Value, effect: Value) -> bool {
        self.has_only_causes_of(cause, effect, 0)
    }

    fn has_only_causes_of(self, cause: Value, effect: Value, depth: u32) -> bool {
        let through_operands = |inst| {
            !self.makes_poison(inst)
                && self
                    .function
                    .operands(inst)
                    .all(|operand| self.has_only_causes_of(operand, effect, depth + 1))
        };
        self.is_never_poison(cause, None)
            || self.flows_into(cause, effect, 0)
            || (depth < MAX_DEPTH && cause.as_inst().is_some_and(through_operands))
    }

    fn flows_into(self, cause: Value, effect: Value, depth: u32) -> bool {
        let Some(inst) = effect.as_inst().filter(|_| cause != effect && depth < MAX_DEPTH) else {
            return cause == effect;
        };
        let through_operand = |(index, operand)| {
            self.passes_poison_on(Use::new(inst, index)) && self.flows_into(cause, operand, depth + 1)
        };
        // The result and the flag of checked arithmetic are poison together.
        let is_related = |call| {
            self.checked_arithmetic(cause) == Some(call) || self.function.operands(call).any(|v| v == cause)
        };
        self.function.operands(inst).enumerate().any(through_operand)
            || self.checked_arithmetic(effect).is_some_and(is_related)
    }

    /// The `*.with.overflow` call that `value` is a part of.
    fn checked_arithmetic(self, value: Value) -> Option<InstId> {
        let call =
            self.function.operand(self.function.defined_by(value, Opcode::ExtractValue)?, 0).as_inst()?;
        self.function.intrinsic(call)?.contains(".with.overflow").then_some(call)
    }
}
