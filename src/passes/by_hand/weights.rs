//! Writing a probability down as branch weights.

use super::reasons::Done;
use crate::analysis::{Probability, Summary};
use crate::edit::Edit;
use crate::ir::Edge;

/// The weights add up to 2^31, so each is its edge's probability to the last digit.
pub fn set_probability(edit: &mut Edit<'_>, edge: Edge, wanted: f64) {
    let module = edit.module();
    let function = edit.function();
    let mut fresh = None;
    let current = edit
        .carried_probabilities()
        .unwrap_or_else(|| fresh.insert(Summary::of(module, function).probabilities));
    let before: Vec<_> =
        function.edges(edge.from).map(|edge| current.of_edge(function, edge).probability).collect();
    let after =
        rescaled(&before, edge.index, Probability((wanted * f64::from(Probability::ONE.0)).round() as u32));
    let terminator = function.terminator(edge.from);
    let destinations = function.successors(edge.from).collect();
    edit.step(|edit| {
        edit.weigh_by_hand(terminator);
        edit.set_branch_weights(terminator, &after.iter().map(|share| share.0).collect::<Vec<_>>());
        let function = edit.function();
        let read_back = Summary::of(module, edit.function()).probabilities;
        let is_overruled = edit.dominators().is_reachable(edge.from)
            && function
                .edges(edge.from)
                .any(|edge| read_back.of_edge(function, edge).probability != after[edge.index]);
        Done::Weighed { edge, destinations, before, after, is_overruled }
    });
}

/// The other edges share the rest in proportion, or equally if they had nothing.
fn rescaled(before: &[Probability], index: usize, wanted: Probability) -> Vec<Probability> {
    let mut claims: Vec<u64> = before.iter().map(|share| share.0.into()).collect();
    claims.remove(index);
    if claims.iter().all(|&claim| claim == 0) {
        claims.fill(1);
    }
    // Each takes its part of what is left, so that no rounding is lost.
    let mut left = u64::from(Probability::ONE.0 - wanted.0);
    let mut claimed = claims.iter().sum::<u64>();
    let share = |claim: u64| {
        let share = (left * claim + claimed / 2).checked_div(claimed).unwrap_or(0);
        left -= share;
        claimed -= claim;
        Probability(share as u32)
    };
    let mut after: Vec<_> = claims.into_iter().map(share).collect();
    after.insert(index, wanted);
    after
}
