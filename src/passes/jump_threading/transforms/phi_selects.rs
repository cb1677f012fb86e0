//! Turns a `select` that feeds the tested phi back into a branch. Each arm then has an edge of its own, and an edge
//! whose arm decides the test can be threaded.

use super::{State, ends_in, unfrozen};
use crate::edit::Edit;
use crate::ir::{BlockId, Change, Function, InstId, Opcode, Position};
use crate::passes::jump_threading::profile::{fraction, inherited};
use crate::passes::why::{Why, why};

pub fn unfold(edit: &mut Edit<'_>, state: &mut State<'_>, block: BlockId) -> bool {
    let found = if ends_in(edit.function(), block, Opcode::Switch) {
        for_switch(edit.function(), block)
    } else {
        for_comparison(edit, state, block)
    };
    let Some((phi, select, gain)) = found else { return false };
    let from = edit.function().block_of(select).expect("a placed instruction");
    let weights = edit.module().select_weights(edit.function(), select);
    let mut side = from;
    edit.step(|edit| {
        let condition = edit.function().operand(select, 0);
        side = make_branch(edit, select, phi, [from, block]);
        why!(select, from, block, phi, condition, side; "Unfold the select {select}",
            "{from} now branches on {condition}, directly or through {side}, and the phi {phi} in {block} \
             picks the arm of {select}.")
        .and(gain)
        .and(weights.map(inherited))
    });
    if let Some(profile) = &mut state.profile {
        let weights = weights.filter(|&it| it != [0, 0]).map(|it| it.map(u64::from));
        let [yes, no] = weights.unwrap_or([1, 1]);
        let chances = [yes, no].map(|weight| fraction(weight, yes + no));
        if weights.is_some() {
            profile.set_probabilities(from, chances.into());
        }
        profile.set_frequency(side, chances[0].of(profile.frequency(from)));
    }
    true
}

/// The selects that only `phi` uses, each with its block, which does nothing after it but lead to the phi.
fn feeding_selects(function: &Function, phi: InstId) -> impl Iterator<Item = (InstId, BlockId)> + '_ {
    function.incoming(phi).filter_map(|(value, from)| {
        let select =
            function.defined_by(value, Opcode::Select).filter(|&it| function.block_of(it) == Some(from))?;
        (function.has_one_use(value) && function.jump_target(from).is_some()).then_some((select, from))
    })
}

/// The phi, the select, and a sentence on what is gained.
fn for_switch(function: &Function, block: BlockId) -> Option<(InstId, InstId, Why)> {
    let phi = function.phi_of(block, function.choice(block)?)?;
    let (select, _) = feeding_selects(function, phi).next()?;
    Some((phi, select, why!(; "", "The switch on that phi may then be threaded for each arm.")))
}

fn for_comparison(edit: &Edit<'_>, state: &mut State<'_>, block: BlockId) -> Option<(InstId, InstId, Why)> {
    let function = edit.function();
    let compare = unfrozen(function, function.branch_condition(block)?).as_inst()?;
    let predicate = function.inst(compare).predicate()?;
    let phi = function.phi_of(block, function.operand(compare, 0))?;
    let bound = function.constant(function.operand(compare, 1))?;
    feeding_selects(function, phi).find_map(|(select, from)| {
        let [yes, no] = [1, 2].map(|index| {
            let arm = function.operand(select, index);
            let fact = state.values.on_edge(edit.facts(), arm, [from, block], Some(compare));
            fact.compare(edit.module(), predicate, bound).map(|result| (arm, result.text))
        });
        // If both arms give one answer, the edge can be threaded as it is.
        let differ = yes.as_ref().map(|(_, result)| result) != no.as_ref().map(|(_, result)| result);
        let (arm, result) = yes.or(no).filter(|_| differ)?;
        let gain = why!(arm, compare, result; "",
            "With the arm {arm}, {compare} is {result}, so that edge can be threaded.");
        Some((phi, select, gain))
    })
}

/// Returns the block that the true arm comes through.
fn make_branch(edit: &mut Edit<'_>, select: InstId, phi: InstId, [from, block]: [BlockId; 2]) -> BlockId {
    let function = edit.function();
    let [condition, yes, no] = [0, 1, 2].map(|index| function.operand(select, index));
    let jump = function.terminator(from);
    let locations =
        [jump, select].map(|inst| function.inst(inst).attachment("dbg").map(|it| it.node.clone()));

    let side = edit.insert_block_before("select.unfold", block);
    let branch = edit.append_branch(from, condition, [side, block]);
    edit.move_debug_records(jump, branch);
    edit.apply(Change::PlaceInst { inst: jump, at: Some(Position::end(side)) });
    if let [Some(one), Some(other)] = locations {
        let merged = edit.merged_location(&one, &other);
        edit.set_attachment(branch, "dbg", merged);
    }
    edit.copy_attachments(select, branch, &["prof"]);

    edit.set_incoming_value(phi, from, no);
    edit.add_phi_entry(phi, yes, side);
    edit.erase(select);
    for other in edit.function().phis(block).filter(|&other| other != phi).collect::<Vec<_>>() {
        let value = edit.function().incoming_value(other, from);
        edit.add_phi_entry(other, value, side);
    }
    side
}
