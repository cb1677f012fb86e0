//! Choices whose weights did not follow their outcomes.

use std::collections::BTreeMap;

use super::census::Choice;
use super::harm::{FindingKind, Harm, weights_in_words};
use super::lineage::Lineage;
use crate::ir::{Name, Opcode};

/// Passes rescale weights to fit 32 bits, which changes their ratio by less than this.
const RESCALING: f64 = 1e-6;

pub fn swaps(lineage: &Lineage<'_>) -> Vec<Harm> {
    let harm = |new: &Choice| {
        let old = lineage.twin(new)?;
        let sentence = match (&old.weights.known()?[..], &new.weights.known()?[..]) {
            (earlier, later) if old.opcode == Opcode::Switch && new.opcode == Opcode::Switch => {
                reordered_cases(old, new, earlier, later)?
            }
            _ if [old, new].iter().any(|it| !matches!(it.opcode, Opcode::Br | Opcode::Select)) => {
                return None;
            }
            (&[a, b], &[c, d]) => inverted(lineage, old, new, is_reversed([a, b], [c, d])?)?,
            _ => return None,
        };
        Some(
            Harm::to_choice(FindingKind::Swapped, lineage.after, new, sentence).formerly(lineage.before, old),
        )
    };
    let running = lineage.after.choices.iter().filter(|choice| lineage.after.blocks[choice.block].may_run);
    running.filter_map(harm).collect()
}

/// Nothing if the odds are even, or others altogether.
fn is_reversed(old: [u32; 2], [yes, no]: [u32; 2]) -> Option<bool> {
    let has_old_ratio = |new: [u32; 2]| {
        let [one, other] = [0, 1].map(|index| f64::from(old[index]) * f64::from(new[1 - index]));
        (one - other).abs() <= RESCALING * one.max(other)
    };
    let (is_same, is_reversed) = (has_old_ratio([yes, no]), has_old_ratio([no, yes]));
    (is_same != is_reversed).then_some(is_reversed)
}

fn inverted(lineage: &Lineage<'_>, old: &Choice, new: &Choice, has_reversed_weights: bool) -> Option<String> {
    let condition =
        (old.test.question == new.test.question).then_some(old.test.is_negated != new.test.is_negated);
    let outcomes = has_turned(lineage, old, new);
    let (noun, ways) = (new.noun(), if new.is_select() { "arms" } else { "destinations" });
    let change = match (condition, outcomes) {
        (None, None) => return None,
        (Some(true), Some(true)) => Some(format!("condition was inverted and its {ways} changed places")),
        (Some(true), _) => Some("condition was inverted".into()),
        (_, Some(true)) => Some(format!("{ways} changed places")),
        _ => None,
    };
    let [earlier, later] = [old, new].map(weights_in_words);
    match (change, has_reversed_weights) {
        (Some(change), false) => Some(format!("The {noun}'s {change}, and {later} stayed as they were.")),
        (None, true) => Some(format!("The {noun} was not inverted, and {earlier} were turned round.")),
        _ => None,
    }
}

/// Whether the two outcomes have changed places. Nothing if they cannot be told apart for sure.
fn has_turned(lineage: &Lineage<'_>, old: &Choice, new: &Choice) -> Option<bool> {
    fn order<T: PartialEq>(old: &[T], new: &[T]) -> Option<bool> {
        let (is_same, is_turned) = (old == new, old.iter().eq(new.iter().rev()));
        (is_same != is_turned).then_some(is_turned)
    }
    let Lineage { before, after, .. } = *lineage;
    match (old.is_select(), new.is_select()) {
        // A pass negates a select's value by exchanging its arms, and rightly keeps its weights.
        (true, true) if old.test == new.test && !(new.is_named && old.key == new.key) => None,
        (true, true) => order(&old.operands, &new.operands),
        (false, false) => {
            let ways = before.cfg.successors(old.block);
            let is_turned = order(ways, after.cfg.successors(new.block))?;
            // Blocks without names are matched by what they hold, and by their places if they hold the same.
            let is_named = ways.iter().any(|&to| matches!(before.blocks[to].name, Some(Name::Text(_))));
            let is_distinct = before.blocks[ways[0]].shape != before.blocks[ways[1]].shape
                && ways.iter().all(|&to| before.blocks[to].shape == after.blocks[to].shape);
            (is_named || is_distinct).then_some(is_turned)
        }
        _ => None,
    }
}

/// The same cases have the same weights among them, and not each its own.
fn reordered_cases(old: &Choice, new: &Choice, earlier: &[u32], later: &[u32]) -> Option<String> {
    let by_case = |choice: &Choice, weights: &[u32]| -> BTreeMap<Option<u64>, u32> {
        [None]
            .into_iter()
            .chain(choice.operands.iter().copied().map(Some))
            .zip(weights.iter().copied())
            .collect()
    };
    let sorted = |weights: &[u32]| {
        let mut weights = weights.to_vec();
        weights.sort_unstable();
        weights
    };
    let [was, is] = [by_case(old, earlier), by_case(new, later)];
    let is_mixed_up =
        old.test == new.test && was.keys().eq(is.keys()) && was != is && sorted(earlier) == sorted(later);
    is_mixed_up.then(|| "The switch's cases have each other's weights.".into())
}
