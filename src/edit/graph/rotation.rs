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
            edit.copy_phi_entries(header, preheader, &ValueMap::default());
            edit.drop_phi_entries(header, preheader);
        });
        self.kept.rotate(id, latch, body);
    }

    /// The branch of `guard` is known to enter the loop at `header`, and becomes a jump.
    pub fn remove_guard(&mut self, guard: BlockId, header: BlockId) {
        self.unnoticed(|edit| edit.jump_keeping_phis(guard, header));
        self.kept.remove_guard(self.function, guard, header);
    }

    /// `block` jumps to its successor `to`. Its condition stays, and so does a phi that is left with one entry.
    pub fn jump_keeping_phis(&mut self, block: BlockId, to: BlockId) {
        let old = self.function.terminator(block);
        let mut dropped: Vec<_> = self.function.successors(block).collect();
        dropped.remove(dropped.iter().position(|&target| target == to).expect("a successor"));
        for target in dropped {
            self.drop_phi_entries(target, block);
        }
        let jump = self.append_jump(block, to, Vec::new());
        self.copy_location(old, jump);
        self.erase(old);
    }

    /// One edge from `from` to `block` is going away. Its phis stay, however few entries they are left with.
    pub fn drop_phi_entries(&mut self, block: BlockId, from: BlockId) {
        for phi in self.function.phis(block).collect::<Vec<_>>() {
            self.take_phi_entry(phi, self.function.incoming_index(phi, from));
        }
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
