//! Runs the one instruction of an `if` without `else` on both paths, and selects the result. Unlike a two-entry
//! phi, this works where other edges lead to the same block, and for a store.

use rustc_hash::FxHashMap;

use super::budget::{Budget, ONE_SIDE, ephemeral_code, run_early};
use super::stores::value_to_rewrite;
use crate::analysis::effects::{Effects, is_speculatable_at};
use crate::edit::Edit;
use crate::ir::{BlockId, Edge, Function, InstId, Opcode, Use, Value};
use crate::passes::simplify_cfg::blocks::undefined_edges::misuse;
use crate::passes::simplify_cfg::builder::Builder;
use crate::passes::simplify_cfg::weights::{Odds, kept_by};
use crate::passes::simplify_cfg::{State, Why, why};

struct Triangle {
    head: BlockId,
    side: BlockId,
    join: BlockId,
    /// The edge from `head` to `join`.
    skip: Edge,
}

impl Triangle {
    fn at(function: &Function, head: BlockId) -> Option<Self> {
        function.edges(head).find_map(|edge| {
            let skip = Edge { from: head, index: 1 - edge.index };
            let [side, join] = [edge, skip].map(|edge| function.destination(edge));
            let is_triangle =
                function.single_predecessor(side).is_some() && function.jump_target(side) == Some(join);
            is_triangle.then_some(Self { head, side, join, skip })
        })
    }

    /// The values for true and for false.
    fn in_order(&self, through_side: Value, direct: Value) -> [Value; 2] {
        if self.skip.index == 1 { [through_side, direct] } else { [direct, through_side] }
    }
}

pub fn run(edit: &mut Edit<'_>, state: &mut State, head: BlockId) -> bool {
    let module = edit.module();
    let function = edit.function();
    let branch = function.terminator(head);
    // Choosing on a comparison of floats is slow on some targets.
    if !state.tuning.speculates || function.defined_by(function.operand(branch, 0), Opcode::FCmp).is_some() {
        return false;
    }
    let Some(shape @ Triangle { side, join, .. }) = Triangle::at(function, head) else { return false };
    let ephemeral = ephemeral_code(edit, side);
    let mut work: Vec<_> = function.code_upwards(side).filter(|inst| !ephemeral.contains(inst)).collect();
    work.retain(|&inst| !function.calls_intrinsic(inst, "pseudoprobe"));
    let store = match work[..] {
        [inst] => value_to_rewrite(edit, inst, head).map(|old| (inst, old)),
        _ => None,
    };
    if store.is_none() && !work.iter().all(|&inst| is_speculatable_at(module, function, inst, Some(branch))) {
        return false;
    }
    let values = |phi| [head, side].map(|from| function.incoming_value(phi, from));
    let phis: Vec<_> = function.phis(join).filter(|&phi| values(phi)[0] != values(phi)[1]).collect();
    let is_misused =
        |&phi: &InstId| values(phi).iter().any(|&value| misuse(module, function, phi, value).is_some());
    if store.is_none() && (phis.is_empty() || phis.iter().any(is_misused)) {
        return false;
    }

    let odds = Odds::of(edit, shape.skip);
    let is_expression =
        |&value: &Value| function.constant(value).is_some_and(|it| module.expression(it).is_some());
    let expressions = phis.iter().filter(|&&phi| values(phi).iter().any(is_expression)).count();
    let count =
        work.len() + needed_only_by(edit, head, &work) + if store.is_none() { expressions } else { 0 };
    let cost =
        work.first().filter(|_| store.is_none()).map(|&inst| state.cost(edit, inst)).unwrap_or_default();
    let select_cost =
        |phi| state.machine(edit).select_cost(module, function, function.inst(phi).ty, state.cost_kind(edit));
    let selects =
        Budget { limit: ONE_SIDE, charges: phis.iter().map(|&phi| (phi, select_cost(phi))).collect() };
    let refusal = if let Some(odds) = odds.filter(Odds::is_predictable) {
        why!(head, side; "Predictable: keep the branch of {head}",
            "Without the branch of {head}, {side} would nearly always run in vain.")
        .and(odds.remark(edit))
    } else if count > 1 {
        why!(head, side, count; "Do not speculate {side}: too much",
            "Without the branch of {head}, {count} instructions that only {side} needs would always run, \
             and LLVM speculates one.")
    } else if cost > ONE_SIDE {
        why!(side, inst = work[0], cost, limit = ONE_SIDE; "Do not speculate {side}: too costly",
            "{inst} is all that {side} does, but it costs {cost}, and what may run in vain is {limit}.")
    } else if selects.is_exceeded() {
        why!(side, join, cost = selects.total(), limit = ONE_SIDE;
            "Do not speculate {side}: too many selects",
            "In place of {side}, the selects for the phis of {join} would cost {cost}, and the budget is \
             {limit}.")
        .ledger(selects.ledger("A select for each phi", ""))
    } else {
        let odds = odds.map(|odds| odds.remark(edit));
        edit.step(|edit| {
            for inst in edit.function().code(side).filter(|inst| ephemeral.contains(inst)).collect::<Vec<_>>()
            {
                edit.erase_as_poison(inst);
            }
            speculate(edit, &shape, store, &phis, odds).ledger(selects.ledger("A select for each phi", ""))
        });
        return true;
    };
    state.refuse(edit, head, || refusal)
}

