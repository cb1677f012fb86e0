//! A block that holds only a branch, and shares a destination with the branch before it, is joined with that one.
//! Selects stand in for the phis that told the two ways apart.

use crate::edit::Edit;
use crate::edit::graph::joint_weights;
use crate::ir::{BlockId, Edge, Opcode, Types, Use, Value};
use crate::passes::simplify_cfg::builder::{Builder, endless_loop, stem};
use crate::passes::simplify_cfg::weights::{Odds, reweighed, two_weights};
use crate::passes::simplify_cfg::{State, Why, why};

/// Each may need a select.
const MAX_PHIS: usize = 3;

pub fn run(edit: &mut Edit<'_>, state: &mut State, block: BlockId) -> bool {
    if !edit.function().is_bare(block) {
        return false;
    }
    for from in edit.function().predecessors(block).collect::<Vec<_>>() {
        let function = edit.function();
        if from == block || function.branch_condition(from).is_none() {
            continue;
        }
        let mut pairs =
            function.edges(from).flat_map(|upper| function.edges(block).map(move |lower| [upper, lower]));
        let shared = pairs.find(|&[upper, lower]| function.destination(upper) == function.destination(lower));
        let Some(edges) = shared.filter(|edges| function.destination(edges[0]) != block) else { continue };
        let common = function.destination(edges[0]);
        let phis = function.phis(common).count();
        if let Some(odds) = Odds::of(edit, edges[0]).filter(Odds::is_predictable) {
            state.refuse(edit, block, || {
                why!(block, from; "Seldom reached: keep the branch of {block}",
                    "{from} could take over the branch of {block}, but would nearly always test it in vain.")
                .and(odds.remark(edit))
            });
        } else if phis > MAX_PHIS {
            state.refuse(edit, block, || {
                why!(block, from, common, phis, limit = MAX_PHIS; "Too many phis: keep the branch of {block}",
                    "{from} could take over the branch of {block}, but each of the {phis} phis of \
                     {common} might need a select, and the limit is {limit}.")
            });
        } else {
            edit.step(|edit| join(edit, edges));
            return true;
        }
    }
    false
}

/// Both edges lead to the common destination.
fn join(edit: &mut Edit<'_>, edges: [Edge; 2]) -> Why {
    let function = edit.function();
    let [from, block] = edges.map(|edge| edge.from);
    let branch = function.terminator(from);
    let common = function.destination(edges[0]);
    let other = function.destination(Edge { from: block, index: 1 - edges[1].index });
    // The weight of the way to the common destination comes first.
    let weights = edges.map(|edge| {
        let weights = two_weights(edit, function.terminator(edge.from))?;
        Some(vec![weights[edge.index] as u32, weights[1 - edge.index] as u32])
    });
    let other = if other == block { endless_loop(edit) } else { other };
    let conditions = edges.map(|edge| {
        let condition = edit.function().operand(edit.function().terminator(edge.from), 0);
        if edge.index == 0 {
            return condition;
        }
        let name = stem(edit, condition) + ".not";
        let operands = [condition, edit.int(Types::BOOL, 1)];
        edit.compute_before(branch, &name, Opcode::Xor, Types::BOOL, &operands)
    });
    let condition = edit.join_conditions(branch, "brmerge", conditions, true);
    edit.set_operand(Use::new(branch, 0), Value::Inst(condition));
    edit.set_destination(Edge { from, index: 0 }, common);
    edit.set_destination(Edge { from, index: 1 }, other);
    edit.add_phi_source(other, from, block);

    let mut selects =
        Vec::from_iter(Some(condition).filter(|&it| edit.function().opcode(it) == Opcode::Select));
    for phi in edit.function().phis(common).collect::<Vec<_>>() {
        let [first, second] = [from, block].map(|source| edit.function().incoming_value(phi, source));
        if first != second {
            let name = stem(edit, first) + ".mux";
            let select = Builder::before(edit, branch).select(&name, [conditions[0], first, second]);
            edit.set_incoming_value(phi, from, Value::Inst(select));
            selects.push(select);
        }
    }
    if let Some(joint) = joint_weights(weights.clone(), true) {
        edit.set_telling_weights(branch, &joint);
        let first = weights[0].as_ref().map_or([1, 1], |first| [first[0], first[1]].map(u64::from));
        for select in selects {
            edit.set_telling_weights(select, &first);
        }
    }
    why!(from, block, common, condition; "Join the branches of {from} and {block}",
        "{block} holds only a branch, and it can lead to {common} as that of {from} does. So {from} branches \
         once, on {condition}.")
    .and(reweighed(
        edit,
        from,
        &[from, block],
        "Control gets past the joint test only as often as it got past both.",
    ))
}
