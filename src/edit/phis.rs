//! Keeping phis in line with the edges into their block.

use super::Edit;
use crate::ir::{BlockId, Change, Detail, InstId, Instruction, Opcode, Position, TypeId, Use, Value};

impl Edit<'_> {
    /// A phi under a fresh name. `at` is among the phis of its block, or right after them.
    pub fn insert_phi(
        &mut self,
        at: Position,
        name: &str,
        ty: TypeId,
        entries: &[(Value, BlockId)],
    ) -> InstId {
        let phi = Instruction {
            name: Some(self.fresh_name(name)),
            detail: Detail::Incoming(Vec::new()),
            ..Instruction::new(Opcode::Phi, ty)
        };
        // Not by `insert`: no debug record may come before a phi.
        let phi = self.function.create_inst(phi);
        self.apply(Change::PlaceInst { inst: phi, at: Some(at) });
        for &(value, from) in entries {
            self.add_phi_entry(phi, value, from);
        }
        phi
    }

    pub fn add_phi_entry(&mut self, phi: InstId, value: Value, from: BlockId) {
        self.apply(Change::PushOperand { inst: phi, value, behind: None });
        self.apply(Change::PushIncomingBlock { phi, block: from });
    }

    /// As in LLVM 22, the last entry fills the gap.
    pub fn take_phi_entry(&mut self, phi: InstId, index: usize) -> (Value, BlockId) {
        let blocks = self.function.inst(phi).incoming_blocks();
        let entry = |index| (self.function.operand(phi, index), blocks[index]);
        let taken = entry(index);
        let (value, block) = entry(blocks.len() - 1);
        if index + 1 < blocks.len() {
            self.set_operand(Use::new(phi, index), value);
            self.apply(Change::SetIncomingBlock { at: Use::new(phi, index), block });
        }
        self.apply(Change::PopOperand { inst: phi });
        self.apply(Change::PopIncomingBlock { phi });
        taken
    }

    /// Takes the entries from the chosen blocks, the last first.
    pub fn take_phi_entries(
        &mut self,
        phi: InstId,
        is_chosen: impl Fn(BlockId) -> bool,
    ) -> Vec<(Value, BlockId)> {
        let blocks = self.function.inst(phi).incoming_blocks();
        let chosen: Vec<_> = (0..blocks.len()).rev().filter(|&index| is_chosen(blocks[index])).collect();
        chosen.into_iter().map(|index| self.take_phi_entry(phi, index)).collect()
    }

    /// One edge from `from` to `block` is going away. A phi that is left with one value is replaced by it.
    pub fn remove_predecessor(&mut self, block: BlockId, from: BlockId) {
        for phi in self.function().phis(block).collect::<Vec<_>>() {
            self.take_phi_entry(phi, self.function.incoming_index(phi, from));
            if self.function.operands(phi).all(|value| value == Value::Inst(phi)) {
                self.erase_as_poison(phi);
            } else {
                self.fold_uniform_phi(phi);
            }
        }
    }

    /// Like `remove_predecessor`, but every phi stays.
    pub fn remove_phi_source(&mut self, block: BlockId, from: BlockId) {
        for phi in self.function().phis(block).collect::<Vec<_>>() {
            self.take_phi_entry(phi, self.function.incoming_index(phi, from));
        }
    }

    /// A new edge from `from` gives the phis of `block` what the edge from `model` gives them.
    pub fn add_phi_source(&mut self, block: BlockId, from: BlockId, model: BlockId) {
        for phi in self.function().phis(block).collect::<Vec<_>>() {
            self.add_phi_entry(phi, self.function.incoming_value(phi, model), from);
        }
    }

    /// `from` has one edge to the block of `phi`.
    pub fn set_incoming_value(&mut self, phi: InstId, from: BlockId, value: Value) {
        self.set_operand(Use::new(phi, self.function.incoming_index(phi, from)), value);
    }

    /// Not by `move_inst`: no debug record may come before a phi.
    pub fn move_phi(&mut self, phi: InstId, to: Position) {
        self.apply(Change::PlaceInst { inst: phi, at: Some(to) });
    }

    /// Every edge from `old` into `block` now comes from `new`.
    pub fn rename_phi_source(&mut self, block: BlockId, old: BlockId, new: BlockId) {
        for phi in self.function().phis(block).collect::<Vec<_>>() {
            let entries = self.function.incoming(phi).enumerate().filter(|(_, entry)| entry.1 == old);
            for at in entries.map(|(index, _)| Use::new(phi, index)).collect::<Vec<_>>() {
                self.apply(Change::SetIncomingBlock { at, block: new });
            }
        }
    }

    /// One edge into `block` now comes from `new` and not from `old`.
    pub(super) fn redirect_phi_entry(&mut self, block: BlockId, old: BlockId, new: BlockId) {
        // The phis of a block nearly always list their predecessors in the same order.
        let mut index = 0;
        for phi in self.function().phis(block).collect::<Vec<_>>() {
            if self.function().inst(phi).incoming_blocks()[index] != old {
                index = self.function.incoming_index(phi, old);
            }
            self.apply(Change::SetIncomingBlock { at: Use::new(phi, index), block: new });
        }
    }

    /// Drops all of a phi's entries for `from`, and keeps the order of the others, as LLVM 12 does.
    pub(super) fn remove_phi_entries(&mut self, phi: InstId, from: BlockId) {
        let entries: Vec<_> = self.function().incoming(phi).collect();
        let first = entries.iter().position(|entry| entry.1 == from).unwrap_or(entries.len());
        for _ in first..entries.len() {
            self.apply(Change::PopOperand { inst: phi });
        }
        for &(value, _) in entries[first..].iter().filter(|entry| entry.1 != from) {
            self.apply(Change::PushOperand { inst: phi, value, behind: None });
        }
        let blocks = entries.iter().map(|entry| entry.1).filter(|&block| block != from).collect();
        self.redefine(phi, |phi| phi.detail = Detail::Incoming(blocks));
    }

    /// Replaces a phi that has one value, not counting itself, by that value. Says whether it did.
    pub fn fold_uniform_phi(&mut self, phi: InstId) -> bool {
        let values = || self.function.operands(phi).filter(|&value| value != Value::Inst(phi));
        let Some(only) = values().next().filter(|&first| values().all(|value| value == first)) else {
            return false;
        };
        self.replace(phi, only);
        true
    }
}
