//! Reading phis.

use super::{BlockId, Function, InstId, Opcode, Value};

impl Function {
    /// Where `phi` has its first entry for `from`.
    pub fn incoming_index(&self, phi: InstId, from: BlockId) -> usize {
        let blocks = self.inst(phi).incoming_blocks();
        blocks.iter().position(|&block| block == from).expect("a phi has an entry for each edge")
    }

    pub fn incoming_value(&self, phi: InstId, from: BlockId) -> Value {
        self.operand(phi, self.incoming_index(phi, from))
    }

    /// Whether the phis of `block` take the same values from these two predecessors.
    pub fn phis_agree(&self, block: BlockId, one: BlockId, other: BlockId) -> bool {
        self.phis(block).all(|phi| self.incoming_value(phi, one) == self.incoming_value(phi, other))
    }

    /// The phi of `block` that `value` is.
    pub fn phi_of(&self, block: BlockId, value: Value) -> Option<InstId> {
        self.defined_by(value, Opcode::Phi).filter(|&phi| self.block_of(phi) == Some(block))
    }

    /// What `value` is when `block` is entered from `from`: LLVM's phi translation.
    pub fn value_on_entry(&self, value: Value, block: BlockId, from: BlockId) -> Value {
        self.phi_of(block, value).map_or(value, |phi| self.incoming_value(phi, from))
    }
}
