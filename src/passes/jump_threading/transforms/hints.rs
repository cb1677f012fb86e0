//! Passes a branch's weights back to the branches that decide it. In `if (unlikely(a || b))`, the test of `a` has
//! no weights, and after threading it goes to the unlikely block directly. It cannot do that more often than the
//! whole condition holds.

use rustc_hash::FxHashSet;

use super::State;
use crate::analysis::Probability;
use crate::edit::Edit;
use crate::ir::{BlockId, Function};
use crate::passes::jump_threading::profile::fraction;
use crate::passes::why::why;

/// New weights make no other rewrite possible, so this reports no change.
pub fn pass_back(edit: &mut Edit<'_>, _: &mut State<'_>, block: BlockId) -> bool {
    let function = edit.function();
    let Some(phi) = function.branch_condition(block).and_then(|it| function.phi_of(block, it)) else {
        return false;
    };
    let weights = edit.module().branch_weights(function, function.terminator(block)).unwrap_or_default();
    let total: u64 = weights.iter().copied().map(u64::from).sum();
    for (value, from) in function.incoming(phi).filter(|_| total > 0).collect::<Vec<_>>() {
        let function = edit.function();
        let Some(outcome) = function.int_value(value) else { continue };
        let Some((decider, way)) = deciding_branch(function, from, block) else { break };
        let branch = function.terminator(decider);
        let chance = fraction(weights[usize::from(outcome == 0)].into(), total);
        // It is only an upper bound, which says nothing from one half on.
        if chance < Probability::ratio(1, 2) && edit.module().branch_weights(function, branch).is_none() {
            let weights: Vec<_> = match function.successors(decider).next() == Some(way) {
                true => vec![chance.0, Probability::ONE.0 - chance.0],
                false => vec![Probability::ONE.0 - chance.0, chance.0],
            };
            edit.step(|edit| {
                edit.set_branch_weights(branch, &weights);
                why!(decider, way, phi, value, block, chance; "Give the branch in {decider} weights",
                    "Whenever {decider} goes to {way}, the phi {phi} is {value}. By the weights in {block}, \
                     that has a chance of only {chance}, so the edge to {way} gets the same.")
            });
        }
    }
    false
}

/// The nearest two-way branch that control must have come through, with the successor that it took.
fn deciding_branch(function: &Function, mut from: BlockId, mut to: BlockId) -> Option<(BlockId, BlockId)> {
    let mut seen = FxHashSet::default();
    while function.branch_condition(from).is_none() {
        to = from;
        from = function.single_predecessor(from).filter(|&above| seen.insert(above))?;
    }
    Some((from, to))
}
