//! Edges that have changed since the dominator tree was built, and whether the tree holds all the same.

use smallvec::SmallVec;

use crate::analysis::Dominators;
use crate::ir::{BlockId, Change, Function, InstId, Value};

/// The dominator tree as it was, and each source and destination between which edges have come or gone since.
pub struct Pending {
    pub tree: Dominators,
    pub edges: Vec<(BlockId, BlockId)>,
}

impl Pending {
    pub fn still_holds(&self, function: &Function) -> bool {
        let tree = &self.tree;
        let has_edge =
            |from, to| function.has_block(from) && function.successors(from).any(|next| next == to);
        self.edges.iter().all(|&(from, to)| match tree.parent(to) {
            _ if !tree.is_reachable(from) => true,
            // A new edge is no way around the immediate dominator.
            Some(parent) if has_edge(from, to) => tree.dominates(parent, from),
            // A lost edge closed a cycle, or the immediate dominator has a shorter way.
            Some(parent) => tree.dominates(to, from) || has_edge(parent, to),
            None => false,
        })
    }
}

/// The source and the destination of each edge that `change` adds or removes.
pub fn changed_edges(function: &Function, change: &Change) -> SmallVec<[(BlockId, BlockId); 2]> {
    let edge = |inst: InstId, value: Value| function.block_of(inst).zip(value.as_block());
    match *change {
        Change::PlaceInst { inst, at } if function.opcode(inst).is_terminator() => {
            let sources = function.block_of(inst).into_iter().chain(at.map(|at| at.block));
            let destinations = || function.operands(inst).filter_map(Value::as_block);
            sources.flat_map(|from| destinations().map(move |to| (from, to))).collect()
        }
        Change::SetOperand { at, value, .. } => {
            let old = function.operand(at.user, at.index as usize);
            [old, value].into_iter().filter_map(|value| edge(at.user, value)).collect()
        }
        Change::PushOperand { inst, value, .. } => edge(inst, value).into_iter().collect(),
        Change::PopOperand { inst } => {
            function.operands(inst).next_back().and_then(|value| edge(inst, value)).into_iter().collect()
        }
        _ => SmallVec::new(),
    }
}
