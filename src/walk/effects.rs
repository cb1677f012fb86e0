//! Which steps change the graph, and which the weights.

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::Walk;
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
        let (steps, mut last) = (1..=self.last_step(), self.at(0, look));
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
}

enum Weights {
    None,
    /// This print lacks their node.
    Missing,
    Known(Vec<(BlockId, Probability)>),
}

fn branches(moment: Moment<'_>) -> FxHashMap<InstId, Branch> {
    let Moment { module, function, carried, .. } = moment;
    let branch = |block| {
        let terminator = function.terminator(block);
        let odds =
            |edge| (function.destination(edge), carried.probabilities.of_edge(function, edge).probability);
        let weights = match () {
            _ if module.missing_weights(function, terminator).is_some() => Weights::Missing,
            _ if module.branch_weights(function, terminator).is_none() => Weights::None,
            _ => Weights::Known(function.edges(block).map(odds).collect()),
        };
        (moment.key(terminator), Branch { block, weights })
    };
    function.blocks().filter(|&block| function.successors(block).len() > 1).map(branch).collect()
}

/// A new branch is compared with the one that its block had. Weights that go with their branch are no change.
fn is_reweighted(old: &FxHashMap<InstId, Branch>, new: &FxHashMap<InstId, Branch>) -> bool {
    let by_block: FxHashMap<_, _> = old.values().map(|branch| (branch.block, branch)).collect();
    new.iter().any(|(inst, branch)| {
        let was = old.get(inst).or_else(|| by_block.get(&branch.block).copied());
        match (was.map_or(&Weights::None, |was| &was.weights), &branch.weights) {
            (Weights::Known(old), Weights::Known(new)) => has_other_odds(old, new),
            (old, new) => matches!(old, Weights::None) != matches!(new, Weights::None),
        }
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
