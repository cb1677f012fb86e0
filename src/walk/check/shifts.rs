//! Code that must run as often as before, and has another count.

use std::hash::Hash;

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::census::{Census, Effect, EffectKind};
use super::harm::{FindingKind, Harm, Numbers};
use super::lineage::Lineage;
use crate::analysis::PostDominators;
use crate::ir::{BlockId, demangle};
use crate::walk::runs::Runs;

/// A block before and after the step, which must run as often on both sides.
#[derive(Clone, Copy)]
struct Witness<'a> {
    before: BlockId,
    after: BlockId,
    /// What in it must. Without one, the step has left the whole graph as it was.
    effect: Option<&'a Effect>,
}

/// `tolerance` is a share of the larger count. `others` are the step's other findings.
pub fn shifts(lineage: &Lineage<'_>, others: &[Harm], tolerance: f64) -> Vec<Harm> {
    let Lineage { before, after, .. } = *lineage;
    let is_counted = before.entry_count.known().is_some();
    if before.hides_weights || after.hides_weights || is_counted != after.entry_count.known().is_some() {
        return Vec::new();
    }
    let differ = |old: f64, new: f64| (old - new).abs() > tolerance * old.max(new);
    let shares_its_calls = before.entry_count != after.entry_count && may_have_been_inlined(before, after);
    let counts = |witness: Witness<'_>| {
        let (old, new) = (before.runs(witness.before)?, after.runs(witness.after)?);
        let frequencies = (before.blocks[witness.before].frequency, after.blocks[witness.after].frequency);
        let is_noise = (old - new).abs() < if is_counted { 1.0 } else { f64::from(f32::EPSILON) };
        let is_excused = is_noise || shares_its_calls && !differ(frequencies.0, frequencies.1);
        (differ(old, new) && !is_excused).then_some((old, new))
    };
    let mut shifted: Vec<_> = witnesses(before, after).filter_map(|it| Some((it, counts(it)?))).collect();
    if shifted.is_empty() {
        return Vec::new();
    }
    let [earlier, later] = explained(lineage, others, differ);
    shifted.retain(|(witness, _)| !earlier[witness.before] && !later[witness.after]);
    shifted.sort_by_key(|(witness, _)| after.cfg.rank(witness.after));

    // What has shifted only because the block above it has is no news.
    let mut factors = SecondaryMap::<BlockId, Option<f64>>::new();
    let mut shifted = shifted.into_iter().peekable();
    let mut harms = Vec::new();
    for &block in after.cfg.reverse_postorder() {
        factors[block] = after.dominators.parent(block).and_then(|above| factors[above]);
        while let Some((witness, (old, new))) = shifted.next_if(|(witness, _)| witness.after == block) {
            let is_news = factors[block].is_none_or(|factor| differ(factor * old, new));
            harms.extend(
                is_news.then(|| harm(after, witness, [old, new].map(|it| Runs::new(it, is_counted)))),
            );
            factors[block] = Some(new / old);
        }
    }
    harms
}

/// Inlining takes a call's share out of the callee's entry count, in whichever step the dump shows it.
fn may_have_been_inlined(before: &Census<'_>, after: &Census<'_>) -> bool {
    let mentions = before.module.source.matches(&format!("@{}(", before.name)).take(2).count();
    after.entry_count.known() < before.entry_count.known() && mentions > 1
}

fn witnesses<'a>(before: &'a Census<'_>, after: &'a Census<'_>) -> impl Iterator<Item = Witness<'a>> {
    let successors = |census: &Census<'_>, block| {
        let mut blocks = census.cfg.successors(block).to_vec();
        blocks.sort_unstable();
        blocks
    };
    let blocks = after.cfg.reverse_postorder();
    // A loop that is unrolled in place keeps its graph, and has more instructions.
    let is_same_graph = before.instructions == after.instructions
        && before.cfg.reverse_postorder().len() == blocks.len()
        && blocks.iter().all(|&it| before.has_block(it) && successors(before, it) == successors(after, it));
    let all = blocks.iter().filter(move |_| is_same_graph).map(|&it| Witness {
        before: it,
        after: it,
        effect: None,
    });
    uncopied_effects(before, after).into_iter().chain(all)
}

