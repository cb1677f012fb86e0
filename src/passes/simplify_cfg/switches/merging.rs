//! A block that only compares a value with constants gives its cases to each predecessor that compares the same
//! value. So `if (x == 1) … else if (x == 2) …` grows into one switch.

use rustc_hash::{FxHashMap, FxHashSet};

use super::comparison::{Arm, Comparison, compared_value};
use crate::edit::Edit;
use crate::edit::graph::distinct;
use crate::ir::{BlockId, Value};
use crate::passes::simplify_cfg::builder::endless_loop;
use crate::passes::simplify_cfg::weights::reweighed;
use crate::passes::simplify_cfg::{State, Why, why};
use crate::passes::wording::counted;

pub fn run(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    let function = edit.function();
    let own_test = function.branch_condition(block).and_then(Value::as_inst);
    let is_bare = function
        .code_upwards(block)
        .all(|it| Some(it) == own_test || function.calls_intrinsic(it, "pseudoprobe"));
    let Some(value) = is_bare.then(|| compared_value(edit, block)).flatten() else { return false };
    let is_pointer = edit.module().types.is_pointer(function.type_of(value));
    let rewrites = edit.rewrites();
    for from in distinct(function.predecessors(block)).into_iter().rev() {
        if from != block && compared_value(edit, from) == Some(value) {
            edit.step(|edit| merge(edit, from, block, value));
            // LLVM goes on to look for the address, which no other predecessor compares.
            if is_pointer {
                break;
            }
        }
    }
    edit.rewrites() > rewrites
}

fn merge(edit: &mut Edit<'_>, from: BlockId, block: BlockId, value: Value) -> Why {
    let function = edit.function();
    let own_targets: FxHashSet<_> = function.successors(block).collect();
    let shared = distinct(function.successors(from).filter(|to| own_targets.contains(to)));
    for to in shared.into_iter().filter(|&to| !function.phis_agree(to, block, from)).collect::<Vec<_>>() {
        edit.gather_predecessors(to, &[block], ".fold.split");
    }
    let [mut merged, own] = [from, block].map(|block| Comparison::of(edit, block));
    merged.has_weights |= own.has_weights;
    let is_default = merged.default == block;
    let (gained, rule) = if is_default {
        (
            merged.extend_default(&own, block),
            "The old default's weight is shared out as the second test shares its own.",
        )
    } else {
        (merged.refine_cases(&own, block), "Each case keeps its weight.")
    };
    merged.has_weights &= merged.default_weight > 0 || merged.arms.iter().any(|arm| arm.weight > 0);
    let mut counts: FxHashMap<BlockId, usize> = FxHashMap::default();
    for &to in &gained {
        *counts.entry(to).or_default() += 1;
    }
    for to in distinct(gained.into_iter()) {
        for _ in 0..counts[&to] {
            edit.add_phi_source(to, from, block);
        }
    }
    merged.install(edit, from, value);
    // Where the block would come back to itself, it would do so for ever.
    let circular: Vec<_> =
        edit.function().edges(from).filter(|&it| edit.function().destination(it) == block).collect();
    if !circular.is_empty() {
        let endless = endless_loop(edit);
        for edge in circular {
            edit.set_destination(edge, endless);
        }
    }
    why!(from, block, value, cases = counted(merged.arms.len(), "case");
        "Merge the test of {block} into {from}",
        "{from} compares {value} with constants, and {block} does nothing but that. One switch in {from}, \
         with {cases}, now decides for both.")
    .and(reweighed(edit, from, &[from, block], rule))
}

impl Comparison {
    /// The last takes the place of each.
    fn take_arms_to(&mut self, block: BlockId) -> Vec<Arm> {
        let mut taken = Vec::new();
        let mut index = 0;
        while let Some(arm) = self.arms.get(index) {
            if arm.to == block {
                taken.push(self.arms.swap_remove(index));
            } else {
                index += 1;
            }
        }
        taken
    }

    /// The default leads to `block`, whose comparison is `next`. Returns the destinations of the new edges.
    fn extend_default(&mut self, next: &Self, block: BlockId) -> Vec<BlockId> {
        let share = self.default_weight + self.take_arms_to(block).iter().map(|arm| arm.weight).sum::<u64>();
        let handled: FxHashSet<_> = self.arms.iter().map(|arm| arm.number).collect();
        let is_new = |arm: &&Arm| !handled.contains(&arm.number) && arm.to != next.default;
        let new: Vec<Arm> = next.arms.iter().filter(is_new).copied().collect();
        let total = next.default_weight + new.iter().map(|arm| arm.weight).sum::<u64>();
        for arm in &mut self.arms {
            arm.weight = arm.weight.wrapping_mul(total);
        }
        self.arms.extend(new.iter().map(|&arm| Arm { weight: arm.weight.wrapping_mul(share), ..arm }));
        self.default_weight = next.default_weight.wrapping_mul(share);
        self.default = next.default;
        [next.default].into_iter().chain(new.iter().map(|arm| arm.to)).collect()
    }

    /// Only some cases lead to `block`. They now go where `next` would send them.
    fn refine_cases(&mut self, next: &Self, block: BlockId) -> Vec<BlockId> {
        let mut taken = self.take_arms_to(block);
        let places: FxHashMap<_, _> =
            next.arms.iter().enumerate().map(|(at, arm)| (arm.number, at)).collect();
        taken.sort_by_key(|arm| {
            (places.get(&arm.number).copied().unwrap_or(usize::MAX), arm.number.cast_unsigned())
        });
        for arm in &mut taken {
            arm.to = places.get(&arm.number).map_or(next.default, |&at| next.arms[at].to);
        }
        self.arms.extend(&taken);
        taken.iter().map(|arm| arm.to).collect()
    }
}
