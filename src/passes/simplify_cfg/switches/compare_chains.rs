//! A branch on `x == 1 || x == 4 || x == 9` becomes a switch, or one range check if the numbers are in a row. One
//! other condition in the chain is tested first.

use rustc_hash::FxHashSet;

use super::comparison::{Arm, Comparison, as_integer, integer_type, is_exact_truncation, number_of};
use crate::analysis::patterns::{logical, negated};
use crate::analysis::value::ConstantRange;
use crate::edit::Edit;
use crate::ir::{BlockId, Edge, Flag, InstId, Opcode, Predicate, Types, Value, wrap_signed, wrap_unsigned};
use crate::passes::simplify_cfg::builder::Builder;
use crate::passes::simplify_cfg::weights::{reweighed, two_weights};
use crate::passes::simplify_cfg::{NAME, State, Why, why};

/// The most cases that one comparison such as `x < 3` may turn into.
const MAX_SPAN: u128 = 8;

struct Chain {
    value: Value,
    /// Those for which a chain of `or` is true, or one of `and` false. The highest comes first.
    numbers: Vec<i128>,
    /// The one condition that is no such test.
    extra: Option<Value>,
}

pub fn run(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    let function = edit.function();
    let condition = function.operand(function.terminator(block), 0);
    let Some((is_and, _)) = logical(&edit.module().types, function, condition) else { return false };
    let is_or = !is_and;
    let links = links(edit, condition, is_or);
    let tests: Vec<_> = links.iter().map(|&link| test_of(edit, link, is_or)).collect();
    // The first test may be the odd one out.
    let mut candidates = tests.iter().flatten().take(2).map(|(value, _)| *value);
    let Some(chain) = candidates.find_map(|value| Chain::on(value, &links, &tests)) else { return false };
    edit.step(|edit| chain.replace(edit, block, is_or));
    true
}

/// In the order in which LLVM meets them.
fn links(edit: &Edit<'_>, condition: Value, is_or: bool) -> Vec<Value> {
    let parts = |value| {
        logical(&edit.module().types, edit.function(), value)
            .filter(|&(is_and, _)| is_and != is_or)
            .map(|(_, parts)| parts)
    };
    let mut pending = Vec::from_iter(parts(condition).into_iter().flatten());
    let mut seen: FxHashSet<_> = pending.iter().copied().chain([condition]).collect();
    let mut links = Vec::new();
    while let Some(value) = pending.pop() {
        match parts(value) {
            Some(parts) => pending.extend(parts.into_iter().rev().filter(|&part| seen.insert(part))),
            None => links.push(value),
        }
    }
    links
}

/// The value that `link` tests, and the few numbers for which it gives `answer`.
fn test_of(edit: &Edit<'_>, link: Value, mut answer: bool) -> Option<(Value, Vec<i128>)> {
    let function = edit.function();
    let with_number = |value, opcode| {
        let inst = function.defined_by(value, opcode)?;
        Some((function.operand(inst, 0), function.int_value(function.operand(inst, 1))?))
    };
    let mut test = link.as_inst()?;
    if let Some(Value::Inst(inner)) = negated(function, link) {
        test = inner;
        answer = !answer;
    }
    let value = function.operands(test).next()?;
    let bits = edit.module().types.int_width(integer_type(edit, value)?)?;
    if is_exact_truncation(edit, test) {
        return Some((value, vec![answer.into()]));
    }
    let predicate = function.inst(test).predicate()?;
    let predicate = if answer { predicate } else { predicate.inverse(Opcode::ICmp) };
    let number = number_of(edit, function.operand(test, 1))?;
    if predicate == Predicate::Eq {
        // This is how instcombine joins two numbers that differ in one bit.
        let cleared =
            with_number(value, Opcode::And).map(|(x, mask)| (x, !mask)).filter(|(_, bit)| number & bit == 0);
        let set = with_number(value, Opcode::Or).filter(|(_, bit)| number & bit == *bit);
        return Some(match cleared.or(set).filter(|&(_, bit)| wrap_unsigned(bit, bits).is_power_of_two()) {
            Some((value, bit)) => (value, vec![number, wrap_signed(number ^ bit, bits)]),
            None => (value, vec![number]),
        });
    }
    let (value, offset) = with_number(value, Opcode::Add).unwrap_or((value, 0));
    let span = ConstantRange::exactly(predicate, number, bits);
    let first = span.half_open_bounds()[0].wrapping_sub(offset);
    let numbers =
        (0..span.size().min(MAX_SPAN)).map(|step| wrap_signed(first.wrapping_add(step as i128), bits));
    (!span.is_full() && (1..=MAX_SPAN).contains(&span.size())).then(|| (value, numbers.collect()))
}

