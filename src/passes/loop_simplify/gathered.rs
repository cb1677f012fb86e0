//! What a new block is for, and the words for making one.

use rustc_hash::FxHashSet;

use crate::edit::graph::Split;
use crate::edit::{Context, Entry, Ledger, Outcome, Reason, Subject};
use crate::ir::{BlockId, Function, InstId};
use crate::passes::split_wording::{IRREDUCIBLE, pads_made, phis_made};
use crate::passes::wording::{block_name, blocks_listed, counted, inst_name};

#[derive(Clone, Copy)]
pub enum Goal {
    Preheader,
    Exit { outsider: BlockId },
    OuterLoop { phi: InstId },
    BackEdge,
}

/// The edges from `sources` to `block` go through a new block.
pub struct Gathered {
    /// Of the loop that is being simplified.
    pub header: BlockId,
    pub goal: Goal,
    pub block: BlockId,
    pub sources: Vec<BlockId>,
    pub edges: usize,
    pub split: Split,
    pub phis: Vec<InstId>,
}

impl Goal {
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Preheader => ".preheader",
            Self::Exit { .. } => ".loopexit",
            Self::OuterLoop { .. } => ".outer",
            Self::BackEdge => ".backedge",
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Preheader => "preheader",
            Self::Exit { .. } => "dedicated exit",
            Self::OuterLoop { .. } => "separate outer loop",
            Self::BackEdge => "single back edge",
        }
    }
}

impl Reason for Gathered {
    fn outcome(&self) -> Outcome {
        Outcome::Rewritten
    }

    fn subject(&self) -> Subject {
        match self.goal {
            Goal::OuterLoop { phi } => Subject { insts: vec![phi], ..self.block.into() },
            _ => self.block.into(),
        }
    }

    fn title(&self, function: &Function) -> String {
        format!("Make a {} for {}", self.goal.noun(), block_name(function, self.header))
    }

    fn sentence(&self, function: &Function) -> String {
        let header = block_name(function, self.header);
        let old = block_name(function, self.block);
        let new = block_name(function, self.split.block);
        let sources = blocks_listed(function, &self.sources);
        let decision = match self.goal {
            Goal::Preheader => format!(
                "The loop at {header} is entered from {sources}, so code that should run once before it \
                 has no place. The new preheader {new} is the only way in, and leads nowhere else."
            ),
            Goal::Exit { outsider } => format!(
                "{old} is an exit of the loop at {header}, but {} leads there too, from outside. The \
                 loop now leaves {sources} through {new}, where code runs only after the loop.",
                block_name(function, outsider)
            ),
            Goal::OuterLoop { phi } => format!(
                "The phi {} keeps its value on some back edges to {header}, so those make an inner loop. The \
                 edges from {sources}, which change it, go to {new}, the header of a new outer loop.",
                inst_name(function, phi)
            ),
            Goal::BackEdge => format!(
                "The loop at {header} has {} back edges, from {sources}. They now meet in {new}, its \
                 only latch.",
                self.edges
            ),
        };
        let irreducible = if self.split.is_irreducible() { IRREDUCIBLE } else { "" };
        decision
            + &phis_made(function, &self.phis)
            + &pads_made(function, self.block, &self.split)
            + irreducible
    }

    fn ledgers(&self, before: &Context<'_>) -> Vec<Ledger> {
        let moved: FxHashSet<_> = self.sources.iter().collect();
        let row = |phi| {
            let entries = before.function.incoming(phi).filter(|entry| moved.contains(&entry.1));
            let values: Vec<_> = entries.map(|entry| entry.0).collect::<FxHashSet<_>>().into_iter().collect();
            let verdict = match values[..] {
                [only] => format!("always {}", before.value(only)),
                _ => format!("{} values: a new phi", values.len()),
            };
            Entry::code(inst_name(before.function, phi), [verdict])
        };
        let rows: Vec<_> = before.function.phis(self.block).map(row).collect();
        if rows.is_empty() {
            return Vec::new();
        }
        vec![Ledger {
            title: format!("What the phis get on the {}", counted(self.edges, "moved edge")),
            rows,
            result: counted(self.phis.len(), "new phi"),
            ..Ledger::default()
        }]
    }
}
