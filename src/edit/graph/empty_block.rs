//! Removing a block that holds only phis and a jump, so that its predecessors go straight on.

use super::LOOP_METADATA;
use crate::edit::Edit;
use crate::ir::{BlockAddressTarget, BlockId, Function, InstId, Opcode, Value};

/// Why the phis do not let an empty block go.
#[derive(Clone, Copy)]
pub enum PhiObstacle {
    /// This phi of the empty block is used by more than the phis on its edge.
    NeededElsewhere(InstId),
    /// `from` leads to both blocks, and this phi of the successor needs another value for each way.
    TellsEdgesApart { phi: InstId, from: BlockId },
}

/// Where `block` leads, if it is empty and that is not itself.
pub fn empty_block_successor(function: &Function, block: BlockId) -> Option<BlockId> {
    let jump = function.has_block(block).then(|| function.terminator(block))?;
    let is_empty = function.previous_inst(jump).is_none_or(|last| function.opcode(last) == Opcode::Phi);
    function.jump_target(block).filter(|&to| is_empty && to != block)
}

/// `block` is empty, and leads to `to`.
pub fn check_bypass(function: &Function, block: BlockId, to: BlockId) -> Result<(), PhiObstacle> {
    if let Some(phi) = phi_needed_elsewhere(function, block, to) {
        return Err(PhiObstacle::NeededElsewhere(phi));
    }
    let Some(first) = function.phis(to).next() else { return Ok(()) };
    let direct = function.inst(first).incoming_blocks();
    let mut sources: Vec<_> = function.predecessors(block).collect();
    sources.dedup();
    for from in sources.into_iter().filter(|from| direct.contains(from)) {
        let differs = |&phi: &InstId| {
            let through = function.value_on_entry(function.incoming_value(phi, block), block, from);
            through != function.incoming_value(phi, from)
        };
        if let Some(phi) = function.phis(to).find(differs) {
            return Err(PhiObstacle::TellsEdgesApart { phi, from });
        }
    }
    Ok(())
}

/// A phi of `block` can dissolve only into the entries for the edge to `to`.
pub fn phi_needed_elsewhere(function: &Function, block: BlockId, to: BlockId) -> Option<InstId> {
    function.phis(block).find(|&phi| {
        function.uses(Value::Inst(phi)).any(|at| {
            function.phi_of(to, Value::Inst(at.user)).is_none() || function.block_of_use(at) != block
        })
    })
}

impl Edit<'_> {
    /// The predecessors of the empty `block` now lead to its successor `to`, and so does its address.
    pub fn bypass_empty_block(&mut self, block: BlockId, to: BlockId) {
        let function = self.function();
        let sources: Vec<_> = match function.phis(block).next() {
            Some(phi) => function.inst(phi).incoming_blocks().to_vec(),
            None => function.predecessors(block).collect(),
        };
        for phi in function.phis(to).collect::<Vec<_>>() {
            let (value, _) = self.take_phi_entry(phi, self.function.incoming_index(phi, block));
            let entries: Vec<_> = match self.function.phi_of(block, value) {
                Some(inner) => self.function.incoming(inner).collect(),
                None => sources.iter().map(|&from| (value, from)).collect(),
            };
            for (value, from) in entries {
                self.add_phi_entry(phi, value, from);
            }
        }
        // If the block was a latch, its predecessors become latches.
        let jump = self.function.terminator(block);
        for &from in &sources {
            self.copy_attachments(jump, self.function.terminator(from), &[LOOP_METADATA]);
        }
        for at in self.function.uses(Value::Block(block)).collect::<Vec<_>>() {
            self.set_operand(at, Value::Block(to));
        }
        self.redirect_block_address(block, BlockAddressTarget::Block(to));
        for inst in self.function.insts(block).collect::<Vec<_>>().into_iter().rev() {
            self.erase(inst);
        }
        self.remove_block(block);
    }
}
