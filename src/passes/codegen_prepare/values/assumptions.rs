//! Drops `llvm.assume`, and what only it needed.

use crate::edit::Edit;
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform = Transform { name: "assumptions", hook: Hook::First(run) };

fn run(edit: &mut Edit<'_>, _: &mut State) -> bool {
    let function = edit.function();
    let insts = function.blocks().flat_map(|block| function.insts(block));
    let calls: Vec<_> = insts.filter(|&inst| function.calls_intrinsic(inst, "assume")).collect();
    for &call in &calls {
        edit.step(|edit| {
            let condition = edit.function().operand(call, 0);
            edit.erase(call);
            match edit.erase_if_dead(condition) {
                dead if dead.is_empty() => why!(condition; "Drop the assumption {condition}",
                    "The optimisers that read assumptions have run, and it makes no code."),
                dead => why!(condition, dead; "Drop the assumption {condition}",
                    "The optimisers that read assumptions have run. Nothing else needed {dead}."),
            }
        });
    }
    !calls.is_empty()
}
