//! Computes an address again beside a call that can take it as an addressing mode, or that seldom runs.
//!
//! A cold call folds nothing, but with its own copy of an address it keeps no register from the hot code.

use super::addresses::{Access, sink};
use super::assembly::memory_operands;
use crate::edit::Edit;
use crate::ir::{InstId, Opcode, Traits};
use crate::passes::codegen_prepare::{Hook, State, Transform};

pub const TRANSFORM: Transform =
    Transform { name: "call-addresses", hook: Hook::Inst(|opcode| opcode == Opcode::Call, run) };

fn run(edit: &mut Edit<'_>, state: &mut State, call: InstId) -> bool {
    let mut has_changed = false;
    for index in memory_operands(edit.function(), call) {
        has_changed |= sink_argument(edit, state, call, index);
    }
    has_changed
        || (0..cold_arguments(edit, state, call)).any(|index| sink_argument(edit, state, call, index))
        || single_lane(edit, call).is_some_and(|access| sink(edit, state, access))
}

fn sink_argument(edit: &mut Edit<'_>, state: &mut State, call: InstId, index: usize) -> bool {
    let address = edit.function().operand(call, index);
    let ty = edit.function().type_of(address);
    sink(edit, state, Access { inst: call, address, ty })
}

/// How many arguments the call has, if it is cold and speed counts.
fn cold_arguments(edit: &Edit<'_>, state: &State, call: InstId) -> usize {
    let function = edit.function();
    let is_cold = edit.module().call_traits(function, call).contains(Traits::COLD)
        && !function.block_of(call).is_some_and(|block| state.heat.is_for_size(block));
    function.inst(call).call().filter(|_| is_cold).map_or(0, |call| call.argument_attributes.len())
}

/// A masked load or store of one lane is an ordinary access, under a condition.
fn single_lane(edit: &Edit<'_>, call: InstId) -> Option<Access> {
    let types = &edit.module().types;
    let function = edit.function();
    let (ty, address) = if function.calls_intrinsic(call, "masked.load") {
        (function.inst(call).ty, function.operand(call, 0))
    } else if function.calls_intrinsic(call, "masked.store") {
        (function.type_of(function.operand(call, 0)), function.operands(call).nth(1)?)
    } else {
        return None;
    };
    (types.shape(ty) == Some((1, false))).then(|| Access { inst: call, address, ty: types.scalar(ty) })
}
