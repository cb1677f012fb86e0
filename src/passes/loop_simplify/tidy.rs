//! Small simplifications that are made on the way.

use super::reasons::{Decision, Step};
use crate::analysis::LoopId;
use crate::analysis::value::Facts;
use crate::edit::Edit;
use crate::edit::graph::distinct;
use crate::ir::{InstId, Types, Use};

/// Only the header may have predecessors outside the loop. Any other such block is unreachable.
pub fn cut_dead_entries(edit: &mut Edit<'_>, id: LoopId) {
    let (header, body) = (edit.loops().header(id), edit.loops().blocks(id)[1..].to_vec());
    for to in body {
        let outside = edit.function().predecessors(to).filter(|&from| !edit.loops().contains(id, from));
        for from in distinct(outside) {
            edit.step(|edit| {
                edit.cut_dead_edges(from);
                Step { header, decision: Decision::DeadEntry { from, to } }
            });
        }
    }
}

/// A branch on `undef` may go either way, so it leaves the loop.
pub fn resolve_undefined_exits(edit: &mut Edit<'_>, id: LoopId) {
    let header = edit.loops().header(id);
    for block in edit.loops().blocks(id).to_vec() {
        let (function, loops) = (edit.function(), edit.loops());
        let condition = function.branch_condition(block).and_then(|condition| function.constant(condition));
        if condition.is_some_and(|constant| constant.is_undefined()) && loops.is_exiting(function, id, block)
        {
            let exits_if = function.successors(block).next().is_some_and(|to| !loops.contains(id, to));
            let branch = function.terminator(block);
            edit.step(|edit| {
                let value = edit.int(Types::BOOL, exits_if.into());
                edit.set_operand(Use::new(branch, 0), value);
                Step { header, decision: Decision::UndefinedExit { block, exits_if } }
            });
        }
    }
}

pub fn simplify_header_phis(edit: &mut Edit<'_>, id: LoopId) {
    for phi in edit.function().phis(edit.loops().header(id)).collect::<Vec<_>>() {
        simplify_phi(edit, phi);
    }
}

/// Says whether the phi, which is in a header, is gone.
pub fn simplify_phi(edit: &mut Edit<'_>, phi: InstId) -> bool {
    let (function, dominators) = (edit.function(), Some(edit.dominators()));
    let facts = Facts { module: edit.module(), function, dominators };
    let Some(simplified) = facts.simplify(phi) else { return false };
    let header = function.block_of(phi).expect("a placed phi");
    edit.step(|edit| {
        let value = edit.replace_by_simplified(phi, simplified);
        Step { header, decision: Decision::OneValue { phi, value } }
    });
    true
}