/// How many instructions of `head` only `work` uses. A later pass could have moved them behind the branch.
fn needed_only_by(edit: &Edit<'_>, head: BlockId, work: &[InstId]) -> usize {
    let function = edit.function();
    let mut uses: FxHashMap<InstId, usize> = FxHashMap::default();
    for operand in work.iter().flat_map(|&inst| function.operands(inst)).filter_map(Value::as_inst) {
        if function.block_of(operand) == Some(head)
            && !Effects::of(edit.module(), function, operand).has_side_effects()
        {
            *uses.entry(operand).or_default() += 1;
        }
    }
    uses.into_iter().filter(|&(inst, count)| function.uses(Value::Inst(inst)).nth(count).is_none()).count()
}

/// `store` comes with the value that its address holds already. The branch is left for the next transforms.
fn speculate(
    edit: &mut Edit<'_>,
    shape: &Triangle,
    store: Option<(InstId, Value)>,
    phis: &[InstId],
    odds: Option<Why>,
) -> Why {
    let &Triangle { head, side, join, .. } = shape;
    let branch = edit.function().terminator(head);
    let mut selects = Vec::new();
    if let Some((store, old)) = store {
        let values = shape.in_order(edit.function().operand(store, 0), old);
        selects.push(Builder::before(edit, branch).select_like_branch("spec.store.select", values));
        edit.set_operand(Use::new(store, 0), Value::Inst(selects[0]));
        edit.widen_location(store, branch);
    }
    let moved = run_early(edit, side, branch);
    for &inst in moved.iter().filter(|_| store.is_none()) {
        edit.set_attachment(inst, "dbg", None);
    }
    for &phi in phis {
        let [through_side, direct] = [side, head].map(|from| edit.function().incoming_value(phi, from));
        let select = Builder::before(edit, branch)
            .select_like_branch("spec.select", shape.in_order(through_side, direct));
        edit.set_incoming_value(phi, head, Value::Inst(select));
        edit.set_incoming_value(phi, side, Value::Inst(select));
        selects.push(select);
    }
    let weights = kept_by(edit, selects[0]);
    let why = match store {
        Some((_, old)) => why!(head, side, old, select = selects[0]; "Speculate the store of {side}",
            "The address that {side} stores to holds {old} at the end of {head}, and may be written. So \
             the store always runs, and {select} chooses between the new value and the old."),
        None if moved.is_empty() => why!(head, side, join, selects; "Select in place of {side}",
            "{side} is there only to give the phis of {join} other values. {selects} in {head} now \
             chooses them."),
        None => why!(head, side, join, moved, selects; "Speculate {side}",
            "{moved} is all that {side} does, and it is safe and cheap. So it always runs, in {head}, and \
             {selects} chooses what the phis of {join} get."),
    };
    why.and(odds).and(weights)
}
