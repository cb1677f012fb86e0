//! Keeping loop exits dedicated, which `opt` does only while an earlier pass has left the loop nest current.
//!
//! A block on an edge out of a loop is itself outside the loop. The exit behind it then has a predecessor
//! from outside, so the loop's other edges to it are given an exit of their own.

use super::reasons::Obstacle;
use crate::edit::graph::{Lcssa, Refusal, distinct};
use crate::edit::{Context, Edit, Ledger, Outcome, Reason, Subject};
use crate::ir::{BlockId, Edge, Function, InstId, Opcode};
use crate::passes::wording::{block_name, blocks_listed, listed};

pub struct Exits {
    are_kept: bool,
    has_indirect_branch: bool,
}

impl Exits {
    pub fn of(edit: &Edit<'_>) -> Self {
        let function = edit.function();
        let is_indirect = |block| function.opcode(function.terminator(block)) == Opcode::IndirectBr;
        Self { are_kept: edit.has_required_loops(), has_indirect_branch: function.blocks().any(is_indirect) }
    }

    /// The sources of the edges that will need a new exit once `edge` is split.
    pub fn others(&self, edit: &Edit<'_>, edge: Edge) -> Result<Vec<BlockId>, Obstacle> {
        if !self.are_kept {
            return Ok(Vec::new());
        }
        let function = edit.function();
        let loops = edit.loops();
        let to = function.destination(edge);
        let home = loops.innermost(edge.from);
        let others = || function.predecessors(to).filter(|&from| from != edge.from);
        let is_exit = loops.is_exit_edge(edge.from, to);
        // LLVM lets an `indirectbr` stand in the way even of an edge that stays in the loop.
        let matters = is_exit || (self.has_indirect_branch && home.is_some());
        if !matters || others().any(|from| loops.innermost(from) != home) {
            return Ok(Vec::new());
        }
        others().try_for_each(|from| Refusal::if_indirect(function, from, to)).map_err(Obstacle::OfLoop)?;
        Ok(if is_exit { others().collect() } else { Vec::new() })
    }
}

/// Returns the new exit.
pub fn dedicate(edit: &mut Edit<'_>, old: BlockId, sources: &[BlockId], lcssa: Lcssa) -> BlockId {
    let mut new = old;
    edit.step(|edit| {
        new = edit.split_predecessors(old, sources, "split", lcssa).block;
        let phis = edit.function().phis(new).collect();
        KeptDedicated { old, new, phis, sources: distinct(sources.iter().copied()) }
    });
    new
}

struct KeptDedicated {
    old: BlockId,
    new: BlockId,
    sources: Vec<BlockId>,
    phis: Vec<InstId>,
}

impl Reason for KeptDedicated {
    fn outcome(&self) -> Outcome {
        Outcome::Rewritten
    }

    fn subject(&self) -> Subject {
        Subject { blocks: vec![self.old], ..Subject::default() }
    }

    fn title(&self, function: &Function) -> String {
        format!("Keep the exit to {} dedicated", block_name(function, self.old))
    }

    fn sentence(&self, function: &Function) -> String {
        let phis = format!(" Their values pass through {}.", listed(function, &self.phis));
        format!(
            "The loop nest is current from earlier in the pipeline, so loop exits are kept dedicated. \
             Only the loop led to {}, but the block just made is outside it. So the edges from {} get \
             the new exit {}.{}",
            block_name(function, self.old),
            blocks_listed(function, &self.sources),
            block_name(function, self.new),
            if self.phis.is_empty() { "" } else { &phis }
        )
    }

    fn ledgers(&self, _: &Context<'_>) -> Vec<Ledger> {
        Vec::new()
    }
}
