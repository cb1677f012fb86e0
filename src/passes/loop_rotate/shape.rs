//! Puts a rotated loop back into simplified form, and joins its last two blocks.

use super::{Candidate, Properties};
use crate::analysis::LOOP_METADATA;
use crate::edit::Edit;
use crate::edit::graph::{check_merge, check_split_edge};
use crate::ir::{BlockId, Edge, Function};
use crate::passes::why::why;

/// The guard has two successors, so it is no preheader, and the exit is no longer the loop's alone.
pub fn restore_preheader_and_exit(edit: &mut Edit<'_>, candidate: &Candidate) {
    let Candidate { id, body, exit, .. } = *candidate;
    let guard = edit.loops().entering(edit.function(), id).next().expect("a guard");
    edit.step(|edit| {
        let preheader = edit.split_edge(edge_between(edit.function(), guard, body), &["dbg", LOOP_METADATA]);
        edit.rename_block(preheader, &format!("{}.lr.ph", edit.function().block_name(body).text()));

        let mut exits = Vec::new();
        for from in edit.function().predecessors(exit).collect::<Vec<_>>() {
            let edge = edge_between(edit.function(), from, exit);
            if edit.loops().is_exit_edge(from, exit) && check_split_edge(edit.function(), edge).is_ok() {
                let new = edit.split_edge(edge, &["dbg", LOOP_METADATA]);
                edit.close_loop_exit(new, &[from], exit);
                if let Some(above) = edit.function().previous_block(exit).filter(|&above| above != new) {
                    edit.move_block(new, above);
                }
                exits.push(new);
            }
        }
        why!(body, guard, exit, preheader, exits; "Give the loop at {body} a preheader and exits again",
            "The guard {guard} branches, so code that is hoisted out of the loop needs the new preheader \
             {preheader}. The guard also leads to {exit}, so the ways out of the loop get there through \
             {exits}.")
    });
}

fn edge_between(function: &Function, from: BlockId, to: BlockId) -> Edge {
    Edge { from, index: function.successors(from).position(|next| next == to).expect("an edge") }
}

pub fn merge_old_header(edit: &mut Edit<'_>, candidate: &Candidate, properties: &Properties) {
    let header = candidate.header;
    let Ok(latch) = check_merge(edit.module(), edit.function(), header) else { return };
    edit.step(|edit| {
        edit.merge_into_predecessor(header);
        edit.drop_redundant_notes(latch);
        properties.attach(edit, latch);
        why!(header, latch; "Merge the old header {header} into its latch",
            "Only {latch} leads to {header} now, and leads nowhere else. The two become one block, which \
             ends the iteration with the exit test.")
    });
}
