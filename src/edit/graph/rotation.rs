//! The changes of edges that rotate a loop, with the dominators and the loop nest updated in place.

use crate::analysis::LoopId;
use crate::edit::{Edit, ValueMap, mapped};
use crate::ir::{BlockId, Change, Position, Use, Value};

impl Edit<'_> {
    /// The preheader of the loop ends in a copy of its header's branch, which makes `body` the header. The phis
    /// behind that branch get the header's own values from the preheader too, for the caller to mend.
    pub fn enter_loop_at(&mut self, id: LoopId, body: BlockId, copies: &ValueMap) {
        let (function, loops) = (self.function(), self.loops());
        let header = loops.header(id);
        let preheader = loops.preheader(function, id).expect("a preheader");
        let latch = loops.latch(function, id).expect("one latch");
        self.unnoticed(|edit| {
            let jump = edit.function.terminator(preheader);
            let branch = edit.function.terminator(header);
            let operands: Vec<_> =
                edit.function.operands(branch).map(|value| mapped(copies, value)).collect();
            edit.insert(Position::end(preheader), edit.function.inst(branch).clone(), operands);
            edit.erase(jump);
            for to in edit.function.successors(header).collect::<Vec<_>>() {
                edit.add_phi_source(to, preheader, header);
            }
            edit.remove_phi_source(header, preheader);
        });
        self.kept.rotate(id, latch, body);
    }

    /// The branch of `guard` is known to enter the loop at `header`, and becomes a jump.
    pub fn remove_guard(&mut self, guard: BlockId, header: BlockId) {
        self.unnoticed(|edit| edit.jump_keeping_phis(guard, header));
        self.kept.remove_guard(self.function, guard, header);
    }

    /// `latch` has no phis, and one predecessor, which ends in a two-way branch. Its code moves ahead of that
    /// branch, which then leads to the header.
    pub fn speculate_latch(&mut self, latch: BlockId) {
        let into = self.function.single_predecessor(latch).expect("one predecessor");
        let header = self.function.jump_target(latch).expect("a jump");
        let [branch, jump] = [into, latch].map(|block| self.function.terminator(block));
        self.forget_memory();
        self.unnoticed(|edit| {
            let first = edit.function.first_non_phi(latch);
            edit.move_debug_records(branch, first);
            edit.move_debug_records(jump, branch);
            for inst in Vec::from_iter(edit.function.insts(latch).filter(|&inst| inst != jump)) {
                edit.apply(Change::PlaceInst { inst, at: Some(Position::before(edit.function, branch)) });
            }
            edit.erase(jump);
            edit.rename_phi_source(header, latch, into);
            let side = if edit.function.operand(branch, 1) == Value::Block(latch) { 1 } else { 2 };
            edit.set_operand(Use::new(branch, side), Value::Block(header));
            edit.remove_block(latch);
        });
        self.kept.merge(self.function, latch, into);
        self.inherit_name(latch, into);
    }
}
