//! Copies a compare into each block that uses it.
//!
//! Its result is in the flags, which do not last. Comparing again is cheaper than saving them in a register.

use super::copies::{distribute, needs_elsewhere, plain};
use crate::ir::{InstId, Opcode, Value};
use crate::passes::codegen_prepare::{Cx, Hook, Transform, Why, why};

pub const TRANSFORM: Transform = Transform {
    name: "compares",
    hook: Hook::Inst(|opcode| matches!(opcode, Opcode::ICmp | Opcode::FCmp), run),
};

fn run(cx: &mut Cx<'_, '_>, compare: InstId) -> bool {
    let function = cx.function();
    let needs = needs_elsewhere(function, compare).filter(|(at, _)| function.opcode(at.user) != Opcode::Phi);
    let needs: Vec<_> = needs.collect();
    if needs.is_empty() && !function.is_unused(compare)
        || cx.machine.has_condition_registers(cx.module(), function.inst(compare).ty)
    {
        return false;
    }
    let stays = function.uses(Value::Inst(compare)).count() > needs.len();
    if let Some(why) = expense(cx, compare, stays) {
        cx.refuse(compare, why);
        return false;
    }
    let copy = plain(function, compare);
    cx.rewrite(|edit| match distribute(edit, compare, &copy, &needs) {
        blocks if blocks.is_empty() => why!(compare; "Drop {compare}", "Nothing uses this compare."),
        blocks => why!(compare, blocks; "Sink the compare {compare}",
            "The result of {compare} would have to be saved in a register to reach {blocks}. \
             Comparing again there lets a branch or a select use it directly."),
    });
    true
}

/// Why it would be dear to compare again. `stays` says that the original is still needed.
fn expense(cx: &Cx<'_, '_>, compare: InstId, stays: bool) -> Option<Why> {
    let (module, function) = (cx.module(), cx.function());
    if function.opcode(compare) == Opcode::FCmp && cx.machine.has("soft-float") {
        return Some(why!(compare; "{compare} stays",
            "Without floating-point hardware {compare} is a library call, and a copy might land in a loop."));
    }
    let bits = module.types.int_width(function.type_of(function.operand(compare, 0)))?;
    let fits = (bits..=128).any(|wider| module.data_layout.is_native_int(wider.into()));
    (stays && !fits).then(|| {
        why!(compare, bits; "{compare} stays",
            "Comparing {bits} bits takes several instructions, and {compare} is needed where it is, too.")
    })
}
