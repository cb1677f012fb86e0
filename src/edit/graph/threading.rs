//! The changes to the graph that jump threading makes in a way of its own.

use super::distinct;
use crate::edit::Edit;
use crate::ir::{BlockAddressTarget, BlockId, Change, Position, Value};

/// A block with more instructions than this does not move into a shorter one.
const LONG_BLOCK: usize = 32;

impl Edit<'_> {
    /// `block` jumps to its successor `to`. Its condition stays, and so does a phi that is left with one entry.
    pub fn jump_keeping_phis(&mut self, block: BlockId, to: BlockId) {
        let mut dropped: Vec<_> = self.function.successors(block).collect();
        dropped.remove(dropped.iter().position(|&target| target == to).expect("a successor"));
        for target in dropped {
            self.remove_phi_source(target, block);
        }
        self.replace_by_jump(block, to);
    }

    /// Leaves the phis and the condition to the caller.
    pub fn replace_by_jump(&mut self, block: BlockId, to: BlockId) {
        let old = self.function.terminator(block);
        let jump = self.append_jump(block, to, Vec::new());
        self.copy_location(old, jump);
        self.erase(old);
    }

    /// LLVM's `MergeBasicBlockIntoOnlyPred`: `block` and its only predecessor become one, with the name and the
    /// place of `block`. Returns it. It has the predecessor's id if that is the entry, which cannot move, or is
    /// long, so that a chain of blocks takes linear time. If the address of `block` is taken, that becomes 1.
    pub fn absorb_predecessor(&mut self, block: BlockId) -> BlockId {
        let upper = self.function.single_predecessor(block).expect("one predecessor");
        for phi in self.function.phis(block).collect::<Vec<_>>() {
            match self.function.operand(phi, 0) {
                itself if itself == Value::Inst(phi) => self.erase_as_poison(phi),
                value => self.replace(phi, value),
            }
        }
        self.redirect_block_address(block, BlockAddressTarget::Deleted);
        let function = self.function();
        let is_long = function.insts(upper).nth(LONG_BLOCK.max(function.insts(block).count())).is_some();
        let keeps_upper =
            upper == function.entry() || (is_long && !self.module.is_address_taken(function, upper));
        let merged = if keeps_upper { upper } else { block };

        for at in self.function.uses(Value::Block(upper)).collect::<Vec<_>>() {
            self.set_operand(at, Value::Block(merged));
        }
        let jump = self.function.terminator(upper);
        self.move_debug_records(jump, self.function.first_non_phi(block));
        self.erase(jump);
        if keeps_upper {
            self.move_code(block, Position::end(upper));
            self.take_place_of(block, upper);
        } else {
            self.move_code(upper, Position::start(self.function, block));
            self.redirect_block_address(upper, BlockAddressTarget::Block(block));
            self.remove_block(upper);
        }
        merged
    }

    fn move_code(&mut self, from: BlockId, to: Position) {
        for inst in self.function.insts(from).collect::<Vec<_>>() {
            self.apply(Change::PlaceInst { inst, at: Some(to) });
        }
    }

    /// `heir` has the code of `block`, which goes.
    fn take_place_of(&mut self, block: BlockId, heir: BlockId) {
        for to in distinct(self.function.successors(heir)) {
            self.rename_phi_source(to, block, heir);
        }
        if heir != self.function.entry() {
            self.move_block(heir, block);
        }
        self.pin_words();
        let names = [heir, block].map(|it| self.function.block_name(it).clone());
        for (block, name) in [block, heir].into_iter().zip(names) {
            self.apply(Change::RenameBlock { block, name });
        }
        self.remove_block(block);
    }
}
