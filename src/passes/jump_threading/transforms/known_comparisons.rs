//! Replaces a comparison with a constant whose result is the same on every way to the end of the block. Nothing
//! needs to be copied for that.

use std::iter::successors;

use super::{State, condition, unfrozen};
use crate::analysis::effects::Effects;
use crate::analysis::value::fold;
use crate::edit::Edit;
use crate::ir::{BlockId, Constant, InstId, Predicate, Types, Use, Value};
use crate::passes::jump_threading::known::Evidence;
use crate::passes::why::{Why, why};

pub fn replace(edit: &mut Edit<'_>, state: &mut State<'_>, block: BlockId) -> bool {
    let function = edit.function();
    let Some(compare) = condition(function, block).and_then(|it| unfrozen(function, it).as_inst()) else {
        return false;
    };
    let Some((result, cause)) = result_at_end(edit, state, compare, block) else { return false };
    if uses_after_end(edit, compare, block).is_empty() {
        return false;
    }
    edit.step(|edit| {
        let result = edit.intern(result);
        replace_known(edit, compare, result, block);
        why!(compare, block, result; "Replace {compare} by {result}",
            "At the end of {block}, {compare} is always {result}.")
        .and(cause)
    });
    true
}

/// With a sentence that says why.
fn result_at_end(
    edit: &Edit<'_>,
    state: &mut State<'_>,
    compare: InstId,
    block: BlockId,
) -> Option<(Constant, Why)> {
    let (module, function, facts) = (edit.module(), edit.function(), edit.facts());
    let predicate = function.inst(compare).predicate()?;
    let (value, bound) = (function.operand(compare, 0), function.constant(function.operand(compare, 1))?);
    let end = function.terminator(block);
    if module.types.is_pointer(bound.ty)
        && bound.is_zero()
        && matches!(predicate, Predicate::Eq | Predicate::Ne)
        && facts.is_non_zero(value)
    {
        let result = Constant::int(&module.types, Types::BOOL, (predicate == Predicate::Ne).into());
        return Some((result, why!(value; "", "By its definition, {value} cannot be null.")));
    }
    let fact = state.values.locally_at(facts, value, end);
    if let Some(result) = fact.compare(module, predicate, bound) {
        return Some((result, why!(evidence = Evidence::of(value, fact); "", "There, {evidence}.")));
    }

    // One range for all edges may include the bound, though no edge's range does.
    let phi = function.phi_of(block, value);
    let entries: Vec<_> = match phi {
        Some(phi) => function.incoming(phi).collect(),
        None if value.as_inst().is_some_and(|inst| function.block_of(inst) == Some(block)) => return None,
        None => function.predecessors(block).map(|from| (value, from)).collect(),
    };
    let mut answers = entries.iter().map(|&(entry, from)| {
        let fact = state.values.on_edge(facts, entry, [from, block], Some(end));
        let result = fact.compare(module, predicate, bound)?;
        let evidence = Evidence::of(entry, fact);
        Some((result, from, if let Some(phi) = phi { evidence.through(phi, entry) } else { evidence }))
    });
    let (result, from, evidence) = answers.next()??;
    answers.all(|answer| answer.is_some_and(|(other, ..)| fold::same(&other, &result))).then(|| {
        let others = if entries.len() > 1 { " The other edges give the same answer." } else { "" };
        (result, why!(from, evidence, others; "", "On the edge from {from}, {evidence}.{others}"))
    })
}

/// `value` is what `inst` gives whenever the end of `block` is reached. An unused `inst` is erased.
pub fn replace_known(edit: &mut Edit<'_>, inst: InstId, value: Value, block: BlockId) {
    for at in uses_after_end(edit, inst, block) {
        edit.set_operand(at, value);
    }
    for host in run_up_to_end(edit, inst, block) {
        edit.replace_in_notes(host, inst, value);
    }
    erase_if_unused(edit, inst);
}

/// Its operands stay, whether or not anything else needs them.
pub fn erase_if_unused(edit: &mut Edit<'_>, inst: InstId) {
    let function = edit.function();
    let is_fixed = function.opcode(inst).is_terminator()
        || Effects::of(edit.module(), function, inst).has_side_effects();
    if function.is_unused(inst) && !is_fixed {
        edit.erase(inst);
    }
}

/// The uses that run only if the end of `block` is reached too.
fn uses_after_end(edit: &Edit<'_>, inst: InstId, block: BlockId) -> Vec<Use> {
    let function = edit.function();
    let value = Value::Inst(inst);
    let mut uses = Vec::new();
    if function.block_of(inst) == Some(block) {
        uses.extend(function.uses(value).filter(|at| function.block_of(at.user) != Some(block)));
    }
    for user in run_up_to_end(edit, inst, block) {
        let operands = function.operands(user).enumerate().filter(|&(_, operand)| operand == value);
        uses.extend(operands.map(|(index, _)| Use::new(user, index)));
    }
    uses
}

/// The last instructions of `block`, after `inst`. What is known at the end says nothing of a run that stops in a
/// call on the way, so they start after any such call.
fn run_up_to_end(edit: &Edit<'_>, inst: InstId, block: BlockId) -> Vec<InstId> {
    let (module, function) = (edit.module(), edit.function());
    let backwards = successors(Some(function.terminator(block)), |&user| function.previous_inst(user));
    backwards
        .take_while(|&user| user != inst && Effects::of(module, function, user).always_continues())
        .collect()
}
