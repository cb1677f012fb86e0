//! Makes the critical edges out of an `indirectbr` harmless. They cannot be split, so the direct edges get a
//! copy of the target's phis instead, and no copy for a phi has to run before the jump in vain.

use crate::edit::{Edit, indirect_targets, needs_indirect_split};
use crate::passes::codegen_prepare::{Hook, State, Transform};
use crate::passes::split_wording::indirect_target_split;

pub const TRANSFORM: Transform = Transform { name: "indirect-edges", hook: Hook::First(run) };

fn run(edit: &mut Edit<'_>, _: &mut State) -> bool {
    let mut has_changed = false;
    for target in indirect_targets(edit.function()) {
        if edit.function().phis(target).next().is_some() && needs_indirect_split(edit.function(), target) {
            edit.step(|edit| indirect_target_split(&edit.split_indirect_target(target)));
            has_changed = true;
        }
    }
    has_changed
}
