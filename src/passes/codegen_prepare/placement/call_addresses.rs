//! Computes an address again beside a call that can take it as an addressing mode, or that seldom runs.
//!
//! A cold call folds nothing, but with its own copy of an address it keeps no register from the hot code.

use super::addresses::{Access, sink};
use super::assembly::memory_operands;
use crate::ir::{InstId, Opcode, Traits};
use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform =
    Transform { name: "call-addresses", hook: Hook::Inst(|opcode| opcode == Opcode::Call, run) };

fn run(cx: &mut Cx<'_, '_>, call: InstId) -> bool {
    let sink_argument = |cx: &mut Cx<'_, '_>, index| {
        let address = cx.function().operand(call, index);
        sink(cx, Access { inst: call, address, ty: cx.function().type_of(address) })
    };
    let in_memory = memory_operands(cx.function(), call);
    in_memory.into_iter().fold(false, |has_changed, index| sink_argument(cx, index) | has_changed)
        || (0..cold_arguments(cx, call)).any(|index| sink_argument(cx, index))
        || single_lane(cx, call).is_some_and(|access| sink(cx, access))
}

/// How many arguments the call has, if it is cold and speed counts.
fn cold_arguments(cx: &Cx<'_, '_>, call: InstId) -> usize {
    let function = cx.function();
    let is_cold = cx.module().call_traits(function, call).contains(Traits::COLD)
        && !function.block_of(call).is_some_and(|block| cx.is_for_size(block));
    function.inst(call).call().filter(|_| is_cold).map_or(0, |call| call.argument_attributes.len())
}

/// A masked load or store of one lane is an ordinary access, under a condition.
fn single_lane(cx: &Cx<'_, '_>, call: InstId) -> Option<Access> {
    let (types, function) = (&cx.module().types, cx.function());
    let (ty, address) = if function.calls_intrinsic(call, "masked.load") {
        (function.inst(call).ty, function.operand(call, 0))
    } else if function.calls_intrinsic(call, "masked.store") {
        (function.type_of(function.operand(call, 0)), function.operands(call).nth(1)?)
    } else {
        return None;
    };
    (types.shape(ty) == Some((1, false))).then(|| Access { inst: call, address, ty: types.scalar(ty) })
}
