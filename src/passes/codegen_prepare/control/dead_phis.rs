//! Removes phis that nothing needs, so that their blocks may turn out empty.

use crate::edit::{DeadPhis, Edit};
use crate::ir::InstId;
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform = Transform { name: "dead-phis", hook: Hook::First(run) };

fn run(edit: &mut Edit<'_>, _: &mut State) -> bool {
    let function = edit.function();
    let phis: Vec<_> = function.blocks().flat_map(|block| function.phis(block)).collect();
    let mut search = DeadPhis::default();
    let mut has_changed = false;
    for phi in phis {
        if edit.function().block_of(phi).is_some()
            && let Some(end) = search.end_of_chain(edit.module(), edit.function(), phi)
        {
            remove(edit, phi, end);
            search = DeadPhis::default();
            has_changed = true;
        }
    }
    has_changed
}

fn remove(edit: &mut Edit<'_>, phi: InstId, end: InstId) {
    edit.step(|edit| {
        let is_cycle = !edit.function().is_unused(end);
        let erased = edit.erase_dead_chain(end);
        if is_cycle {
            why!(phi, erased; "Remove the dead cycle of {phi}",
                "{phi} only feeds a cycle that nothing else reads, which leaves no use for {erased}.")
        } else {
            why!(phi, erased; "Remove dead {phi}",
                "The value of {phi} is never needed, which leaves no use for {erased}.")
        }
    });
}
