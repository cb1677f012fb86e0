//! The instructions that exist only to state an assumption. They leave no machine code, so they cost nothing.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::effects::Effects;
use crate::ir::{Function, InstId, Module, Value};

/// The `llvm.assume` calls among `insts`, and what only they need. As in LLVM, each value is judged once.
pub fn ephemeral_values(
    module: &Module,
    function: &Function,
    insts: impl Iterator<Item = InstId>,
) -> FxHashSet<InstId> {
    let mut waiting: VecDeque<_> = insts.filter(|&inst| function.calls_intrinsic(inst, "assume")).collect();
    let mut ephemeral = FxHashSet::default();
    let mut seen = FxHashSet::default();
    while let Some(inst) = waiting.pop_front() {
        if function.uses(Value::Inst(inst)).all(|at| ephemeral.contains(&at.user)) {
            ephemeral.insert(inst);
            waiting.extend(function.operands(inst).filter_map(Value::as_inst).filter(|&operand| {
                seen.insert(operand)
                    && !function.opcode(operand).is_terminator()
                    && !Effects::of(module, function, operand).has_side_effects()
            }));
        }
    }
    ephemeral
}
