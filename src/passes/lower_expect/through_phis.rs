//! `expect(a && b, 1)` also says something of `a`: a branch that hands the phi an unexpected constant is
//! unlikely to go that way.

use rustc_hash::FxHashSet;

use super::expectation::Expectation;
use crate::edit::Edit;
use crate::ir::{BlockId, Function, InstId, Module, Opcode, Value, wrap_unsigned};
use crate::passes::why::why;

/// Says whether any branch got weights.
pub fn weigh_sources(edit: &mut Edit<'_>, call: InstId) -> bool {
    let module = edit.module();
    let function = edit.function();
    let Some(expectation) = Expectation::of(function, Value::Inst(call)) else { return false };
    let Some((phi, operations)) = trace_to_phi(function, expectation.argument) else { return false };
    let is_likely = expectation.probability.is_none_or(|probability| probability > 0.5);
    let surprise = |(value, from)| {
        let result = apply(module, function, &operations, function.int_value(value)?)?;
        let choice = deciding_branch(function, from, function.block_of(phi)?)?;
        ((result == expectation.value) != is_likely).then_some((value, choice))
    };
    let surprises: Vec<_> = function.incoming(phi).filter_map(surprise).collect();
    for &(value, (block, side)) in &surprises {
        edit.step(|edit| {
            let weights = expectation.weights(2, if is_likely { 1 - side } else { side });
            edit.set_expected_weights(edit.function().terminator(block), &weights);
            why!(block, phi, value, call, side = ["true", "false"][side], yes = weights[0], no = weights[1];
                "Weigh the branch in {block}",
                "When this branch is {side}, {phi} becomes {value}, which {call} calls unlikely: the weights \
                 are {yes} to {no}.")
            .ledger(move |_| expectation.ledger(2))
        });
    }
    !surprises.is_empty()
}

/// The phi that `value` comes from, and the extensions and `xor`s on the way, the last first.
fn trace_to_phi(function: &Function, value: Value) -> Option<(InstId, Vec<InstId>)> {
    let mut inst = value.as_inst()?;
    let mut operations = Vec::new();
    let mut seen = FxHashSet::default();
    while seen.insert(inst) {
        match function.opcode(inst) {
            Opcode::Phi => return Some((inst, operations)),
            Opcode::ZExt | Opcode::SExt | Opcode::Xor => operations.push(inst),
            _ => break,
        }
        inst = function.operand(inst, 0).as_inst()?;
    }
    None
}

fn apply(module: &Module, function: &Function, operations: &[InstId], start: i128) -> Option<i128> {
    operations.iter().rev().try_fold(start, |value, &inst| match function.opcode(inst) {
        Opcode::Xor => Some(value ^ function.int_value(function.operand(inst, 1))?),
        Opcode::ZExt => {
            let bits = module.types.int_width(function.type_of(function.operand(inst, 0)))?;
            wrap_unsigned(value, bits).try_into().ok()
        }
        _ => Some(value),
    })
}

/// The block whose two-way branch leads to the edge `from` → `join`, and the side that does.
fn deciding_branch(function: &Function, from: BlockId, join: BlockId) -> Option<(BlockId, usize)> {
    let block = match function.branch_condition(from) {
        Some(_) => from,
        None => {
            function.single_predecessor(from).filter(|&only| function.branch_condition(only).is_some())?
        }
    };
    let leads_there = |next| next == from || (block == from && next == join);
    let sides = function.successors(block).enumerate().filter(|&(_, next)| leads_there(next));
    sides.last().map(|(side, _)| (block, side))
}
