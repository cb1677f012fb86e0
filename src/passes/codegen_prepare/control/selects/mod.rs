//! Turns a select, or a run of selects on one condition, into a branch.
//!
//! A select waits for its condition and computes both operands. A branch that is well predicted does neither.

mod profit;

use std::iter::successors;

use rustc_hash::FxHashMap;

use crate::edit::Edit;
use crate::ir::{InstId, Opcode, Position, Types, Value};
use crate::passes::codegen_prepare::heat::Heat;
use crate::passes::codegen_prepare::{Hook, State, Transform};

pub const TRANSFORM: Transform =
    Transform { name: "selects", hook: Hook::Inst(|opcode| opcode == Opcode::Select, run) };

const INHERITED_METADATA: [&str; 3] = ["dbg", "prof", "make.implicit"];

fn run(edit: &mut Edit<'_>, state: &mut State, first: InstId) -> bool {
    let function = edit.function();
    let condition = function.operand(first, 0);
    let is_alike =
        |&inst: &InstId| function.opcode(inst) == Opcode::Select && function.operand(inst, 0) == condition;
    let group: Vec<_> = successors(Some(first), |&inst| function.next_inst(inst).filter(is_alike)).collect();
    let after = function.next_inst(group[group.len() - 1]).expect("a block ends in a terminator");
    let is_scalar = function.type_of(condition) == Types::BOOL;
    // The first decides for the whole group.
    state.next = Some(after);
    match is_scalar.then(|| profit::weigh(edit, state, &group)).flatten() {
        Some(Ok(why)) => {
            let sunk = [1, 2].map(|side| {
                group.iter().filter_map(|&select| profit::sinkable(edit, state, select, side)).collect()
            });
            edit.step(|edit| {
                make_branch(edit, &mut state.heat, &group, after, sunk);
                why
            });
            state.next = None;
            true
        }
        Some(Err(why)) => {
            state.refuse(edit, first, why);
            false
        }
        None => false,
    }
}

/// `sunk` holds the operands that only the true side needs, and those of the false side.
fn make_branch(
    edit: &mut Edit<'_>,
    heat: &mut Heat,
    group: &[InstId],
    after: InstId,
    sunk: [Vec<InstId>; 2],
) {
    let function = edit.function();
    let first = group[0];
    let at = Position::before(function, first);
    let condition = function.operand(first, 0);
    // A select on poison is only poison, but a branch on it is undefined.
    let frozen_name = format!("{}.frozen", function.inst(first).name_text());
    let frozen = edit.compute_before(first, &frozen_name, Opcode::Freeze, Types::BOOL, &[condition]);

    let join = edit.split_block(after, "select.end");
    let names = match sunk.each_ref().map(Vec::is_empty) {
        [true, true] => [None, Some("select.false")],
        [no_true, no_false] => {
            [(!no_true).then_some("select.true.sink"), (!no_false).then_some("select.false.sink")]
        }
    };
    let sides = edit.fork(at.block, frozen, names);
    let branch = edit.function().terminator(at.block);
    edit.move_debug_records(branch, after);
    edit.copy_attachments(first, branch, &INHERITED_METADATA);
    for (side, operands) in sides.into_iter().zip(sunk) {
        let end = Position::before(edit.function(), edit.function().terminator(side));
        for operand in operands {
            edit.move_inst(operand, end);
        }
    }
    heat.share(at.block, join);

    // A select that reads an earlier one of the group gets what that has on the same side.
    let mut chosen = FxHashMap::<Value, [Value; 2]>::default();
    for &select in group {
        let values = [0, 1].map(|side| {
            let value = edit.function().operand(select, 1 + side);
            chosen.get(&value).map_or(value, |earlier| earlier[side])
        });
        chosen.insert(Value::Inst(select), values);
    }
    for &select in group.iter().rev() {
        let ty = edit.function().inst(select).ty;
        let name = edit.function().inst(select).name_text().to_owned();
        let phi = edit.prepend_phi(join, "", ty, chosen[&Value::Inst(select)].into_iter().zip(sides));
        edit.copy_location(select, phi);
        edit.replace(select, Value::Inst(phi));
        edit.rename(phi, &name);
    }
}
