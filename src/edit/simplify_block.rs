//! LLVM's `SimplifyInstructionsInBlock`: simplifies a block's code, and follows what that frees or changes elsewhere.

use rustc_hash::FxHashSet;

use super::Edit;
use crate::analysis::effects::is_trivially_dead;
use crate::ir::{BlockId, InstId, Value};

impl Edit<'_> {
    pub fn simplify_block(&mut self, block: BlockId) {
        let mut pending = Vec::new();
        let mut is_pending = FxHashSet::default();
        let mut own = self.function.insts(block).collect::<Vec<_>>().into_iter();
        while let Some(inst) = own.find(|inst| !is_pending.contains(inst)).or_else(|| pending.pop()) {
            is_pending.remove(&inst);
            let affected = self.simplify_or_erase(inst);
            pending.extend(affected.into_iter().filter(|&other| other != inst && is_pending.insert(other)));
        }
    }

    /// Returns the instructions that are worth a look because of it.
    fn simplify_or_erase(&mut self, inst: InstId) -> Vec<InstId> {
        let is_dead = |edit: &Self, inst| is_trivially_dead(edit.module, edit.function, inst);
        if !self.function.has_inst(inst) || self.function.opcode(inst).is_terminator() {
            return Vec::new();
        }
        if is_dead(self, inst) {
            let operands: Vec<_> = self.function.operands(inst).filter_map(Value::as_inst).collect();
            self.erase(inst);
            return operands.into_iter().filter(|&operand| is_dead(self, operand)).collect();
        }
        let Some(simplified) = self.facts().simplify(inst) else { return Vec::new() };
        let users = self.function.uses(Value::Inst(inst)).map(|at| at.user).collect();
        let value = self.value_of(simplified);
        self.replace_uses(inst, value);
        if is_dead(self, inst) {
            self.erase(inst);
        }
        users
    }
}
