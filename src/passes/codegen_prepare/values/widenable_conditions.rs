//! Fixes `llvm.experimental.widenable.condition` as true. It may be either, and left the choice to optimisers
//! that have run by now.

use crate::edit::Edit;
use crate::ir::{InstId, Opcode, Types};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "widenable-conditions", hook: Hook::Inst(|opcode| opcode == Opcode::Call, run) };

fn run(edit: &mut Edit<'_>, _: &mut State, call: InstId) -> bool {
    let function = edit.function();
    if !function.calls_intrinsic(call, "experimental.widenable.condition")
        || function.inst(call).ty != Types::BOOL
    {
        return false;
    }
    edit.step(|edit| {
        let yes = edit.int(Types::BOOL, 1);
        let simplified = edit.replace_and_simplify(call, yes);
        if simplified.is_empty() {
            why!(call; "Fix {call} as true", "No later pass will widen the guard that {call} is for.")
        } else {
            why!(call, simplified; "Fix {call} as true",
                "No later pass will widen the guard that {call} is for. That leaves no need for \
                 {simplified}.")
        }
    });
    true
}
