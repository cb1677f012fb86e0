//! Simplifies a terminator whose choice is already made, or makes no difference.

use crate::edit::Edit;
use crate::passes::cleanup::fold_constant_terminator;
use crate::passes::codegen_prepare::{Hook, State, Transform};

pub const TRANSFORM: Transform = Transform { name: "constant-branches", hook: Hook::Last(run) };

fn run(edit: &mut Edit<'_>, state: &mut State) -> bool {
    let mut has_changed = false;
    for block in edit.function().blocks().collect::<Vec<_>>() {
        let successors: Vec<_> = edit.function().successors(block).collect();
        has_changed |= fold_constant_terminator(edit, block);
        for to in successors {
            if has_changed && edit.function().predecessors(to).next().is_none() {
                state.control.dead_blocks.push(to);
            }
        }
    }
    has_changed
}
