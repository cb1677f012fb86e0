//! Putting a block on an edge.
//!
//! The edge keeps its source and its index, and so its probability. The new block has one way on.

use super::Edit;
use crate::ir::{BlockId, Edge, Function, InstId, Instruction, Opcode, Position, Types, Value};

/// Its source has several successors, and its destination several predecessors.
pub fn is_critical(function: &Function, edge: Edge) -> bool {
    function.successors(edge.from).len() > 1
        && function.predecessors(function.destination(edge)).nth(1).is_some()
}

/// The `indirectbr` or the pad because of which no block can be put on an edge.
pub fn obstacle(function: &Function, edge: Edge) -> Option<InstId> {
    let terminator = function.terminator(edge.from);
    match function.opcode(terminator) {
        Opcode::IndirectBr => Some(terminator),
        _ => function.pad(function.destination(edge)),
    }
}

impl Edit<'_> {
    /// The new branch inherits the source's metadata of the given kinds.
    pub fn split_edge(&mut self, edge: Edge, inherited: &[&str]) -> BlockId {
        let function = self.function();
        let (to, slot) = (function.destination(edge), function.edge_slot(edge));
        let name =
            format!("{}.{}_crit_edge", function.block_name(edge.from).text(), function.block_name(to).text());
        let attachments = inherited.iter().filter_map(|kind| function.inst(slot.user).attachment(kind));
        let branch = Instruction {
            attachments: attachments.cloned().collect(),
            ..Instruction::new(Opcode::Br, Types::VOID)
        };

        let middle = self.insert_block(&name, edge.from);
        self.insert(Position { block: middle, before: None }, branch, [Value::Block(to)]);
        self.set_operand(slot, Value::Block(middle));
        self.redirect_phi_entry(to, edge.from, middle);
        middle
    }

    /// Leads all edges from `edges[0].from` to one destination through a single new block.
    pub fn split_parallel_edges(&mut self, edges: &[Edge], inherited: &[&str]) -> BlockId {
        let (from, to) = (edges[0].from, self.function().destination(edges[0]));
        let middle = self.split_edge(edges[0], inherited);
        for &edge in &edges[1..] {
            self.set_operand(self.function().edge_slot(edge), Value::Block(middle));
        }
        if edges.len() > 1 {
            for phi in self.function().phis(to).collect::<Vec<_>>() {
                self.remove_phi_entries(phi, from);
            }
        }
        middle
    }
}
