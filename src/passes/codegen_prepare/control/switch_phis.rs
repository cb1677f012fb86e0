//! Where a phi takes a case's own constant from the switch, gives it the condition, which is in a register.

use rustc_hash::FxHashMap;

use crate::edit::Edit;
use crate::ir::{BlockId, Edge, InstId, Opcode, Use, Value, wrap_unsigned};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "switch-phis", hook: Hook::Inst(|opcode| opcode == Opcode::Switch, run) };

fn run(edit: &mut Edit<'_>, state: &mut State, switch: InstId) -> bool {
    let function = edit.function();
    let Some(block) = function.block_of(switch).filter(|_| !function.operand(switch, 0).is_constant()) else {
        return false;
    };
    let mut edges_to = FxHashMap::<BlockId, usize>::default();
    for to in function.successors(block) {
        *edges_to.entry(to).or_default() += 1;
    }
    // Where several cases meet, the condition may be any of them.
    let own = function.edges(block).skip(1).filter(|&edge| edges_to[&function.destination(edge)] == 1);
    let phis = |edge| function.phis(function.destination(edge)).map(move |phi| (edge, phi));
    let entries: Vec<_> =
        own.flat_map(phis).filter_map(|(edge, phi)| repeats_case(edit, state, edge, phi)).collect();
    for &entry in &entries {
        reuse_condition(edit, switch, entry);
    }
    !entries.is_empty()
}

/// The phi's entry for `edge`, if it is the case's value, or that extended for free.
fn repeats_case(edit: &Edit<'_>, state: &State, edge: Edge, phi: InstId) -> Option<Use> {
    let function = edit.function();
    let types = &edit.module().types;
    let case = Value::Const(function.case_of(edge)?);
    let index = function.incoming_index(phi, edge.from);
    let value = function.operand(phi, index);
    let narrow = types.int_width(function.type_of(case))?;
    let wide = types.int_width(function.type_of(value))?;
    let is_extended = state.machine.clears_upper_half(narrow, wide)
        && function.int_value(value) == Some(wrap_unsigned(function.int_value(case)?, narrow) as i128);
    (value == case || is_extended).then_some(Use::new(phi, index))
}

fn reuse_condition(edit: &mut Edit<'_>, switch: InstId, entry: Use) {
    edit.step(|edit| {
        let function = edit.function();
        let phi = entry.user;
        let condition = function.operand(switch, 0);
        let constant = function.operand(phi, entry.index as usize);
        let ty = function.inst(phi).ty;
        let mut value = condition;
        if function.type_of(condition) != ty {
            value = edit.compute_before(switch, "", Opcode::ZExt, ty, &[condition]);
        }
        edit.set_operand(entry, value);
        why!(phi, condition, constant; "Reuse {condition} in {phi}",
            "{phi} takes {constant} on the edge for the case {constant}. There {condition} has that value \
             and is in a register already, so the constant need not be loaded.")
    });
}
