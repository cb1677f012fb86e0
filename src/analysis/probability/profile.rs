//! Probabilities from `!prof` weights. An edge that must end in `unreachable` keeps the least
//! probability there is, whatever its weight says, and the other edges share the rest.

use super::{Chance, Probability, Row, Rule, shrink_factor};
use crate::ir::{BlockId, Function, Module, Opcode};

/// `is_dead` tells which successors must end in `unreachable`.
pub fn row(
    module: &Module,
    function: &Function,
    block: BlockId,
    is_dead: impl Fn(BlockId) -> bool,
) -> Option<Row> {
    let terminator = function.terminator(block);
    if function.opcode(terminator) == Opcode::CatchSwitch {
        return None;
    }
    let mut weights = module.branch_weights(function, terminator)?;
    let is_dead: Vec<bool> = function.successors(block).map(is_dead).collect();
    let all_dead = is_dead.iter().all(|&dead| dead);

    let factor = shrink_factor(weights.iter().copied().map(u64::from).sum());
    for weight in &mut weights {
        *weight = (u64::from(*weight) / factor) as u32;
    }
    if all_dead || weights.iter().all(|&weight| weight == 0) {
        weights.fill(1);
    }
    let total: u32 = weights.iter().sum();
    let mut shares: Vec<_> =
        weights.iter().map(|&weight| Probability::ratio(weight.into(), total.into())).collect();
    let adjusted = is_dead.contains(&true) && !all_dead;
    if adjusted {
        starve(&mut shares, &is_dead);
    }
    let chance = |(probability, weight)| Chance {
        probability,
        rule: Rule::Profile { weight, total, adjusted, is_by_hand: false },
    };
    Some(shares.into_iter().zip(weights).map(chance).collect())
}

fn starve(shares: &mut [Probability], is_dead: &[bool]) {
    let (mut dead, mut live): (Vec<_>, Vec<_>) = shares.iter_mut().zip(is_dead).partition(|(_, dead)| **dead);
    for (share, _) in &mut dead {
        share.0 = share.0.min(1);
    }
    let sum =
        |side: &[(&mut Probability, &bool)]| side.iter().map(|(share, _)| **share).sum::<Probability>().0;
    let had = u64::from(sum(&live));
    let gets = u64::from(Probability::ONE.0 - sum(&dead));
    let even_share = gets / live.len() as u64;
    for (share, _) in &mut live {
        share.0 = (u64::from(share.0) * gets + had / 2).checked_div(had).unwrap_or(even_share) as u32;
    }
}
