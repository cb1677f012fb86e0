//! The stored probabilities. A block has one for each of its edges or none at all.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::Probability;
use crate::ir::{BlockId, Edge, Function};

/// A probability, and the rule that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance {
    pub probability: Probability,
    pub rule: Rule,
}

impl Chance {
    /// What the rule weighed the edge with.
    pub fn weight(self) -> u32 {
        match self.rule {
            Rule::Uniform => 1,
            Rule::Profile { weight, .. } | Rule::Estimate { weight, .. } => weight,
            Rule::Stated => self.probability.0,
            rule => rule.odds()[usize::from(self.probability < Probability::ratio(1, 2))],
        }
    }
}

impl Rule {
    /// Whether counts that follow from it are as good as the function's entry count.
    pub fn is_measured(self) -> bool {
        matches!(self, Self::Profile { is_by_hand: false, .. } | Self::Stated)
    }

    /// The weights of the likely and the unlikely outcome of a comparison.
    pub(super) fn odds(self) -> [u32; 2] {
        if self == Self::NotANumber { [(1 << 20) - 1, 1] } else { [20, 12] }
    }
}

/// Why an edge has the weight that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outlook {
    Unreachable,
    NoReturn,
    Unwind,
    Cold,
    LoopExit,
    /// Taking the edge sets a phi to a constant with which it is not taken again.
    SelfDefeating,
    Ordinary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// No rule applied.
    Uniform,
    /// `!prof` weights. They are `adjusted` if a successor is unreachable.
    Profile {
        weight: u32,
        total: u32,
        adjusted: bool,
        is_by_hand: bool,
    },
    /// The estimated weight of the destination.
    Estimate {
        weight: u32,
        total: u32,
        outlook: Outlook,
    },
    Pointer,
    Zero,
    /// The result of `strcmp` and its family.
    StringComparison,
    FloatEquality,
    NotANumber,
    /// Machine code lists it with the successor.
    Stated,
}

/// One block's chances, by successor index.
pub type Row = SmallVec<[Chance; 2]>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Probabilities {
    rows: SecondaryMap<BlockId, Row>,
}

impl Probabilities {
    /// They need not add up to one, as a pass may have left them.
    pub(super) fn of_machine_code(function: &Function) -> Self {
        let mut table = Self::default();
        for (block, machine) in function.blocks().filter_map(|it| Some((it, function.machine_block(it)?))) {
            let rule = if machine.states_probabilities { Rule::Stated } else { Rule::Uniform };
            table.rows[block] =
                machine.probabilities.iter().map(|&probability| Chance { probability, rule }).collect();
        }
        table
    }

    pub fn of_edge(&self, function: &Function, edge: Edge) -> Chance {
        self.rows[edge.from].get(edge.index).copied().unwrap_or_else(|| Chance {
            probability: Probability::ratio(1, function.successors(edge.from).len() as u64),
            rule: Rule::Uniform,
        })
    }

    /// The name of what decided a branch. Nothing if its edges just share alike.
    pub fn heuristic(&self, function: &Function, block: BlockId) -> Option<&'static str> {
        function.edges(block).map(|edge| self.of_edge(function, edge).rule).find_map(|rule| match rule {
            Rule::Profile { .. } => Some("Weights in the IR"),
            Rule::Estimate { outlook, .. } => match outlook {
                Outlook::Ordinary => None,
                Outlook::Unreachable => Some("Unreachable heuristic"),
                Outlook::NoReturn => Some("No-return heuristic"),
                Outlook::Unwind => Some("Invoke heuristic"),
                Outlook::Cold => Some("Cold-call heuristic"),
                Outlook::LoopExit | Outlook::SelfDefeating => Some("Loop heuristic"),
            },
            Rule::Pointer => Some("Pointer heuristic"),
            Rule::Zero | Rule::StringComparison => Some("Zero heuristic"),
            Rule::FloatEquality | Rule::NotANumber => Some("Float heuristic"),
            _ => None,
        })
    }

    /// Whether any rule has applied to the block.
    pub fn has_row(&self, block: BlockId) -> bool {
        !self.rows[block].is_empty()
    }

    /// Of going from `from` to `to` by any edge.
    pub fn of_destination(&self, function: &Function, from: BlockId, to: BlockId) -> Probability {
        self.of_edges(
            function,
            from,
            &function.edges(from).filter(|&e| function.destination(e) == to).collect::<Vec<_>>(),
        )
    }

    /// Of taking any of `edges`, which leave `from`.
    pub fn of_edges(&self, function: &Function, from: BlockId, edges: &[Edge]) -> Probability {
        match &self.rows[from][..] {
            [] => Probability::ratio(edges.len() as u64, function.successors(from).len().max(1) as u64),
            row => edges.iter().map(|edge| row[edge.index].probability).sum(),
        }
    }

    /// Returns the row that the block had. An empty row erases.
    pub fn set(&mut self, block: BlockId, row: Row) -> Row {
        let sum: u64 = row.iter().map(|chance| u64::from(chance.probability.0)).sum();
        debug_assert!(row.is_empty() || sum.abs_diff(Probability::ONE.0.into()) <= row.len() as u64);
        std::mem::replace(&mut self.rows[block], row)
    }

    /// Follows a swap of a two-way branch's successors. Returns the row that the block had.
    pub fn swap(&mut self, block: BlockId) -> Row {
        self.set(block, self.rows[block].iter().rev().copied().collect())
    }

    pub fn erase(&mut self, block: BlockId) -> Row {
        self.set(block, Row::new())
    }
}
