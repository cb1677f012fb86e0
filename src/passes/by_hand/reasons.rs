//! What an edit by hand did, in words.

use crate::analysis::{LoopRole, Probability};
use crate::edit::graph::Split;
use crate::edit::{Context, Entry, Ledger, Outcome, Reason, Subject};
use crate::ir::{BlockId, Edge, Function, InstId};
use crate::passes::split_wording::{IRREDUCIBLE, pads_made, phis_made};
use crate::passes::wording::{arrow, block_name, blocks_listed, counted, inst_name, listed, traffic};

pub enum Done {
    Refused(String),
    SplitEdge {
        edge: Edge,
        to: BlockId,
        middle: BlockId,
        was_critical: bool,
    },
    SplitPredecessors {
        block: BlockId,
        chosen: Vec<BlockId>,
        split: Split,
        phis: Vec<InstId>,
    },
    SplitBlock {
        block: BlockId,
        before: InstId,
        tail: BlockId,
    },
    Merged {
        block: BlockId,
        into: BlockId,
        phis: Vec<InstId>,
    },
    Deleted(BlockId),
    Swapped(BlockId),
    Weighed {
        edge: Edge,
        destinations: Vec<BlockId>,
        before: Vec<Probability>,
        after: Vec<Probability>,
        /// LLVM would not take the weights at their word.
        is_overruled: bool,
    },
}

impl Reason for Done {
    fn outcome(&self) -> Outcome {
        if matches!(self, Self::Refused(_)) { Outcome::Refused } else { Outcome::Rewritten }
    }

    fn subject(&self) -> Subject {
        match *self {
            Self::Refused(_) => Subject::default(),
            Self::SplitEdge { edge, .. } | Self::Weighed { edge, .. } => {
                Subject { edge: Some(edge), ..Subject::default() }
            }
            Self::SplitPredecessors { block, .. }
            | Self::SplitBlock { block, .. }
            | Self::Merged { into: block, .. }
            | Self::Deleted(block)
            | Self::Swapped(block) => Subject { blocks: vec![block], ..Subject::default() },
        }
    }

    fn title(&self, function: &Function) -> String {
        let name = |block: &BlockId| block_name(function, *block);
        match self {
            Self::Refused(_) => "Cannot edit".into(),
            Self::SplitEdge { edge, to, .. } => format!("Split {}", arrow(function, edge.from, *to)),
            Self::SplitPredecessors { block, chosen, .. } => {
                format!("Split {} off {}", counted(chosen.len(), "predecessor"), name(block))
            }
            Self::SplitBlock { block, .. } => format!("Split {} in two", name(block)),
            Self::Merged { block, into, .. } => format!("Merge {} into {}", name(block), name(into)),
            Self::Deleted(block) => format!("Delete {}", name(block)),
            Self::Swapped(block) => format!("Swap the successors of {}", name(block)),
            Self::Weighed { edge, destinations, after, .. } => {
                format!(
                    "Set {} for {}",
                    after[edge.index].percent(),
                    arrow(function, edge.from, destinations[edge.index])
                )
            }
        }
    }

    fn sentence(&self, function: &Function) -> String {
        let name = |block: &BlockId| block_name(function, *block);
        match self {
            Self::Refused(why) => why.clone(),
            Self::SplitEdge { edge, to, middle, was_critical } => format!(
                "The {}edge {} is split by the new block {}, where code runs on that edge alone.",
                if *was_critical { "critical " } else { "" },
                arrow(function, edge.from, *to),
                name(middle)
            ),
            Self::SplitPredecessors { block, chosen, split, phis } => {
                let old = name(block);
                let new = name(&split.block);
                let moved = match chosen[..] {
                    [] => format!(
                        "The new block {new} leads to {old}. Nothing leads to it, so it gives poison to \
                         any phi."
                    ),
                    _ => format!(
                        "The edges from {} to {old} now go through the new block {new}.",
                        blocks_listed(function, chosen)
                    ),
                };
                moved
                    + &phis_made(function, phis)
                    + &pads_made(function, *block, split)
                    + &loop_effect(split, &old, &new)
            }
            Self::SplitBlock { block, before, tail } => format!(
                "{} is cut before {}. The rest moves to the new block {}, with the edges and their \
                 probabilities.",
                name(block),
                inst_name(function, *before),
                name(tail)
            ),
            Self::Merged { block, into, phis } => {
                let folded = format!(
                    " One predecessor leaves a phi no choice, so that is the end of {}.",
                    listed(function, phis)
                );
                let block = name(block);
                let into = name(into);
                let folded = if phis.is_empty() { "" } else { &folded };
                format!(
                    "{into} leads only to {block}, and nothing else does, so the two become one \
                     block.{folded}"
                )
            }
            Self::Deleted(block) => {
                format!(
                    "No other block leads to {}, so it is deleted, and so are its entries in phis.",
                    name(block)
                )
            }
            Self::Swapped(block) => format!(
                "The successors of {} change places, and their probabilities with them. The condition is \
                 negated, so the program does what it did.",
                name(block)
            ),
            Self::Weighed { edge, destinations, after, is_overruled, .. } => format!(
                "The edge {} is now taken {} of the time, and the other edges share the rest in the \
                 proportions that they had. The probabilities are written as !prof weights.{}",
                arrow(function, edge.from, destinations[edge.index]),
                after[edge.index].percent(),
                if *is_overruled {
                    " LLVM will overrule them: it does not believe in an edge that must end in unreachable."
                } else {
                    ""
                }
            ),
        }
    }

    fn ledgers(&self, context: &Context<'_>) -> Vec<Ledger> {
        match self {
            Self::SplitEdge { edge, .. } => vec![traffic(context, &[*edge], "How often is it taken?")],
            Self::Weighed { destinations, before, after, .. } => {
                let row = |((&to, before), after): ((_, &Probability), &Probability)| {
                    Entry::code(
                        block_name(context.function, to),
                        [before.percent(), after.percent(), after.0.to_string()],
                    )
                };
                vec![Ledger {
                    title: "The new weights".into(),
                    columns: vec!["Successor", "Before", "After", "Weight"],
                    rows: destinations.iter().zip(before).zip(after).map(row).collect(),
                    result: "The weights add up to 2³¹".into(),
                    note:
                        "LLVM keeps a probability as a number of 2³¹ths, so it reads these without rounding."
                            .into(),
                }]
            }
            _ => Vec::new(),
        }
    }
}

fn loop_effect(split: &Split, old: &str, new: &str) -> String {
    match split.role {
        _ if split.is_irreducible() => IRREDUCIBLE.into(),
        LoopRole::Entering => format!(" It lies before the loop at {old}."),
        LoopRole::Latch => format!(" It is a latch of the loop at {old}."),
        LoopRole::Header => format!(" {new} is the loop's header now."),
        LoopRole::OuterHeader => format!(" {new} heads a new loop around the one at {old}."),
        LoopRole::Plain | LoopRole::SecondEntry => String::new(),
    }
}
