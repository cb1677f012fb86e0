//! Letting one block stand for another.

use crate::edit::Edit;
use crate::ir::{BlockAddressTarget, BlockId, Change, Value};

impl Edit<'_> {
    /// Whatever names `block` now names `target`, whose phis already expect that. `block` is removed, and
    /// nothing outside it uses what it computes.
    pub fn replace_block(&mut self, block: BlockId, target: BlockId) {
        for at in self.function.uses(Value::Block(block)).collect::<Vec<_>>() {
            self.set_operand(at, Value::Block(target));
        }
        self.forward_address(block, BlockAddressTarget::Block(target));
        for inst in self.function.insts(block).collect::<Vec<_>>().into_iter().rev() {
            self.erase(inst);
        }
        self.remove_block(block);
    }

    /// Says what becomes of each `blockaddress` that leads to `block`, which is about to go.
    pub fn forward_address(&mut self, block: BlockId, target: BlockAddressTarget) {
        for name in self.module().addresses_of(self.function, block).cloned().collect::<Vec<_>>() {
            self.apply(Change::RedirectBlockAddress { name, target: Some(target) });
        }
    }

    /// An empty name leaves it unnamed.
    pub fn rename_block(&mut self, block: BlockId, wanted: &str) {
        self.names.release(Some(self.function.block_name(block)));
        let name = self.fresh_name(wanted);
        self.apply(Change::RenameBlock { block, name });
    }
}
