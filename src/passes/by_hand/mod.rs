//! Edits that the user makes on the page. Each is one step, like any that a pass takes.

mod aside;
mod named;
mod reasons;
#[cfg(test)]
mod tests;
mod weights;

use serde::{Deserialize, Serialize};

pub use self::aside::Unweighed;
pub use self::named::NamedEdit;
use self::reasons::Done;
use super::wording::{arrow, block_name};
use crate::edit::Edit;
use crate::edit::graph::{self, Lcssa, Refusal};
use crate::ir::{BlockId, Edge, Function, InstId, Module, Opcode};

/// Blocks and instructions go by their ids, which are the same whenever the same steps are taken again.
/// An edge is its source and its index among the successors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum HandEdit {
    SplitEdge {
        from: u32,
        index: u32,
    },
    SplitPredecessors {
        block: u32,
        predecessors: Vec<u32>,
    },
    SplitBlock {
        block: u32,
        before: u32,
    },
    /// Into its predecessor.
    MergeBlock {
        block: u32,
    },
    DeleteBlock {
        block: u32,
    },
    SwapSuccessors {
        block: u32,
    },
    /// The other edges share the rest in the proportions that they had.
    SetProbability {
        from: u32,
        index: u32,
        probability: f64,
    },
}

impl HandEdit {
    /// A sentence that says why the edit is not allowed, if it is not.
    pub fn check(&self, module: &Module, function: &Function) -> Result<(), String> {
        let name = |block| block_name(function, block);
        let cannot = |subject: String, verb: &str, refusal: Refusal| {
            format!("{subject} cannot be {verb}: {}.", refusal.cause(function))
        };
        match *self {
            Self::SplitEdge { from, index } => {
                let edge = find_edge(function, from, index)?;
                let subject =
                    || format!("The edge {}", arrow(function, edge.from, function.destination(edge)));
                graph::check_split_edge(function, edge).map_err(|why| cannot(subject(), "split", why))
            }
            Self::SplitPredecessors { block, ref predecessors } => {
                let block = find_block(function, block)?;
                let chosen =
                    predecessors.iter().map(|&id| find_block(function, id)).collect::<Result<Vec<_>, _>>()?;
                graph::check_split_predecessors(function, block, &chosen)
                    .map_err(|why| cannot(format!("The predecessors of {}", name(block)), "split", why))
            }
            Self::SplitBlock { block, before } => {
                let block = find_block(function, block)?;
                let before = function.insts(block).find(|inst| inst.as_u32() == before);
                let before = before.ok_or_else(|| format!("That instruction is not in {}.", name(block)))?;
                graph::check_split_block(function, before)
                    .map_err(|why| cannot(name(block), "split there", why))
            }
            Self::MergeBlock { block } => {
                let block = find_block(function, block)?;
                graph::check_merge(module, function, block)
                    .map(drop)
                    .map_err(|why| cannot(name(block), "merged", why))
            }
            Self::DeleteBlock { block } => {
                let block = find_block(function, block)?;
                graph::check_delete(module, function, block)
                    .map_err(|why| cannot(name(block), "deleted", why))
            }
            Self::SwapSuccessors { block } => graph::check_swap(function, find_block(function, block)?)
                .map_err(|why| cannot("The successors".into(), "swapped", why)),
            Self::SetProbability { from, index, probability } => {
                let from = find_edge(function, from, index)?.from;
                if function.successors(from).len() == 1 {
                    Err(format!("{} has one successor, so this edge is always taken.", name(from)))
                } else if function.opcode(function.terminator(from)) == Opcode::CatchSwitch {
                    Err("A catchswitch cannot have branch weights.".into())
                } else if !(0.0..=1.0).contains(&probability) {
                    Err("A probability is between 0% and 100%.".into())
                } else {
                    Ok(())
                }
            }
        }
    }

    /// Takes one step, which is a refusal if `check` objects.
    pub fn apply(&self, edit: &mut Edit<'_>) {
        if let Err(why) = self.check(edit.module(), edit.function()) {
            return edit.decide(Done::Refused(why));
        }
        match *self {
            Self::SetProbability { from, index, probability } => {
                weights::set_probability(edit, edge(from, index), probability);
            }
            _ => {
                // What exists is updated in place.
                edit.loops();
                edit.memory();
                edit.step(|edit| self.reshape(edit));
            }
        }
    }

    fn reshape(&self, edit: &mut Edit<'_>) -> Done {
        match *self {
            Self::SplitEdge { from, index } => {
                let edge = edge(from, index);
                let to = edit.function().destination(edge);
                let was_critical = graph::is_critical(edit.function(), edge);
                Done::SplitEdge { edge, to, was_critical, middle: edit.split_any_edge(edge) }
            }
            Self::SplitPredecessors { block, ref predecessors } => {
                let block = BlockId::from_u32(block);
                let chosen = graph::distinct(predecessors.iter().map(|&id| BlockId::from_u32(id)));
                let split = edit.split_predecessors(block, &chosen, ".split", Lcssa::Ignore);
                Done::SplitPredecessors {
                    block,
                    chosen,
                    split,
                    phis: edit.function().phis(split.block).collect(),
                }
            }
            Self::SplitBlock { block, before } => {
                let before = InstId::from_u32(before);
                Done::SplitBlock {
                    block: BlockId::from_u32(block),
                    before,
                    tail: edit.split_block(before, ""),
                }
            }
            Self::MergeBlock { block } => {
                let block = BlockId::from_u32(block);
                let phis = edit.function().phis(block).collect();
                Done::Merged { block, phis, into: edit.merge_into_predecessor(block) }
            }
            Self::DeleteBlock { block } => {
                edit.delete_dead_block(BlockId::from_u32(block));
                Done::Deleted(BlockId::from_u32(block))
            }
            Self::SwapSuccessors { block } => {
                edit.invert_branch(BlockId::from_u32(block));
                Done::Swapped(BlockId::from_u32(block))
            }
            Self::SetProbability { .. } => unreachable!("it changes no shape"),
        }
    }
}

fn edge(from: u32, index: u32) -> Edge {
    Edge { from: BlockId::from_u32(from), index: index as usize }
}

fn find_block(function: &Function, id: u32) -> Result<BlockId, String> {
    let block = ((id as usize) < function.block_capacity()).then(|| BlockId::from_u32(id));
    block
        .filter(|&block| function.has_block(block))
        .ok_or_else(|| "That block is not in the function at this step.".into())
}

fn find_edge(function: &Function, from: u32, index: u32) -> Result<Edge, String> {
    let from = find_block(function, from)?;
    function
        .edges(from)
        .nth(index as usize)
        .ok_or_else(|| format!("{} has no such edge.", block_name(function, from)))
}