fn uncopied_effects<'a>(before: &'a Census<'_>, after: &'a Census<'_>) -> Vec<Witness<'a>> {
    let family = |census: &Census<'_>, effect: &Effect| (effect.kind.clone(), census.place(&effect.location));
    let member = |census: &Census<'_>, effect: &Effect| (family(census, effect), effect.constant_operands);
    let [old_families, families] = [before, after].map(|side| tally(side, family));
    let members = tally(after, member);
    let earlier: FxHashMap<_, _> = before.effects.iter().map(|effect| (effect.key, effect)).collect();
    let witness = |new: &'a Effect| {
        let old = earlier.get(&new.key).filter(|old| member(before, old) == member(after, new))?;
        let family = family(after, new);
        let is_in_named_block = old.block == new.block
            && after.blocks[new.block].name.as_ref().is_some_and(|it| !it.text().is_empty());
        let is_sure = match new.kind {
            EffectKind::Call(_) => is_in_named_block || members[&member(after, new)] == 1,
            // Passes move stores out of loops and branches, and turn them into other effects.
            EffectKind::Store => is_in_named_block && before.effects.len() == after.effects.len(),
            EffectKind::Other => false,
        };
        let witness = Witness { before: old.block, after: new.block, effect: Some(new) };
        (is_sure && old_families.get(&family) == families.get(&family)).then_some(witness)
    };
    let mut witnesses: Vec<_> = after.effects.iter().filter_map(witness).collect();
    witnesses.sort_by_key(|witness| witness.effect.is_some_and(|effect| effect.kind == EffectKind::Store));
    witnesses
}

fn tally<K: Eq + Hash>(census: &Census<'_>, key: impl Fn(&Census<'_>, &Effect) -> K) -> FxHashMap<K, usize> {
    let mut counts = FxHashMap::default();
    for effect in &census.effects {
        *counts.entry(key(census, effect)).or_default() += 1;
    }
    counts
}

/// On each side, the blocks whose counts follow from another finding, from a heuristic that has changed, or from
/// an edge that had weight and that the pass has proved dead.
fn explained(
    lineage: &Lineage<'_>,
    others: &[Harm],
    differ: impl Fn(f64, f64) -> bool,
) -> [SecondaryMap<BlockId, bool>; 2] {
    let Lineage { before, after, .. } = *lineage;
    let has_new_guess = |block: BlockId| {
        let [old, new] = [before, after].map(|side| &side.blocks[block]);
        (old.may_run || new.may_run)
            && (old.guess != new.guess || old.guess.is_some() && differ(old.frequency, new.frequency))
    };
    let [mut earlier, mut later] = [before, after].map(|side| {
        let guessing = side.cfg.reverse_postorder().iter().filter(|&&it| side.blocks[it].guess.is_some());
        guessing.copied().filter(|&block| has_new_guess(block)).collect::<Vec<_>>()
    });
    earlier.extend(others.iter().filter_map(|harm| harm.earlier_branch));
    later.extend(others.iter().filter(|harm| harm.is_branch).map(|harm| harm.block));
    earlier.extend(lineage.folded().filter(|choice| !choice.is_select()).map(|choice| choice.block));
    let pruned = after.choices.iter().filter_map(|new| {
        let old = lineage.earlier(new).filter(|old| !old.is_select() && old.test == new.test)?;
        let has_lost_a_way = before.cfg.successors(old.block).len() > after.cfg.successors(new.block).len();
        has_lost_a_way.then_some(old.block)
    });
    earlier.extend(pruned);
    [controlled_by(before, earlier), controlled_by(after, later)]
}

/// The blocks between one of `forks` and the place where its ways meet again.
fn controlled_by(census: &Census<'_>, mut forks: Vec<BlockId>) -> SecondaryMap<BlockId, bool> {
    let cfg = &census.cfg;
    let post_dominators = PostDominators::of(cfg);
    let mut is_controlled = SecondaryMap::<_, bool>::new();
    while let Some(fork) = forks.pop() {
        let join = post_dominators.parent(fork);
        for &start in cfg.successors(fork) {
            let onward = std::iter::successors(Some(start), |&block| post_dominators.parent(block));
            for block in onward.take_while(|&block| Some(block) != join && census.has_block(block)) {
                forks.extend((!std::mem::replace(&mut is_controlled[block], true)).then_some(block));
            }
        }
    }
    is_controlled
}

fn harm(after: &Census<'_>, witness: Witness<'_>, [old, new]: [Runs; 2]) -> Harm {
    let subject = match witness.effect.map(|effect| &effect.kind) {
        Some(EffectKind::Call(Some(callee))) => {
            format!("The call of {}", demangle(&callee.plain()).unwrap_or_else(|| format!("@{callee}")))
        }
        Some(EffectKind::Call(None)) => "The indirect call".into(),
        Some(_) => "The store".into(),
        None => "The block".into(),
    };
    let unit = if old.is_estimated() { "frequency" } else { "count" };
    let sentence = format!("{subject} must run as often as before, and its {unit} went from {old} to {new}.");
    let harm = Harm {
        before: Some(Numbers::Runs(old)),
        after: Some(Numbers::Runs(new)),
        executions: Some(Runs::new((old.to_f64() - new.to_f64()).abs(), !old.is_estimated())),
        ..Harm::in_block(FindingKind::Shifted, after, witness.after, sentence)
    };
    harm.at(after, witness.effect.map_or(&None, |effect| &effect.location))
}
