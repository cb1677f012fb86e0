//! Moves an `llvm.experimental.guard` from the bottom of a diamond into one side, if the branch at the top has
//! already proved its condition for the other side.

use super::State;
use crate::edit::graph::check_split_edge;
use crate::edit::{Edit, ValueMap, mapped};
use crate::ir::{BlockId, Edge, Function, InstId, Opcode, Position, Value};
use crate::passes::jump_threading::cost::Bill;
use crate::passes::jump_threading::state::Refusal;
use crate::passes::why::why;

pub fn thread(edit: &mut Edit<'_>, state: &mut State<'_>, block: BlockId) -> bool {
    let function = edit.function();
    let Some((top, premise)) = state.values.has_guards().then(|| diamond_above(function, block)).flatten()
    else {
        return false;
    };
    let guards = function.insts(block).filter(|&inst| function.calls_intrinsic(inst, "experimental.guard"));
    guards.collect::<Vec<_>>().into_iter().any(|guard| {
        let function = edit.function();
        let condition = function.operand(guard, 0);
        let proves = |&holds: &bool| edit.facts().implied(premise, holds, condition) == Some(true);
        let Some(holds) = [true, false].into_iter().find(proves) else { return false };
        let sides: Vec<_> = function.successors(top).collect();
        let [safe, risky] = [!holds, holds].map(|index| sides[usize::from(index)]);
        let Some(end) = function.next_inst(guard) else { return false };
        let grounds = why!(top, safe, condition; "",
            "Where {top} has branched to {safe}, {condition} is sure to hold.");
        match Bill::up_to(edit, state, end).and_then(Bill::approved) {
            Ok(bill) => {
                edit.step(|edit| {
                    let guarded = distribute(edit, block, guard, [risky, safe]);
                    why!(block, guarded; "Move the guard of {block} to one side",
                        "Each way into {block} gets a copy of the code up to the guard, and only {guarded} \
                         keeps the guard itself.")
                    .and(grounds)
                    .and(bill.remark())
                });
                state.values.split_block(edit.function(), block);
                true
            }
            Err(objection) => {
                let why = why!(block; "Leave the guard in {block}",
                    "With a copy of the code before it on each way into {block}, one way could skip the \
                     guard.");
                state.refuse(edit, block, Refusal::CostOfGuard, why.and(grounds).and(objection))
            }
        }
    })
}

/// The block whose two sides are the only predecessors of `block`, with its condition.
fn diamond_above(function: &Function, block: BlockId) -> Option<(BlockId, Value)> {
    let [one, other] = function.predecessors(block).take(3).collect::<Vec<_>>()[..] else { return None };
    let top =
        function.single_predecessor(one).filter(|&top| function.single_predecessor(other) == Some(top))?;
    let can_split = |from| check_split_edge(function, edge_into(function, from, block)).is_ok();
    (one != other && top != block && can_split(one) && can_split(other))
        .then_some((top, function.branch_condition(top)?))
}

fn edge_into(function: &Function, from: BlockId, block: BlockId) -> Edge {
    Edge { from, index: function.successors(from).position(|to| to == block).expect("an edge") }
}

/// Returns the new block that has the guard.
fn distribute(
    edit: &mut Edit<'_>,
    block: BlockId,
    guard: InstId,
    [unproved, proved]: [BlockId; 2],
) -> BlockId {
    let function = edit.function();
    let code = function.insts(block).filter(|&inst| function.opcode(inst) != Opcode::Phi);
    let code: Vec<_> = code.take_while(|&inst| inst != guard).collect();
    let (guarded, with_guard) = copy_onto_edge(edit, [unproved, block], &[&code[..], &[guard]].concat());
    let (unguarded, without_guard) = copy_onto_edge(edit, [proved, block], &code);
    let at = Position::first_free(edit.function(), block);
    edit.erase(guard);
    for &inst in code.iter().rev() {
        if !edit.function().is_unused(inst) {
            let entries = [(&without_guard, unguarded), (&with_guard, guarded)];
            let entries = entries.map(|(copies, from)| (mapped(copies, Value::Inst(inst)), from));
            let phi = edit.insert_phi(at, "", edit.function().inst(inst).ty, &entries);
            edit.copy_location(inst, phi);
            edit.replace_uses(inst, Value::Inst(phi));
        }
        edit.erase(inst);
    }
    guarded
}

fn copy_onto_edge(edit: &mut Edit<'_>, [from, block]: [BlockId; 2], code: &[InstId]) -> (BlockId, ValueMap) {
    let function = edit.function();
    let mut copies: ValueMap =
        function.phis(block).map(|phi| (Value::Inst(phi), function.incoming_value(phi, from))).collect();
    let name = format!("{}.split", function.block_name(from).text());
    let middle = edit.split_any_edge(edge_into(function, from, block));
    edit.rename_block(middle, &name);
    let jump = edit.function().terminator(middle);
    for &inst in code {
        edit.clone_debug_records(inst, jump, &copies);
        edit.clone_simplified(inst, Position::before(edit.function(), jump), &mut copies, |_, _| None);
    }
    (middle, copies)
}
