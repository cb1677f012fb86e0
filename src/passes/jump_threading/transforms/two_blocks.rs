//! Threads an edge through two blocks. The second has one predecessor, so nothing tells its ways apart. But an edge
//! into the first may decide its branch, and a copy of the first for that edge then gives it a second predecessor.

use super::{State, ends_in};
use crate::analysis::value::fold::Folder;
use crate::edit::Edit;
use crate::ir::{BlockId, Constant, Opcode, Value};
use crate::passes::jump_threading::copy::{lead_past, reroute};
use crate::passes::jump_threading::cost::Bill;
use crate::passes::jump_threading::known::Evidence;
use crate::passes::jump_threading::state::Refusal;
use crate::passes::why::why;

/// How many comparisons of comparisons are followed.
const MAX_DEPTH: u32 = 8;

pub fn thread(edit: &mut Edit<'_>, state: &mut State<'_>, block: BlockId, condition: Value) -> bool {
    let Some(upper) = copyable_predecessor(edit, state, block) else { return false };
    let function = edit.function();
    let mut known = Vec::new();
    for from in function.predecessors(upper).filter(|&from| !ends_in(function, from, Opcode::IndirectBr)) {
        let mut evidence = Evidence::default();
        let result = evaluate(edit, state, [from, upper, block], condition, &mut evidence, MAX_DEPTH);
        known.extend(result.and_then(|it| it.splat_value()).map(|result| (result != 0, from, evidence)));
    }
    // Several edges with one outcome would have to be gathered first, which LLVM does not do here.
    let alone = [false, true].into_iter().find_map(|outcome| {
        let mut edges = known.iter().filter(|edge| edge.0 == outcome);
        edges.next().filter(|_| edges.next().is_none())
    });
    let Some((outcome, from, evidence)) = alone.cloned() else { return false };
    let to = function.successors(block).nth((!outcome).into()).expect("a two-way branch");
    if to == block {
        return false;
    }

    let grounds = why!(from, upper, evidence, condition, block, outcome = outcome.to_string(); "",
        "On the edge from {from} to {upper}, {evidence}, so {condition} will be {outcome} in {block}.");
    let refusal = why!(from, upper, block, to; "Do not thread {from} past {upper} and {block}",
        "With copies of {upper} and {block}, {from} could reach {to} without the second test.");
    if state.is_header(to) {
        let objection =
            why!(to; "", "But {to} is a loop header. One more edge into it could make the loop irreducible.");
        return state.refuse(edit, block, Refusal::IntoHeader(to), refusal.and(grounds).and(objection));
    }
    let both = Bill::of(edit, state, upper).and_then(|first| Ok(first.plus(Bill::of(edit, state, block)?)));
    let bill = match both.and_then(Bill::approved) {
        Ok(bill) => bill,
        Err(objection) => {
            return state.refuse(edit, block, Refusal::CostOfTwo, refusal.and(grounds).and(objection));
        }
    };

    state.require_profile(edit, block);
    let mut copy = upper;
    edit.step(|edit| {
        copy = reroute(edit, state, [from, upper], None);
        edit.simplify_block(upper);
        why!(from, upper, block, copy; "Copy {upper} for {from}",
            "{from} now goes to {copy}, a copy of {upper}, whose edge can then be threaded past {block}. \
             The cost is that of both blocks.")
        .and(grounds)
        .and(bill.remark())
    });
    if let Some(profile) = &mut state.profile {
        profile.copy_probabilities(upper, copy);
    }
    let grounds = why!(copy, from, condition, outcome = outcome.to_string(); "",
        "Only {from} leads to {copy}, so {condition} is {outcome} on this way.");
    lead_past(edit, state, [copy, block, to], grounds);
    true
}

/// The only predecessor of `block`, if both end in two-way branches and several edges lead to it.
fn copyable_predecessor(edit: &Edit<'_>, state: &State<'_>, block: BlockId) -> Option<BlockId> {
    let function = edit.function();
    let upper = function.single_predecessor(block)?;
    function.branch_condition(block).and(function.branch_condition(upper))?;
    let is_in_the_way = function.single_predecessor(upper).is_some()
        || function.successors(upper).any(|to| to == upper)
        || state.is_header(upper)
        || function.pad(upper).is_some();
    (!is_in_the_way).then_some(upper)
}

/// What `value` is at the end of `path`. The first fact that this rests on goes to `evidence`.
fn evaluate(
    edit: &Edit<'_>,
    state: &mut State<'_>,
    path @ [from, upper, block]: [BlockId; 3],
    value: Value,
    evidence: &mut Evidence,
    depth: u32,
) -> Option<Constant> {
    let (module, function) = (edit.module(), edit.function());
    let home = value.as_inst().and_then(|inst| function.block_of(inst));
    let (constant, found) = if let Some(constant) = function.constant(value) {
        return Some(constant.clone());
    } else if home == Some(block) {
        let compare = value.as_inst().filter(|_| depth > 0)?;
        let predicate = function.inst(compare).predicate()?;
        let [left, right] = [0, 1]
            .map(|index| evaluate(edit, state, path, function.operand(compare, index), evidence, depth - 1));
        return Folder(module).compare(predicate, &left?, &right?);
    } else if home == Some(upper) {
        let phi = function.phi_of(upper, value)?;
        let entry = function.incoming_value(phi, from);
        (function.constant(entry)?.clone(), Evidence::default().through(phi, entry))
    } else {
        let fact = state.values.on_edge(edit.facts(), value, [from, upper], None);
        (fact.lattice.constant(&module.types, function.type_of(value))?, Evidence::of(value, fact))
    };
    if evidence.subject().is_none() {
        *evidence = found;
    }
    Some(constant)
}
