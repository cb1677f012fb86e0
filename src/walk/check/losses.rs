//! Choices that a step leaves without weights: `dropped` if they come from one that had them, and `missing` if
//! they are new. One that comes from a choice without weights is not this step's fault.

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::census::{Census, Choice, Profile};
use super::harm::{FindingKind, Harm, Numbers, runs, weights_in_words};
use super::lineage::Lineage;
use crate::ir::BlockId;

pub fn losses(lineage: &Lineage<'_>) -> Vec<Harm> {
    let Lineage { before, after, .. } = *lineage;
    let [earlier, later] = [before, after].map(unweighted_looks);
    let is_profiled = !before.entry_count.is_absent();
    let unweighted_parts: FxHashSet<_> = unweighted(before).flat_map(|choice| choice.parts.first()).collect();
    let is_doubtful =
        if after.hides_weights { below_unweighted_branch(lineage) } else { SecondaryMap::new() };
    let is_of_unweighted_code = |choice: &Choice| {
        is_doubtful[choice.block] || choice.parts.iter().any(|it| unweighted_parts.contains(it))
    };
    let harm = |choice: &Choice| {
        let look = look(after, choice);
        let had_none = earlier.get(&look).copied().unwrap_or(0);
        let origin = match lineage.earlier(choice) {
            // Among choices that look alike, two prints may have been matched the wrong way round.
            Some(_) if later[&look] <= had_none => return None,
            Some(origin) => Some(origin),
            None if had_none > 0 => return None,
            None => lineage.forebears(choice).iter().copied().min_by_key(|it| it.weights.is_given()),
        };
        match origin {
            Some(origin) => origin.weights.is_given().then(|| dropped(lineage, origin, choice)),
            None => (is_profiled && !is_of_unweighted_code(choice)).then(|| missing(after, choice)),
        }
    };
    unweighted(after).filter(|choice| after.blocks[choice.block].may_run).filter_map(harm).collect()
}

/// Where no weight of 0 can be seen, a branch without weights is the only sign of code that never ran.
fn below_unweighted_branch(lineage: &Lineage<'_>) -> SecondaryMap<BlockId, bool> {
    let mut is_below = SecondaryMap::<_, bool>::new();
    for branch in unweighted(lineage.before).filter(|choice| !choice.is_select()) {
        is_below[branch.block] = true;
    }
    for &block in lineage.after.cfg.reverse_postorder() {
        is_below[block] |= lineage.after.dominators.parent(block).is_some_and(|above| is_below[above]);
    }
    is_below
}

/// Inlining copies weights faithfully, so what it lacks was lost in the callee. That is said once.
pub fn inherited(losses: Vec<Harm>) -> Option<Harm> {
    let count = losses.len();
    let counted = losses.into_iter().filter_map(|harm| Some((harm.executions?, harm)));
    // A landing pad that never ran has no weights either, and no weight of 0 says so.
    let counted = counted.filter(|(runs, _)| runs.to_f64() > 0.0);
    let (_, harm) = counted.min_by(|one, other| one.0.hottest_first(other.0))?;
    let sentence = match count {
        1 => "Inlining brings in a branch or select that had no weights in the callee.".into(),
        _ => format!(
            "Inlining brings in {count} branches or selects that had no weights in the callee. This is the \
             busiest."
        ),
    };
    Some(Harm { kind: FindingKind::Missing, before: None, sentence, ..harm })
}

pub fn lost_entry_count(before: &Census<'_>, after: &Census<'_>) -> Option<Harm> {
    let count = runs(before, before.cfg.entry());
    let sentence = "The function had an entry count, and now has none, so no block has a count.";
    (before.entry_count.is_given() && after.entry_count.is_absent()).then(|| Harm {
        before: count.map(Numbers::Runs),
        executions: count,
        ..Harm::in_block(FindingKind::Dropped, after, after.cfg.entry(), sentence.into())
    })
}

pub fn new_function(census: &Census<'_>) -> Harm {
    let sentence = "This new function has no entry count, though the module has a profile.";
    Harm {
        executions: None,
        ..Harm::in_block(FindingKind::Missing, census, census.cfg.entry(), sentence.into())
    }
}

fn unweighted<'a>(census: &'a Census<'_>) -> impl Iterator<Item = &'a Choice> {
    census.choices.iter().filter(|choice| choice.weights == Profile::Absent)
}

type Look = (bool, Option<u64>, u64);

/// A copy keeps its place in the source, though its condition may have been simplified.
fn look(census: &Census<'_>, choice: &Choice) -> Look {
    let place = census.place(&choice.location);
    (choice.is_select(), place, if place.is_some() { 0 } else { choice.look })
}

fn unweighted_looks(census: &Census<'_>) -> FxHashMap<Look, usize> {
    let mut looks = FxHashMap::default();
    for choice in unweighted(census) {
        *looks.entry(look(census, choice)).or_default() += 1;
    }
    looks
}

fn dropped(lineage: &Lineage<'_>, origin: &Choice, choice: &Choice) -> Harm {
    let heir = if origin.key == choice.key && origin.opcode == choice.opcode {
        "now has none".into()
    } else {
        format!("the {} that it became has none", choice.noun())
    };
    let sentence = format!("The {} had {}, and {heir}.", origin.noun(), weights_in_words(origin));
    Harm::to_choice(FindingKind::Dropped, lineage.after, choice, sentence).formerly(lineage.before, origin)
}

fn missing(after: &Census<'_>, choice: &Choice) -> Harm {
    let sentence = format!("This new {} has no weights, in a function with a profile.", choice.noun());
    Harm::to_choice(FindingKind::Missing, after, choice, sentence)
}
