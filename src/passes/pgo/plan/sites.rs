//! The instructions that are watched besides the edges: selects, indirect calls and sizes.

use crate::ir::{ConstantKind, Function, InstId, Module, Opcode, Type, Types, Value, is_overload};
use crate::profile::SiteKind;

/// An instruction, and the operand whose values are recorded just before it runs.
#[derive(Clone, Copy)]
pub struct Site {
    pub inst: InstId,
    pub value: Value,
}

fn insts(function: &Function) -> impl Iterator<Item = InstId> + '_ {
    function.blocks().flat_map(|block| function.insts(block))
}

/// Those with one condition for the whole value.
pub fn selects(function: &Function) -> Vec<InstId> {
    let is_scalar = |select| function.type_of(function.operand(select, 0)) == Types::BOOL;
    insts(function).filter(|&inst| function.opcode(inst) == Opcode::Select && is_scalar(inst)).collect()
}

pub fn value_sites(module: &Module, function: &Function, kind: SiteKind) -> Vec<Site> {
    let watched = |inst| match kind {
        SiteKind::CallTarget => function.operands(inst).next_back().filter(|callee| !callee.is_constant()),
        SiteKind::Size => size(module, function, inst),
    };
    let calls = insts(function).filter(|&inst| function.inst(inst).call().is_some());
    calls.filter_map(|inst| Some(Site { inst, value: watched(inst)? })).collect()
}

/// How many bytes a call copies, sets or compares, unless that is a known number.
fn size(module: &Module, function: &Function, call: InstId) -> Option<Value> {
    let has_size = function.opcode(call) == Opcode::Call
        && function.inst(call).call()?.argument_attributes.len() >= 3
        && match function.intrinsic(call) {
            Some(name) => {
                ["memcpy", "memmove", "memset"].iter().any(|base| is_overload(name, base))
                    && !name.contains(".atomic")
            }
            None => compares_memory(module, function, call),
        };
    let is_known = |size| {
        function
            .constant(size)
            .is_some_and(|size| matches!(size.kind, ConstantKind::Int(_) | ConstantKind::WideInt))
    };
    let size = has_size.then(|| function.operand(call, 2))?;
    (module.types.is_int(function.type_of(size)) && !is_known(size)).then_some(size)
}

/// Whether it calls C's `memcmp` or `bcmp`, and not something else of that name.
fn compares_memory(module: &Module, function: &Function, call: InstId) -> bool {
    let types = &module.types;
    let callee = function.callee(call).filter(|name| matches!(name.text(), "memcmp" | "bcmp"));
    let Some(Type::Function { result, params, variadic: false }) =
        callee.and_then(|name| module.global(name)).map(|callee| types.get(callee.value_type))
    else {
        return false;
    };
    let int_bits =
        if module.triple.starts_with("avr") || module.triple.starts_with("msp430") { 16 } else { 32 };
    let is_size =
        |ty| types.int_width(ty).map(u64::from) == module.data_layout.scalar_bits(types, Types::PTR);
    matches!(params[..], [a, b, size] if types.is_pointer(a) && types.is_pointer(b) && is_size(size))
        && types.int_width(*result) == Some(int_bits)
        && module.call_matches_callee(function, call)
        && module.is_builtin_call(function, call)
}
