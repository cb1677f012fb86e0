//! Tells `memcpy`, `memmove` and `memset` how well their pointers are aligned, so that they may use wide moves.

use crate::edit::Edit;
use crate::ir::{InstId, Opcode, with_alignment};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "alignments", hook: Hook::Inst(|opcode| opcode == Opcode::Call, run) };

/// No other transform gains from this, so it never calls for another round.
fn run(edit: &mut Edit<'_>, _: &mut State, call: InstId) -> bool {
    let mut kinds = [("memcpy", 2), ("memmove", 2), ("memset", 1)].into_iter();
    let Some((name, pointers)) = kinds.find(|(name, _)| edit.function().calls_intrinsic(call, name)) else {
        return false;
    };
    for index in 0..pointers {
        let function = edit.function();
        let Some(old) = function.inst(call).call().and_then(|call| call.argument_attributes.get(index))
        else {
            break;
        };
        let pointer = function.operand(call, index);
        let stated = edit.module().attribute_set(old).number("align");
        let known = edit.facts().alignment(pointer);
        if stated.is_some_and(|stated| stated >= known) {
            continue;
        }
        let new = with_alignment(old, known);
        edit.step(|edit| {
            edit.redefine_call(call, |call| call.argument_attributes[index] = new);
            why!(call, name, pointer, known; "Tell {name} the alignment of {pointer}",
                "{pointer} is known to be a multiple of {known}, which {call} did not say. \
                 The better the alignment, the wider the moves that it can become.")
        });
    }
    false
}
