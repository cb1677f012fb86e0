//! A block or an edge that the user has selected: why it has its figure, and what an edit of it can name.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::Walk;
use crate::ir::{BlockId, Edge, Opcode, Printer};
use crate::passes::wording::block_name;
use crate::view::{Explanation, Moment, explain_block, explain_edge};

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Spot {
    pub block: u32,
    /// One of the block's edges, in place of the block.
    pub edge: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Inspection {
    pub explanation: Explanation,
    /// Each once.
    pub predecessors: Vec<Handle>,
    /// Those after the phis, before which the block might be split.
    pub instructions: Vec<Handle>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Handle {
    pub id: u32,
    pub text: String,
}

impl Walk {
    pub(crate) fn inspect(&mut self, step: usize, spot: Spot) -> Option<Inspection> {
        let (snapshot, block) = (self.any_snapshot(step), BlockId::from_u32(spot.block));
        self.at(step, |moment| match spot.edge {
            Some(index) => {
                let explanation = explain_edge(moment, &snapshot, Edge { from: block, index })?;
                Some(Inspection { explanation, predecessors: Vec::new(), instructions: Vec::new() })
            }
            None => Some(Inspection {
                explanation: explain_block(moment, &snapshot, block)?,
                predecessors: predecessors(moment, block),
                instructions: instructions(moment, block),
            }),
        })
    }
}

/// In the order of the text.
fn predecessors(Moment { function, .. }: Moment<'_>, block: BlockId) -> Vec<Handle> {
    let sources: FxHashSet<_> = function.predecessors(block).collect();
    let handle = |from: BlockId| Handle { id: from.as_u32(), text: block_name(function, from) };
    function.blocks().filter(|from| sources.contains(from)).map(handle).collect()
}

fn instructions(Moment { module, function, .. }: Moment<'_>, block: BlockId) -> Vec<Handle> {
    let mut printer = Printer::stable(module, function);
    let insts = function.insts(block).filter(|&inst| function.opcode(inst) != Opcode::Phi);
    insts.map(|inst| Handle { id: inst.as_u32(), text: printer.capture(|p| p.instruction(inst)) }).collect()
}
