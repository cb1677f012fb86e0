//! Putting a block on an edge.
//!
//! The edge keeps its source and its index, and so its probability. The new block has one way on.

use super::{LOOP_METADATA, Refusal, attachments};
use crate::edit::Edit;
use crate::ir::{BlockId, Change, Edge, Function, InstId, Opcode, Position, Value};

/// Its source has several successors, and its destination several predecessors.
pub fn is_critical(function: &Function, edge: Edge) -> bool {
    function.successors(edge.from).len() > 1
        && function.predecessors(function.destination(edge)).nth(1).is_some()
}

pub fn check_split_edge(function: &Function, edge: Edge) -> Result<(), Refusal> {
    let block = function.destination(edge);
    Refusal::if_indirect(function, edge.from, block)?;
    function.pad(block).map_or(Ok(()), |pad| Err(Refusal::Pad { block, pad }))
}

/// The `indirectbr` or the pad because of which no block can be put on an edge.
pub fn obstacle(function: &Function, edge: Edge) -> Option<InstId> {
    check_split_edge(function, edge).err()?.culprit()
}

impl Edit<'_> {
    /// LLVM's `SplitKnownCriticalEdge`, for any edge. The new branch inherits the source's metadata of the
    /// given kinds.
    pub fn split_edge(&mut self, edge: Edge, inherited: &[&str]) -> BlockId {
        self.split_parallel_edges(&[edge], inherited)
    }

    /// Leads all edges from `edges[0].from` to one destination through a single new block.
    pub fn split_parallel_edges(&mut self, edges: &[Edge], inherited: &[&str]) -> BlockId {
        let function = self.function();
        let from = edges[0].from;
        let to = function.destination(edges[0]);
        let name =
            format!("{}.{}_crit_edge", function.block_name(from).text(), function.block_name(to).text());
        let middle = self.put_block_on(edges, &name, from, inherited);
        self.redirect_phi_entry(to, from, middle);
        if edges.len() > 1 {
            for phi in self.function().phis(to).collect::<Vec<_>>() {
                self.remove_phi_entries(phi, from);
            }
        }
        middle
    }

    /// LLVM's `SplitEdge`: an edge that is not critical is split by cutting the block at one of its ends.
    pub fn split_any_edge(&mut self, edge: Edge) -> BlockId {
        let function = self.function();
        let to = function.destination(edge);
        if is_critical(function, edge) {
            self.split_edge(edge, &["dbg", LOOP_METADATA])
        } else if function.single_predecessor(to).is_some() {
            let name = format!("{}.split", function.block_name(to).text());
            let above = function.previous_block(to).expect("no edge leads to the entry");
            let middle = self.put_block_on(&[edge], &name, above, &["dbg"]);
            let at = Some(Position::start(self.function, middle));
            for inst in self.function().phis(to).collect::<Vec<_>>() {
                self.apply(Change::PlaceInst { inst, at });
            }
            middle
        } else if function.opcode(function.terminator(edge.from)) == Opcode::Br {
            self.split_block(function.terminator(edge.from), "")
        } else {
            self.split_edge(edge, &["dbg"])
        }
    }

    /// Leaves the phis to the caller.
    fn put_block_on(&mut self, edges: &[Edge], name: &str, after: BlockId, inherited: &[&str]) -> BlockId {
        let to = self.function.destination(edges[0]);
        let inherited = attachments(self.function, self.function.terminator(edges[0].from), inherited);
        let middle = self.unnoticed(|edit| {
            let middle = edit.insert_block(name, after);
            edit.append_jump(middle, to, inherited);
            for &edge in edges {
                edit.set_operand(edit.function.edge_slot(edge), Value::Block(middle));
            }
            middle
        });
        self.kept.split_predecessors(self.function, to, middle);
        middle
    }
}
