//! Makes the critical edges out of an `indirectbr` harmless. They cannot be split, so the direct edges get a
//! copy of the target's phis instead, and no copy for a phi has to run before the jump in vain.

use crate::edit::{indirect_targets, needs_indirect_split};
use crate::passes::codegen_prepare::{Cx, Hook, Transform};

pub const TRANSFORM: Transform = Transform { name: "indirect-edges", hook: Hook::First(run) };

fn run(cx: &mut Cx<'_, '_>) -> bool {
    let mut has_changed = false;
    for target in indirect_targets(cx.function()) {
        if cx.function().phis(target).next().is_some() && needs_indirect_split(cx.function(), target) {
            cx.rewrite(|edit| edit.split_indirect_target(target));
            has_changed = true;
        }
    }
    has_changed
}
