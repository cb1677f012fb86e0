//! A value is a real one if the program would be undefined otherwise: it is branched on, say.

use std::iter::successors;

use super::Facts;
use super::poison::DEFINED;
use crate::analysis::effects::Effects;
use crate::ir::{BlockId, InstId, Opcode, Slot, Use, Value};

/// How many instructions after a definition LLVM reads.
const LOOKAHEAD: usize = 31;

/// One poison argument makes the result of these poison.
const STRICT_INTRINSICS: &str = "sadd uadd ssub usub smul umul.with.overflow sshl.sat ushl.sat ctpop \
     ctlz cttz abs smax smin umax umin scmp ucmp is.fpclass ptrmask bitreverse bswap fshl fshr pow powi \
     canonicalize sqrt sin cos log log10 log2 exp exp2 exp10 floor ceil trunc rint nearbyint round \
     roundeven lrint llrint";

impl Facts<'_> {
    /// Whether the code that is sure to run after the definition needs a real value. Poison, unlike
    /// `undef`, can be followed through the results that it spoils.
    pub(super) fn is_soon_relied_on(self, value: Value, only_poison: bool) -> bool {
        let function = self.function;
        let home = value.as_inst().map_or(function.entry(), |inst| self.block(inst));
        let first = value.as_inst().map_or(function.insts(home).next(), |inst| function.next_inst(inst));
        let mut visited = vec![home];
        let mut onwards = |block: BlockId| {
            let mut targets = function.successors(block);
            let next =
                targets.next().filter(|next| only_poison && targets.len() == 0 && !visited.contains(next))?;
            visited.push(next);
            function.insts(next).find(|&inst| function.opcode(inst) != Opcode::Phi)
        };
        let code = successors(first, |&inst| function.next_inst(inst).or_else(|| onwards(self.block(inst))));

        let mut spoilt = vec![value];
        for inst in code.filter(|&inst| !function.calls_intrinsic(inst, "dbg")).take(LOOKAHEAD) {
            let operands =
                function.operands(inst).enumerate().filter(|(_, operand)| spoilt.contains(operand));
            let tainted: Vec<_> = operands.map(|(index, _)| Use::new(inst, index)).collect();
            if tainted.iter().any(|&at| self.needs_real_value(at, only_poison)) {
                return true;
            }
            let effects = Effects::of(self.module, function, inst);
            if !effects.always_continues() {
                return false;
            }
            let is_either_arm = function.opcode(inst) == Opcode::Select && tainted.len() > 1;
            if only_poison && (is_either_arm || tainted.iter().any(|&at| self.passes_poison_on(at))) {
                spoilt.push(Value::Inst(inst));
            }
        }
        false
    }

    /// Whether a branch that dominates the block of `at` depends on the value.
    pub(super) fn was_branched_on(self, value: Value, at: InstId, only_poison: bool) -> bool {
        let function = self.function;
        let block = self.block(at);
        let Some(dominators) = self.dominators.filter(|_| self.is_reachable(block)) else { return false };
        let is_branch_above = |at: Use| {
            matches!(function.opcode(at.user), Opcode::Br | Opcode::Switch)
                && self.block(at.user) != block
                && dominators.dominates(self.block(at.user), block)
        };
        function.uses(value).any(|at| {
            is_branch_above(at)
                || (only_poison
                    && self.passes_poison_on(at)
                    && function.uses(Value::Inst(at.user)).any(is_branch_above))
        })
    }

    fn needs_real_value(self, at: Use, only_poison: bool) -> bool {
        use Opcode::*;
        let function = self.function;
        let index = at.index as usize;
        match function.opcode(at.user) {
            Load | CmpXchg | AtomicRmw | Br | Switch => index == 0,
            Store => index == 1,
            Ret => self.module.signature_has(&function.name, Slot::Result, "noundef"),
            Call | Invoke => {
                index + 1 == function.operands(at.user).len()
                    || function.calls_intrinsic(at.user, "assume") && index == 0
                    || DEFINED
                        .iter()
                        .any(|key| self.module.call_has(function, at.user, Slot::Argument(index), key))
            }
            opcode => only_poison && opcode.is_division() && index == 1,
        }
    }

    pub(super) fn passes_poison_on(self, at: Use) -> bool {
        use Opcode::*;
        match self.function.opcode(at.user) {
            Select => at.index == 0,
            Call => STRICT_INTRINSICS.split(' ').any(|base| self.function.calls_intrinsic(at.user, base)),
            ICmp | FCmp | GetElementPtr | FNeg => true,
            opcode => opcode.is_binary() || opcode.is_cast(),
        }
    }
}
