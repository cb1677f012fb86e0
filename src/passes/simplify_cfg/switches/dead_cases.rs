//! What is known of the bits of a switch's value may rule out cases, or leave no number for the default.

use rustc_hash::FxHashSet;

use super::comparison::Switch;
use crate::edit::Edit;
use crate::edit::graph::{Case, cases};
use crate::ir::{BlockId, Edge, Opcode, Value, wrap_signed};
use crate::passes::simplify_cfg::weights::{reweighed, weights_of};
use crate::passes::simplify_cfg::{State, why};

/// LLVM lists at most so many constants that selects and phis can give.
const MAX_LISTED: usize = 4;

pub fn run(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    let Some(switch) = Switch::ending(edit, block) else { return false };
    let Switch { inst, value, bits, .. } = switch;
    let Some(known) = edit.facts().known_bits_at(value, inst) else { return false };
    let significant = bits + 1 - edit.facts().sign_bits_at(value, inst).clamp(1, bits);
    let listed = possible_numbers(edit, value);
    let is_possible = |number| {
        known.admits(number)
            && wrap_signed(number, significant) == number
            && listed.as_ref().is_none_or(|it| it.contains(&number))
    };
    let arms = &switch.cases.arms;
    let all = cases(edit.function(), block).into_iter().zip(arms);
    let dead: Vec<_> = all.filter(|(_, arm)| !is_possible(arm.number)).map(|(case, _)| case.value).collect();
    if !dead.is_empty() {
        edit.step(|edit| {
            edit.remove_cases(block, &dead);
            why!(block, value, dead = Vec::from_iter(dead.into_iter().map(Value::Const));
                "Drop cases from the switch in {block}", "By the way that {value} is computed, it cannot \
                     be {dead}.")
        });
        return true;
    }
    let combinations = 1usize.checked_shl(bits - known.mask().count_ones());
    let is_covered =
        combinations == Some(arms.len()) || listed.is_some_and(|listed| listed.len() == arms.len());
    let lacks_one = combinations == Some(arms.len() + 1)
        && arms.len() > 1
        && bits <= 64
        && edit.module().data_layout.fits_native_int(bits.into());
    if !switch.has_default || !(is_covered || lacks_one) {
        return false;
    }
    let default = switch.cases.default;
    edit.step(|edit| {
        let why = if is_covered {
            edit.remove_predecessor(default, block);
            why!(block, value, count = arms.len(); "Drop the default of the switch in {block}",
                "{value} can be only {count} numbers, and the switch in {block} has a case for each.")
        } else {
            // Over all the numbers, each bit is set an even number of times.
            let missing = arms.iter().fold(0, |missing, arm| missing ^ arm.number);
            make_default_a_case(edit, block, &switch, missing);
            why!(block, value, missing; "Make the default of {block} a case",
                "The only number that {value} can be and no case names is {missing}. With a case for \
                 that, the switch in {block} needs no default.")
            .and(reweighed(edit, block, &[block], "The new case gets the weight of the default."))
        };
        let end = edit.insert_dead_end(
            &format!("{}.unreachabledefault", edit.function().block_name(block).text()),
            default,
        );
        edit.set_destination(Edge { from: block, index: 0 }, end);
        why
    });
    true
}

fn make_default_a_case(edit: &mut Edit<'_>, block: BlockId, switch: &Switch, number: i128) {
    let weights = weights_of(edit, block);
    let value = edit.case_value(edit.function().type_of(switch.value), number);
    edit.add_case(block, Case { value, to: switch.cases.default });
    if let Some(mut weights) = weights {
        weights.push(weights[0]);
        weights[0] = 0;
        edit.set_fitted_weights(switch.inst, &weights);
    }
}

/// All that `value` can be, if selects and phis choose it from a few constants.
fn possible_numbers(edit: &Edit<'_>, value: Value) -> Option<FxHashSet<i128>> {
    let function = edit.function();
    let mut numbers = FxHashSet::default();
    let mut seen = FxHashSet::default();
    let mut pending = vec![value];
    while let Some(value) = pending.pop().filter(|_| numbers.len() <= MAX_LISTED) {
        match value.as_inst().map(|inst| (inst, function.opcode(inst))) {
            // It may be taken for one of the others.
            None if function.is_undefined(value) => {}
            None => _ = numbers.insert(function.int_value(value)?),
            Some((inst, _)) if !seen.insert(inst) => {}
            Some((inst, Opcode::Select)) => pending.extend(function.operands(inst).skip(1)),
            Some((inst, Opcode::Phi)) => pending.extend(function.operands(inst)),
            Some(_) => return None,
        }
    }
    (numbers.len() <= MAX_LISTED).then_some(numbers)
}
