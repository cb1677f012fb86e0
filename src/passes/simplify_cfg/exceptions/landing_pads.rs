//! Two landing pads that catch the same and jump to the same block become one.

use crate::analysis::likeness::Likeness;
use crate::edit::Edit;
use crate::edit::graph::distinct;
use crate::ir::{BlockId, Edge, Function, InstId, Opcode};
use crate::passes::simplify_cfg::{State, why};

pub fn run(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    let function = edit.function();
    let Some((pad, to)) = lone_pad(function, block).zip(function.jump_target(block)) else { return false };
    let likeness = Likeness { module: edit.module(), function };
    let is_twin = |&other: &BlockId| {
        other != block
            && function.jump_target(other).is_some()
            && function.phis(other).next().is_none()
            && lone_pad(function, other).is_some_and(|theirs| likeness.is_same_computation(pad, theirs))
    };
    if function.phis(to).next().is_some() {
        return false;
    }
    let Some(twin) = function.predecessors(to).find(is_twin) else { return false };
    edit.step(|edit| {
        for from in distinct(edit.function().predecessors(block)) {
            edit.remove_phi_source(block, from);
            edit.set_destination(Edge { from, index: 1 }, twin);
        }
        edit.cut_off(edit.function().terminator(block));
        why!(block, twin, to; "Unwind to {twin} in place of {block}",
            "{block} and {twin} hold the same landingpad, and both jump to {to}, so one serves all their \
             invokes.")
    });
    true
}

/// The `landingpad` that is all that `block` does.
fn lone_pad(function: &Function, block: BlockId) -> Option<InstId> {
    function.code_upwards(block).next().filter(|&last| function.opcode(last) == Opcode::LandingPad)
}
