//! A switch with two destinations, one of which gets a run of numbers, becomes a range check.

use super::comparison::{Switch, keep_only_edges};
use crate::edit::Edit;
use crate::edit::graph::distinct;
use crate::ir::{BlockId, Flag, Opcode, Predicate, wrap_signed, wrap_unsigned};
use crate::passes::simplify_cfg::builder::{Builder, stem};
use crate::passes::simplify_cfg::weights::reweighed;
use crate::passes::simplify_cfg::{State, why};

/// The numbers from `first` to `last`, read as unsigned, lead to `targets[0]`, and all others to `targets[1]`.
struct Run {
    first: u128,
    last: u128,
    targets: [BlockId; 2],
}

pub fn run(edit: &mut Edit<'_>, state: &mut State, block: BlockId) -> bool {
    let Some(switch) = state.tuning.makes_range_checks.then(|| Switch::ending(edit, block)).flatten() else {
        return false;
    };
    let Some(Run { first, last, targets }) = find(edit, &switch) else { return false };
    let Switch { inst, value, bits, cases, has_default } = switch;
    let count = wrap_unsigned((last - first).wrapping_add(1).cast_signed(), bits).cast_signed();
    let [first, last] = [first, last].map(|number| wrap_signed(number.cast_signed(), bits));
    edit.step(|edit| {
        if has_default {
            keep_only_edges(edit, block, &targets[..if count == 0 { 1 } else { 2 }]);
        } else {
            keep_only_edges(edit, block, &[targets[0], targets[1], cases.default]);
            edit.remove_predecessor(cases.default, block);
        }
        let name = stem(edit, value) + ".off";
        let mut builder = Builder::before(edit, inst);
        let is_within = match count {
            0 => None,
            1 => Some(builder.compare_with("", Predicate::Eq, value, first)),
            _ if first == 0 => Some(builder.compare_with("switch", Predicate::Ult, value, count)),
            _ => {
                let moved = builder.with_int(&name, Opcode::Add, Flag::empty(), value, first.wrapping_neg());
                Some(builder.compare_with("switch", Predicate::Ult, moved, count))
            }
        };
        let branch = match is_within {
            Some(is_within) => builder.branch(is_within, targets),
            None => builder.jump(targets[0]),
        };
        if cases.has_weights && is_within.is_some() {
            let mut weights = [0; 2];
            let edges = cases.arms.iter().map(|arm| (arm.to, arm.weight));
            for (to, weight) in edges.chain([(cases.default, cases.default_weight)]) {
                weights[usize::from(to != targets[0])] += weight;
            }
            edit.set_telling_weights(branch, &weights);
        }
        edit.erase(inst);
        let numbers = if count == 1 { first.to_string() } else { format!("from {first} to {last}") };
        why!(block, value, numbers, inside = targets[0], outside = targets[1]; "Check one range in {block}",
            "The switch in {block} goes to {inside} if {value} is {numbers}, and otherwise to \
             {outside}. One comparison tells which.")
        .and(reweighed(edit, block, &[block], "Each destination gets the sum of its cases."))
    });
    true
}

fn find(edit: &Edit<'_>, switch: &Switch) -> Option<Run> {
    let arms = &switch.cases.arms;
    let default = switch.has_default.then_some(switch.cases.default);
    let [one, other] = distinct(default.into_iter().chain(arms.iter().map(|arm| arm.to)))[..] else {
        return None;
    };
    let numbers_to = |to| {
        let mut numbers: Vec<_> = arms
            .iter()
            .filter(|arm| arm.to == to)
            .map(|arm| wrap_unsigned(arm.number, switch.bits))
            .collect();
        numbers.sort_unstable();
        numbers
    };
    // What the default leads to gets all the numbers that no case names.
    let mut sides = vec![(numbers_to(other), [other, one])];
    if !switch.has_default {
        sides.insert(0, (numbers_to(one), [one, other]));
    }
    sides.sort_by_key(|(numbers, _)| numbers.len() != 1);
    let bounds = edit.facts().range(switch.value)?.unsigned_bounds();
    sides.into_iter().find_map(|(numbers, targets)| {
        let first = *numbers.first()?;
        let last = *numbers.last()?;
        match numbers.windows(2).filter(|pair| pair[0] + 1 != pair[1]).collect::<Vec<_>>()[..] {
            [] => Some(Run { first, last, targets }),
            // They take both ends of all that the value can be, which leaves a run in the middle.
            [gap] if [first, last] == bounds => {
                Some(Run { first: gap[0] + 1, last: gap[1] - 1, targets: [targets[1], targets[0]] })
            }
            _ => None,
        }
    })
}
