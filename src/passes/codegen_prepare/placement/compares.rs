//! Copies a compare into each block that uses it.
//!
//! Its result is in the flags, which do not last. Comparing again is cheaper than saving them in a register.

use super::copies::{distribute, needs_elsewhere, plain};
use crate::edit::Edit;
use crate::ir::{InstId, Opcode, Value};
use crate::passes::codegen_prepare::{Hook, State, Transform, Why, why};

pub const TRANSFORM: Transform = Transform {
    name: "compares",
    hook: Hook::Inst(|opcode| matches!(opcode, Opcode::ICmp | Opcode::FCmp), run),
};

fn run(edit: &mut Edit<'_>, state: &mut State, compare: InstId) -> bool {
    let function = edit.function();
    let needs = needs_elsewhere(function, compare).filter(|(at, _)| function.opcode(at.user) != Opcode::Phi);
    let needs: Vec<_> = needs.collect();
    if needs.is_empty() && !function.is_unused(compare)
        || state.machine.has_condition_registers(edit.module(), function.inst(compare).ty)
    {
        return false;
    }
    let stays = function.uses(Value::Inst(compare)).count() > needs.len();
    if let Some(why) = expense(edit, state, compare, stays) {
        state.refuse(edit, compare, why);
        return false;
    }
    let copy = plain(function, compare);
    edit.step(|edit| match distribute(edit, compare, &copy, &needs) {
        blocks if blocks.is_empty() => why!(compare; "Drop {compare}", "Nothing uses this compare."),
        blocks => why!(compare, blocks; "Sink the compare {compare}",
            "The result of {compare} would have to be saved in a register to reach {blocks}. \
             Comparing again there lets a branch or a select use it directly."),
    });
    true
}

/// Why it would be dear to compare again. `stays` says that the original is still needed.
fn expense(edit: &Edit<'_>, state: &State, compare: InstId, stays: bool) -> Option<Why> {
    let module = edit.module();
    let function = edit.function();
    if function.opcode(compare) == Opcode::FCmp && state.machine.has("soft-float") {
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
