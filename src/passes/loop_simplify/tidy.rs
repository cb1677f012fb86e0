//! Small simplifications that are made on the way.

use crate::analysis::LoopId;
use crate::analysis::value::Facts;
use crate::edit::graph::distinct;
use crate::edit::{Edit, Subject};
use crate::ir::{InstId, Types, Use};
use crate::passes::why::why;

/// Only the header may have predecessors outside the loop. Any other such block is unreachable.
pub fn cut_dead_entries(edit: &mut Edit<'_>, id: LoopId) {
    let header = edit.loops().header(id);
    let body = edit.loops().blocks(id)[1..].to_vec();
    for to in body {
        let outside = edit.function().predecessors(to).filter(|&from| !edit.loops().contains(id, from));
        for from in distinct(outside) {
            edit.step(|edit| {
                edit.cut_dead_edges(from);
                why!(from, to, header; "Cut off the unreachable {from}",
                    "{from} jumps to {to}, in the middle of the loop at {header}. Nothing reaches it \
                     from the entry, so it now ends in unreachable, and the header is the only way in.")
                .about(from.into())
            });
        }
    }
}

/// A branch on `undef` may go either way, so it leaves the loop.
pub fn resolve_undefined_exits(edit: &mut Edit<'_>, id: LoopId) {
    let header = edit.loops().header(id);
    for block in edit.loops().blocks(id).to_vec() {
        let function = edit.function();
        let loops = edit.loops();
        if function.branch_condition(block).is_some_and(|condition| function.is_undefined(condition))
            && loops.is_exiting(function, id, block)
        {
            let exits_if = function.successors(block).next().is_some_and(|to| !loops.contains(id, to));
            let branch = function.terminator(block);
            edit.step(|edit| {
                let value = edit.int(Types::BOOL, exits_if.into());
                edit.set_operand(Use::new(branch, 0), value);
                why!(block, value, header; "Leave the loop at {block}",
                    "The branch in {block} tests an undefined value, so it may go either way. It is set \
                     to {value}, which leaves the loop at {header}.")
                .about(block.into())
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
    let function = edit.function();
    let dominators = Some(edit.dominators());
    let facts = Facts { module: edit.module(), function, dominators };
    let Some(simplified) = facts.simplify_phi(phi) else { return false };
    let header = function.block_of(phi).expect("a placed phi");
    edit.step(|edit| {
        let value = edit.replace_by_simplified(phi, simplified);
        why!(phi, header, value; "Replace the phi {phi}",
            "Apart from itself and undefined values, the phi {phi} in {header} can only be {value}, \
             which takes its place.")
        .about(Subject { insts: vec![phi], ..header.into() })
    });
    true
}
