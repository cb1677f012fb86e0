//! Copies a block that branches on a phi, with its branch, into a predecessor that only jumps to it. The copy
//! branches on the phi's entry itself, of which much more can be found out than of a phi.

use super::{State, unfrozen};
use crate::edit::{Edit, ValueMap};
use crate::ir::{BlockId, Edge, Function, InstId, Position, Value};
use crate::passes::jump_threading::copy::{gather, join_values};
use crate::passes::jump_threading::cost::Bill;
use crate::passes::jump_threading::state::Refusal;
use crate::passes::why::{Why, why};

/// The phi of `block` that its two-way branch tests, frozen or not.
pub fn phi_condition(function: &Function, block: BlockId) -> Option<InstId> {
    function.phi_of(block, unfrozen(function, function.branch_condition(block)?))
}

pub fn branch_on_phi(edit: &mut Edit<'_>, state: &mut State<'_>, block: BlockId) -> bool {
    let function = edit.function();
    let Some(phi) = phi_condition(function, block) else { return false };
    let Some((value, from)) = function.incoming(phi).find(|&(_, from)| function.jump_target(from).is_some())
    else {
        return false;
    };
    let gain = why!(phi, value; "", "There the branch tests {value} itself, and not the phi {phi}.");
    duplicate(edit, state, block, &[from], gain)
}

/// `block` ends in a two-way branch, and `sources` has a predecessor for each edge that is to get the copy.
/// `gain` is a sentence that says what for.
pub fn duplicate(
    edit: &mut Edit<'_>,
    state: &mut State<'_>,
    block: BlockId,
    sources: &[BlockId],
    gain: Why,
) -> bool {
    let function = edit.function();
    let first = sources[0];
    // Such a block heads a cycle that was not there at the start.
    let is_own = |value: Value| value.as_inst().is_some_and(|inst| function.block_of(inst) == Some(block));
    let is_fed_back =
        |phi| function.incoming(phi).any(|(value, from)| is_own(value) && sources.contains(&from));
    if state.is_header(block) {
        return false;
    }
    let bill = match Bill::of(edit, state, block).and_then(Bill::approved) {
        Ok(bill) => bill,
        Err(objection) => {
            let why = why!(block, first; "Do not copy {block} into {first}",
                "{first} could end in a copy of {block}.");
            return state.refuse(edit, block, Refusal::Cost, why.and(gain).and(objection));
        }
    };
    if function.phis(block).any(is_fed_back) {
        return false;
    }
    let mut from = match sources {
        [_] => first,
        _ => gather(
            edit,
            state,
            block,
            sources,
            ".thr_comm",
            why!(block; "", "So they can share one copy of {block}."),
        ),
    };
    edit.step(|edit| {
        if edit.function().jump_target(from).is_none() {
            let index = edit.function().successors(from).position(|to| to == block).expect("an edge");
            from = edit.split_any_edge(Edge { from, index });
        }
        append_copy(edit, block, from);
        why!(block, from; "Copy {block} into {from}",
            "{from} now ends in a copy of {block}, with its branch.")
        .and(gain)
        .and(bill.remark())
    });
    if let Some(profile) = &mut state.profile {
        profile.copy_probabilities(block, from);
    }
    true
}

/// In the place of the jump from `from` to `block`.
fn append_copy(edit: &mut Edit<'_>, block: BlockId, from: BlockId) {
    let function = edit.function();
    let jump = function.terminator(from);
    let at = Position::before(function, jump);
    let mut copies: ValueMap =
        function.phis(block).map(|phi| (Value::Inst(phi), function.incoming_value(phi, from))).collect();
    let mut made = Vec::new();
    for inst in function.insts(block).skip(copies.len()).collect::<Vec<_>>() {
        edit.clone_debug_records(inst, jump, &copies);
        if inst == edit.function().terminator(block) {
            edit.clone_inst(inst, at, "", &copies);
        } else {
            made.extend(
                edit.clone_simplified(inst, at, &mut copies, |edit, copy| edit.facts().simplify(copy)),
            );
        }
    }
    edit.renew_scopes(&made, "thread");
    for to in edit.function().successors(block).collect::<Vec<_>>() {
        edit.copy_phi_entries(to, [block, from], &copies);
    }
    // LLVM drops the jump only now, which shows in the order of the new phis.
    join_values(edit, block, from, &copies);
    edit.remove_phi_source(block, from);
    edit.erase(jump);
}
