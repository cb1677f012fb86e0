//! Gives a function's blocks the ids that they have in another print of it.

use cranelift_entity::{EntityRef, SecondaryMap};

use super::{BlockId, Detail, Function, Name, Value};

impl Function {
    /// `ids` has a distinct one for each block.
    pub fn renumber_blocks(&mut self, ids: &SecondaryMap<BlockId, Option<BlockId>>) {
        let new = |block: BlockId| ids[block].expect("every block has an id");
        let old = std::mem::take(&mut self.blocks);
        for _ in 0..=old.keys().map(|block| new(block).index()).max().unwrap_or(0) {
            self.create_block(Name::Numbered(0));
        }
        for (block, mut node) in old {
            node.previous = node.previous.map(new);
            node.next = node.next.map(new);
            self.blocks[new(block)] = node;
        }
        self.entry = self.entry.map(new);
        for node in self.insts.values_mut() {
            node.block = node.block.map(new);
            for operand in &mut node.operands {
                operand.value =
                    operand.value.as_block().map_or(operand.value, |block| Value::Block(new(block)));
            }
            if let Detail::Incoming(blocks) = &mut node.inst.detail {
                for block in blocks.iter_mut() {
                    *block = new(*block);
                }
            }
        }
    }
}
