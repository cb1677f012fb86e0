//! Turns `llvm.expect` into weights on the branches, switches and selects that test it, and then removes it.

mod expectation;
mod through_phis;

use rustc_hash::FxHashSet;

use self::expectation::Expectation;
use super::why::why;
use super::{Action, Pass, Settings};
use crate::edit::Edit;
use crate::ir::{Detail, Function, InstId, Module, Opcode, Predicate, Use, Value};

pub const PASS: Pass = Pass {
    name: "lower-expect",
    summary: "Turns llvm.expect into branch weights",
    action: Action::Transform { run, idle: "Nothing calls llvm.expect." },
};

fn run(edit: &mut Edit<'_>, _: &Settings) {
    let mut heeded = FxHashSet::default();
    for block in Vec::from_iter(edit.function().blocks()) {
        // From the bottom up, so that a test is met before its call is removed.
        for inst in Vec::from_iter(edit.function().insts(block)).into_iter().rev() {
            match edit.function().opcode(inst) {
                Opcode::Br | Opcode::Select => heeded.extend(weigh_choice(edit, inst)),
                Opcode::Switch => heeded.extend(weigh_switch(edit, inst)),
                Opcode::Call if edit.function().calls_intrinsic(inst, "expect") => {
                    let is_heeded = through_phis::weigh_sources(edit, inst) || heeded.contains(&inst);
                    remove(edit, inst, is_heeded);
                    edit.forget_analyses();
                }
                _ => {}
            }
        }
    }
}

/// What the pass would give a terminator that tests a call of `llvm.expect`.
pub fn expected_weights(module: &Module, function: &Function, terminator: InstId) -> Option<Vec<u32>> {
    match (function.opcode(terminator), function.successor_slots(terminator).len()) {
        (Opcode::Br, 2) => expected_side(module, function, terminator)
            .map(|(_, expectation, holds)| expectation.weights(2, (!holds).into())),
        (Opcode::Switch, count) => expected_edge(function, terminator)
            .map(|(expectation, favourite)| expectation.weights(count, favourite)),
        _ => None,
    }
}

/// The condition is the call, or a test of it against a constant. Returns the instruction that reads the call,
/// and whether the condition is expected to hold.
fn expected_side(
    module: &Module,
    function: &Function,
    choice: InstId,
) -> Option<(InstId, Expectation, bool)> {
    let (reader, predicate, compared) = match function.defined_by(function.operand(choice, 0), Opcode::ICmp) {
        Some(test) => (test, function.inst(test).predicate()?, function.operand(test, 1)),
        None => (choice, Predicate::Ne, function.operand(choice, 0)),
    };
    let expectation = Expectation::of(function, function.operand(reader, 0))?;
    let compared = if reader == choice { 0 } else { function.int_value(compared)? };
    let bits = module.types.int_width(function.inst(expectation.call).ty)?;
    if !matches!(predicate, Predicate::Eq | Predicate::Ne) || bits > 64 {
        return None;
    }
    Some((reader, expectation, (expectation.value == compared) == (predicate == Predicate::Eq)))
}

/// With the index of the edge.
fn expected_edge(function: &Function, switch: InstId) -> Option<(Expectation, usize)> {
    let expectation = Expectation::of(function, function.operand(switch, 0))?;
    let Detail::Cases(cases) = &function.inst(switch).detail else { return None };
    let case = cases.iter().position(|&case| Value::Const(case) == expectation.constant);
    Some((expectation, case.map_or(0, |case| case + 1)))
}

/// Returns the call.
fn weigh_choice(edit: &mut Edit<'_>, choice: InstId) -> Option<InstId> {
    let function = edit.function();
    let (reader, expectation, holds) = expected_side(edit.module(), function, choice)?;
    let Expectation { call, argument, constant, .. } = expectation;
    let block = function.block_of(choice)?;
    edit.step(|edit| {
        edit.set_operand(Use::new(reader, 0), argument);
        let weights = expectation.weights(2, (!holds).into());
        edit.set_expected_weights(choice, &weights);
        why!(choice, block, argument, constant, side = if holds { "true" } else { "false" },
            yes = weights[0], no = weights[1]; "Weigh {choice} in {block}",
            "{argument} is expected to be {constant}, which makes the condition {side}: the weights are \
             {yes} to {no}.")
        .ledger(move |_| expectation.ledger(2))
    });
    Some(call)
}

fn weigh_switch(edit: &mut Edit<'_>, switch: InstId) -> Option<InstId> {
    let function = edit.function();
    let (expectation, favourite) = expected_edge(function, switch)?;
    let Expectation { call, argument, constant, .. } = expectation;
    let block = function.block_of(switch)?;
    let count = function.successors(block).len();
    let target = function.successors(block).nth(favourite)?;
    edit.step(|edit| {
        edit.set_operand(Use::new(switch, 0), argument);
        let weights = expectation.weights(count, favourite);
        edit.set_expected_weights(switch, &weights);
        why!(block, argument, constant, target, weight = weights[favourite]; "Weigh the switch in {block}",
            "{argument} is expected to be {constant}, which leads to {target}: that edge weighs {weight}.")
        .ledger(move |_| expectation.ledger(count))
    });
    Some(call)
}

fn remove(edit: &mut Edit<'_>, call: InstId, is_heeded: bool) {
    edit.step(|edit| {
        let argument = edit.function().operand(call, 0);
        // Unreachable code may define a value by itself.
        let argument =
            if argument == Value::Inst(call) { edit.poison(edit.function().inst(call).ty) } else { argument };
        edit.replace(call, argument);
        if is_heeded {
            why!(call, argument; "Remove {call}", "The weights now carry the hint, and {call} is just \
                 {argument}.")
        } else {
            why!(call, argument; "Remove {call}, and lose its hint",
                "{call} is just {argument}. It gave no weights: those need a constant expectation, and a \
                 branch, switch or select in this block or an earlier one that tests it for equality.")
        }
    });
}
