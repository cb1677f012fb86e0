//! Whether an instruction that nothing uses can go.

use super::Effects;
use crate::ir::{ConstantKind, Function, InstId, Metadata, Module, Opcode, Value};

/// Their effects only keep them in place.
const HARMLESS_INTRINSICS: [&str; 7] = [
    "stacksave",
    "launder.invariant.group",
    "allow",
    "ptrauth.auth",
    "ptrauth.resign",
    "wasm.trunc.signed",
    "wasm.trunc.unsigned",
];

pub fn is_trivially_dead(module: &Module, function: &Function, inst: InstId) -> bool {
    function.is_unused(inst) && is_removable(module, function, inst)
}

/// Whether `inst` would be dead if it had no uses.
pub fn is_removable(module: &Module, function: &Function, inst: InstId) -> bool {
    let opcode = function.opcode(inst);
    if opcode.is_terminator() || opcode.is_pad() || function.calls_intrinsic(inst, "dbg") {
        return false;
    }
    let effects = Effects::of(module, function, inst);
    !effects.has_side_effects()
        || is_idle_intrinsic(function, inst)
        || (opcode == Opcode::Call && is_idle_library_call(module, function, inst, effects))
}

fn is_idle_intrinsic(function: &Function, inst: InstId) -> bool {
    let calls = |base: &&str| function.calls_intrinsic(inst, base);
    let mut arguments = function.operands(inst).rev().skip(1);
    if calls(&"lifetime") {
        arguments.next().is_some_and(|object| is_only_marked(function, object))
    } else if calls(&"assume") || calls(&"experimental.guard") {
        let mut bundles = function.inst(inst).call().into_iter().flat_map(|call| &call.bundles);
        function.int_value(function.operand(inst, 0)) == Some(-1)
            && (!calls(&"assume") || bundles.all(|(tag, _)| tag == "\"ignore\""))
    } else if calls(&"experimental.constrained") {
        let strict = ConstantKind::Metadata(Metadata::Node("!\"fpexcept.strict\"".into()));
        !arguments.filter_map(|argument| function.constant(argument)).any(|mode| mode.kind == strict)
    } else {
        HARMLESS_INTRINSICS.iter().any(calls)
    }
}

/// Nothing but lifetime markers mentions the object.
fn is_only_marked(function: &Function, object: Value) -> bool {
    match object {
        Value::Const(_) => function.is_undefined(object),
        Value::Inst(inst) if function.opcode(inst) != Opcode::Alloca => false,
        _ => function.uses(object).all(|at| function.calls_intrinsic(at.user, "lifetime")),
    }
}

/// An allocation, or the freeing of no object.
fn is_idle_library_call(module: &Module, function: &Function, call: InstId, effects: Effects) -> bool {
    let kinds = module.call_attribute(function, call, "allockind").unwrap_or_default();
    let callee = function.callee(call).map_or("", |name| name.text());
    let is = |kind, prefixes: &[&str]| {
        kinds.split(',').any(|listed| listed == kind)
            || (prefixes.iter().any(|prefix| callee.starts_with(prefix))
                && module.is_builtin_call(function, call))
    };
    let is_nothing = |pointer| {
        function.constant(pointer).is_some_and(|constant| constant.is_zero() || constant.is_undefined())
    };
    is("alloc", &["_Znw", "_Zna"])
        || (is("free", &["_Zdl", "_Zda"]) && !effects.diverges && is_nothing(function.operand(call, 0)))
}
