//! A block or an edge that the user has selected: why it has its figure, and what an edit of it can name.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::Walk;
use crate::ir::{BlockId, Edge, InstId, Opcode, Printer};
use crate::passes::wording::block_name;
use crate::view::{Explanation, Moment, explain_block, explain_edge};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// File and line, from `!dbg`.
    pub source: Option<String>,
    /// The header of the innermost loop around a block.
    pub header: Option<Handle>,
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
                Some(Inspection {
                    explanation,
                    source: source(moment, [moment.function.terminator(block)].into_iter()),
                    header: None,
                    predecessors: Vec::new(),
                    instructions: Vec::new(),
                })
            }
            None => Some(Inspection {
                explanation: explain_block(moment, &snapshot, block)?,
                source: source(moment, moment.function.insts(block)),
                header: snapshot
                    .loop_around(block)
                    .map(|header| Handle { id: header.as_u32(), text: block_name(moment.function, header) }),
                predecessors: predecessors(moment, block),
                instructions: instructions(moment, block),
            }),
        })
    }
}

fn source(
    Moment { module, function, .. }: Moment<'_>,
    mut insts: impl Iterator<Item = InstId>,
) -> Option<String> {
    insts.find_map(|inst| module.source_place(&function.inst(inst).attachments))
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
