//! Which steps change the graph, and which the weights.

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::Walk;
use super::weights::{Weights, is_branching};
use crate::analysis::Probability;
use crate::ir::{BlockId, InstId};
use crate::view::Moment;

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    /// A block or an edge comes or goes.
    Graph,
    /// A branch gains or loses its weights, or they give other odds.
    Weights,
}

impl Walk {
    pub(crate) fn steps_with(&mut self, effect: Effect) -> Vec<usize> {
        match effect {
            Effect::Graph => self.steps_where(edges, |old, new| old != new),
            Effect::Weights => self.steps_where(branches, is_reweighted),
        }
    }

    fn steps_where<T>(&mut self, look: fn(Moment<'_>) -> T, differ: fn(&T, &T) -> bool) -> Vec<usize> {
        let steps = 1..=self.last_step();
        let mut last = self.at(0, look);
        let is_changed = |&step: &usize| {
            let old = std::mem::replace(&mut last, self.at(step, look));
            differ(&old, &last)
        };
        steps.filter(is_changed).collect()
    }
}

/// A branch that is turned round keeps its edges.
fn edges(Moment { function, .. }: Moment<'_>) -> FxHashMap<BlockId, Vec<BlockId>> {
    let sorted = |block| {
        let mut successors: Vec<_> = function.successors(block).collect();
        successors.sort_unstable();
        (block, successors)
    };
    function.blocks().map(sorted).collect()
}

struct Branch {
    block: BlockId,
    weights: Weights,
    odds: Vec<(BlockId, Probability)>,
}

fn branches(moment: Moment<'_>) -> FxHashMap<InstId, Branch> {
    let Moment { function, carried, .. } = moment;
    let branch = |block| {
        let terminator = function.terminator(block);
        let share =
            |edge| (function.destination(edge), carried.probabilities.of_edge(function, edge).probability);
        let odds = function.edges(block).map(share).collect();
        (moment.key(terminator), Branch { block, weights: Weights::of(moment, terminator), odds })
    };
    function.blocks().filter(|&block| is_branching(moment, block)).map(branch).collect()
}

/// A new branch is compared with the one that its block had. Weights that go with their branch are no change.
fn is_reweighted(old: &FxHashMap<InstId, Branch>, new: &FxHashMap<InstId, Branch>) -> bool {
    let by_block: FxHashMap<_, _> = old.values().map(|branch| (branch.block, branch)).collect();
    new.iter().any(|(inst, branch)| match old.get(inst).or_else(|| by_block.get(&branch.block).copied()) {
        Some(was) if was.weights == Weights::Known && branch.weights == Weights::Known => {
            has_other_odds(&was.odds, &branch.odds)
        }
        was => was.is_some_and(|was| was.weights != Weights::None) != (branch.weights != Weights::None),
    })
}

/// Edges are matched by position, unless a two-way branch is turned round.
fn has_other_odds(old: &[(BlockId, Probability)], new: &[(BlockId, Probability)]) -> bool {
    match (old, new) {
        ([first, second], [one, other])
            if first.0 != second.0 && (first.0 == other.0 || second.0 == one.0) =>
        {
            first.1 != other.1
        }
        _ => !old.iter().map(|edge| edge.1).eq(new.iter().map(|edge| edge.1)),
    }
}
