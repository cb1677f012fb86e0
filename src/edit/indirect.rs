//! Freeing the target of an `indirectbr` from its critical edge.
//!
//! The jump goes to the target's address, so no block can be put on that edge. Instead the target's code
//! moves to a block of its own, and every other predecessor gets there through a copy of the target.

use std::iter::successors;

use cranelift_entity::EntityRef;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Edit;
use crate::ir::{BlockId, Edge, Function, Opcode, Position, Use, Value};

/// The blocks that an `indirectbr` may jump to, each once.
pub fn indirect_targets(function: &Function) -> Vec<BlockId> {
    let mut seen = FxHashSet::default();
    let jumps = function.blocks().filter(|&block| ends_in_indirectbr(function, block));
    jumps.flat_map(|block| function.successors(block)).filter(|&target| seen.insert(target)).collect()
}

/// Whether one `indirectbr` edge enters `target`, and other edges too, all from a `br` or a `switch`.
pub fn needs_indirect_split(function: &Function, target: BlockId) -> bool {
    let mut indirect = 0;
    let mut direct = 0;
    for source in function.predecessors(target) {
        match function.opcode(function.terminator(source)) {
            Opcode::IndirectBr => indirect += 1,
            Opcode::Br | Opcode::Switch => direct += 1,
            _ => return false,
        }
    }
    indirect == 1 && direct > 0 && function.pad(target).is_none()
}

fn ends_in_indirectbr(function: &Function, block: BlockId) -> bool {
    function.opcode(function.terminator(block)) == Opcode::IndirectBr
}

/// `target` and `direct` now hold only phis, and both go on to `body`.
#[derive(Clone)]
pub struct IndirectSplit {
    pub target: BlockId,
    pub direct: BlockId,
    pub body: BlockId,
    /// Those into `direct`. The edges of one source are in a row.
    pub edges: Vec<Edge>,
}

impl Edit<'_> {
    /// `needs_indirect_split` holds for `target`.
    pub fn split_indirect_target(&mut self, target: BlockId) -> IndirectSplit {
        let phis: Vec<_> = self.function().phis(target).collect();
        let code = self.function().first_non_phi(target);
        let last = last_block(self.function());
        let (mut edges, jump) = edges_into(self.function(), target);
        let body = self.split_block(code, ".split");
        self.move_debug_records(self.function().terminator(target), code);
        // The block may be its own predecessor, or the last.
        let moved = |block| if block == target { body } else { block };
        let last = moved(last);
        let jump = moved(jump);
        for edge in &mut edges {
            edge.from = moved(edge.from);
        }

        let (direct, copies) = self.clone_block(target, ".clone", last);
        for &edge in &edges {
            self.set_operand(self.function().edge_slot(edge), Value::Block(direct));
        }
        for phi in phis {
            let copy = copies[&Value::Inst(phi)].as_inst().expect("a phi is copied");
            let from_jump = self.take_phi_entries(copy, |from| from == jump);
            let ty = self.function().inst(phi).ty;
            let indirect = self.insert_phi(Position::before(self.function(), phi), "ind", ty, &from_jump);
            let entries = [(Value::Inst(indirect), target), (Value::Inst(copy), direct)];
            let merge = self.insert_phi(Position::before(self.function(), code), "merge", ty, &entries);
            self.copy_location(phi, indirect);
            self.copy_location(phi, merge);
            self.replace(phi, Value::Inst(merge));
        }
        IndirectSplit { target, direct, body, edges }
    }
}

/// The direct edges, by source in the order of predecessors, and the source of the indirect one.
fn edges_into(function: &Function, target: BlockId) -> (Vec<Edge>, BlockId) {
    let edge = |at: Use| {
        let index = (at.index as usize).checked_sub(function.successor_slots(at.user).start)?;
        function
            .block_of(at.user)
            .filter(|_| function.opcode(at.user).is_terminator())
            .map(|from| Edge { from, index })
    };
    let edges = function.uses(Value::Block(target)).filter_map(edge);
    let (indirect, mut direct): (Vec<_>, Vec<_>) =
        edges.partition(|edge| ends_in_indirectbr(function, edge.from));
    let ranks: FxHashMap<_, _> =
        direct.iter().enumerate().rev().map(|(rank, edge)| (edge.from, rank)).collect();
    direct.sort_by_key(|edge| (ranks[&edge.from], edge.index));
    (direct, indirect[0].from)
}

/// The search starts at the newest block, which after one split is the last already.
fn last_block(function: &Function) -> BlockId {
    let newest = BlockId::new(function.block_capacity() - 1);
    let start = if function.has_block(newest) { newest } else { function.entry() };
    successors(Some(start), |&block| function.next_block(block)).last().unwrap_or(start)
}