impl Chain {
    fn on(value: Value, links: &[Value], tests: &[Option<(Value, Vec<i128>)>]) -> Option<Self> {
        let own = |index: usize| tests[index].as_ref().filter(|test| test.0 == value).map(|test| &test.1);
        let others: Vec<_> =
            (0..links.len()).filter(|&index| own(index).is_none()).map(|index| links[index]).collect();
        let mut numbers: Vec<_> = (0..links.len()).filter_map(own).flatten().copied().collect();
        numbers.sort_by_key(|number| std::cmp::Reverse(number.cast_unsigned()));
        numbers.dedup();
        let is_worthwhile = links.len() > others.len() + 1 && others.len() <= usize::from(numbers.len() > 1);
        is_worthwhile.then(|| Self { value, numbers, extra: others.first().copied() })
    }

    fn replace(self, edit: &mut Edit<'_>, head: BlockId, is_or: bool) -> Why {
        let Self { value, numbers, extra } = self;
        let branch = edit.function().terminator(head);
        let order = if is_or { [0, 1] } else { [1, 0] };
        let [hit, miss] = order.map(|index| edit.function().destination(Edge { from: head, index }));
        let weights = two_weights(edit, branch).map(|weights| order.map(|index| weights[index]));
        let block = extra.map_or(head, |extra| test_first(edit, branch, extra, hit, is_or));
        let bits =
            integer_type(edit, value).and_then(|ty| edit.module().types.int_width(ty)).expect("an integer");
        let highest = numbers[0];
        let lowest = numbers[numbers.len() - 1];
        let count = numbers.len();
        let why = if wrap_unsigned(highest.wrapping_sub(lowest), bits) == count as u128 - 1 {
            let (predicate, bound, offset) =
                ConstantRange::inclusive(lowest, highest, bits).equivalent_compare();
            let integer = as_integer(edit, value, branch);
            let mut builder = Builder::before(edit, branch);
            let moved = if offset == 0 {
                integer
            } else {
                builder.with_int("", Opcode::Add, Flag::empty(), integer, offset)
            };
            let is_within = builder.compare_with("", predicate, moved, bound);
            let check = builder.branch(is_within, [hit, miss]);
            if let Some(weights) = weights {
                edit.set_fitted_weights(check, &weights);
            }
            edit.erase_with_condition(branch);
            why!(head, value, lowest, highest; "Check one range in {head}",
                "{head} compares {value} with each number from {lowest} to {highest}. One range check \
                 will do.")
        } else {
            let [hits, default_weight] = weights.unwrap_or_default();
            let arms =
                numbers.iter().map(|&number| Arm { number, to: hit, weight: hits / count as u64 }).collect();
            for _ in 1..count {
                edit.add_phi_source(hit, block, block);
            }
            Comparison { arms, default: miss, default_weight, has_weights: weights.is_some() }
                .install(edit, block, value);
            why!(head, value, count, hit; "Turn the comparisons of {head} into a switch",
                "{head} compares {value} with {count} constants, for all of which it goes to {hit}. They \
                 become the cases of a switch.")
        };
        why.and(extra.map(|extra| why!(extra; "", "{extra} is no such comparison, and is tested first.")))
            .and(reweighed(edit, block, &[head], "The cases share the weight of their destination evenly."))
    }
}

/// Cuts the block before `branch`, and tests `extra` in the upper half. Returns the lower.
fn test_first(edit: &mut Edit<'_>, branch: InstId, extra: Value, hit: BlockId, is_or: bool) -> BlockId {
    let head = edit.function().block_of(branch).expect("a placed branch");
    let rest = edit.split_block(branch, "switch.early.test");
    let jump = edit.function().terminator(head);
    // It may have been poison where the chain did not get to it.
    let is_safe = edit.facts().is_well_defined(extra, Some(branch));
    let extra =
        if is_safe { extra } else { edit.compute_before(jump, "", Opcode::Freeze, Types::BOOL, &[extra]) };
    let test = Builder::before(edit, jump).branch(extra, if is_or { [hit, rest] } else { [rest, hit] });
    edit.set_unknown_weights(test, NAME);
    edit.erase(jump);
    edit.add_phi_source(hit, head, rest);
    rest
}
