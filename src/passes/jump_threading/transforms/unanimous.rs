//! Folds a terminator that goes to the same successor from every predecessor. That takes no copy.

use super::State;
use super::known_comparisons::{erase_if_unused, replace_known};

use crate::edit::Edit;
use crate::ir::{BlockId, Value};
use crate::passes::jump_threading::routes::{Route, grounds};
use crate::passes::why::why;

pub fn fold(
    edit: &mut Edit<'_>,
    state: &mut State<'_>,
    block: BlockId,
    condition: Value,
    routes: &[Route],
) -> bool {
    let function = edit.function();
    let Some(&Route { to: Some(to), value, .. }) = routes.first() else { return false };
    if routes.iter().any(|route| route.to != Some(to))
        || function.predecessors(block).nth(routes.len()).is_some()
    {
        return false;
    }
    let opcode = function.opcode(function.terminator(block));
    edit.step(|edit| {
        edit.jump_keeping_phis(block, to);
        match condition.as_inst() {
            Some(inst) if routes.iter().all(|route| route.value == value) => {
                replace_known(edit, inst, value, block)
            }
            Some(inst) => erase_if_unused(edit, inst),
            None => {}
        }
        why!(block, opcode, to; "Fold the {opcode} in {block}",
            "However {block} is reached, it goes on to {to}.")
        .and(grounds(condition, block, routes))
    });
    if let Some(profile) = &mut state.profile {
        profile.set_probabilities(block, Vec::new());
    }
    true
}
