//! Turning a two-way branch around.

use super::Refusal;
use crate::edit::Edit;
use crate::ir::{BlockId, Change, Detail, Function, InstId, Opcode, Types, Use, Value};

pub fn check_swap(function: &Function, block: BlockId) -> Result<(), Refusal> {
    function.branch_condition(block).map(drop).ok_or(Refusal::NoTwoWayBranch(block))
}

impl Edit<'_> {
    /// LLVM's `InvertBranch`: negates the condition and swaps the successors, so the program does the same.
    pub fn invert_branch(&mut self, block: BlockId) {
        let branch = self.function.terminator(block);
        let negated = self.negate(self.function.operand(branch, 0), branch);
        self.set_operand(Use::new(branch, 0), negated);
        self.swap_successors(block);
    }

    /// LLVM's `swapSuccessors`. Weights and probabilities go with their destinations; the condition stays.
    pub fn swap_successors(&mut self, block: BlockId) {
        let branch = self.function.terminator(block);
        let [yes, no] = [1, 2].map(|index| Use::new(branch, index));
        let [if_true, if_false] = [1, 2].map(|index| self.function.operand(branch, index));
        if if_true != if_false {
            // Each destination keeps its order of predecessors.
            let behind = self.function.newer_use(yes);
            self.unnoticed(|edit| {
                edit.apply(Change::SetOperand { at: yes, value: if_false, behind: Some(no) });
                edit.apply(Change::SetOperand { at: no, value: if_true, behind });
            });
        }
        if let Some(&[first, second]) = self.module.branch_weights(self.function, branch).as_deref() {
            self.change_branch_weights(branch, &[second, first]);
        }
        if let Some(journal) = &mut self.journal {
            journal.swap(branch);
        }
    }

    fn negate(&mut self, condition: Value, branch: InstId) -> Value {
        let function = self.function();
        if let Some(compare) = condition.as_inst()
            && let Some(predicate) = function.inst(compare).predicate()
            && function.has_one_use(condition)
        {
            self.redefine(compare, |inst| inst.detail = Detail::Compare(predicate.inverse(inst.opcode)));
            return condition;
        }
        let name = format!("{}.not", function.name_of(condition).map_or("", |name| name.text()));
        let operands = [condition, self.int(Types::BOOL, 1)];
        self.fold_binary(Opcode::Xor, operands)
            .unwrap_or_else(|| self.compute_before(branch, &name, Opcode::Xor, Types::BOOL, &operands))
    }
}
