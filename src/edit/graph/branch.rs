//! Turning a two-way branch around, and letting it take over the branch that follows it.

use super::Refusal;
use crate::edit::Edit;
use crate::ir::{
    BlockId, Change, Detail, Function, InstId, Instruction, Opcode, Position, Types, Use, Value,
};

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
        let (module, weights) = (self.module(), self.function.inst(branch).attachment("prof"));
        if module.branch_weights(self.function, branch).is_some()
            && let Some([tags @ .., first, second]) =
                weights.and_then(|found| module.node_operands(&found.node)).as_deref()
        {
            let node = module.intern_node(&format!("!{{{}, {second}, {first}}}", tags.join(", ")));
            self.set_attachment(branch, "prof", Some(node));
        }
        self.swap_probabilities(branch);
    }

    /// `block` and its only predecessor end in two-way branches that share the destination `common`. The
    /// predecessor takes over the block's code, which touches no memory, and its other destination. The
    /// caller then mends the predecessor's condition.
    pub fn absorb_branch(&mut self, block: BlockId, common: BlockId) {
        let function = self.function();
        let into = function.single_predecessor(block).expect("one predecessor");
        let [upper, lower] = [into, block].map(|block| function.terminator(block));
        let slot = function.uses(Value::Block(block)).next().expect("an edge");
        let destinations: Vec<_> = function.successors(block).collect();
        let other = destinations[usize::from(destinations[0] == common)];
        let code: Vec<_> = function.insts(block).filter(|&inst| inst != lower).collect();
        self.unnoticed(|edit| {
            for phi in edit.function.phis(other).collect::<Vec<_>>() {
                edit.add_phi_entry(phi, edit.function.operand(phi, edit.phi_index(phi, block)), into);
            }
            edit.set_operand(slot, Value::Block(other));
            edit.move_debug_records(upper, code[0]);
            edit.move_debug_records(lower, upper);
            for inst in code {
                edit.apply(Change::PlaceInst { inst, at: Some(Position::before(edit.function, upper)) });
            }
            destinations.iter().for_each(|&to| edit.remove_predecessor(to, block));
            edit.erase(lower);
            edit.remove_block(block);
        });
        self.kept.remove_edges(block, common);
        self.kept.merge(self.function, block, into);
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
        if let Some(value) = function.int_value(condition) {
            return self.int(Types::BOOL, !value);
        }
        if function.constant(condition).is_some_and(|constant| constant.is_undefined()) {
            return condition;
        }
        let name = format!("{}.not", function.name_of(condition).map_or("", |name| name.text()));
        let attachments = super::attachments(function, branch, &["dbg"]);
        let xor = Instruction { attachments, ..Instruction::new(Opcode::Xor, Types::BOOL) };
        let operands = [condition, self.int(Types::BOOL, 1)];
        Value::Inst(self.build(Position::before(self.function, branch), &name, xor, operands))
    }
}
