//! Turns `while (c) body` into `if (c) do body while (c)`. An iteration then takes one branch and not two, and the
//! preheader runs only if the body does, so that code can be hoisted there.

mod candidate;
mod header;
mod latch;
mod properties;
mod shape;
mod size;
#[cfg(test)]
mod tests;
mod weights;

use self::candidate::Candidate;
use self::properties::Properties;
use self::size::Limit;
use super::{Action, Options, Pass, Settings, lcssa, loop_simplify};
use crate::edit::Edit;
use crate::ir::BlockId;

pub const PASS: Pass = Pass {
    name: "loop-rotate",
    summary: "Moves each loop's test to its end, and guards the loop with a copy",
    action: Action::Tuned {
        run,
        options: &["header-duplication", "prepare-for-lto"],
        idle: "No loop leaves from its header without leaving from its latch too.",
    },
};

fn run(edit: &mut Edit<'_>, settings: &Settings, options: &Options) {
    if let Some(header) = settings.only_loop {
        return rotate_one(edit, settings, options, header);
    }
    // As before every loop pass of `opt`.
    loop_simplify::run(edit);
    lcssa::run(edit);
    let mut outermost: Vec<_> = edit.loops().outermost().collect();
    while let Some(nest) = outermost.pop() {
        for id in edit.loops().postorder(nest) {
            rotate_one(edit, settings, options, edit.loops().header(id));
        }
    }
}

/// What the pass does for the loop at `header`, as it stands. Does nothing if no loop starts there.
fn rotate_one(edit: &mut Edit<'_>, settings: &Settings, options: &Options, header: BlockId) {
    let Some(id) = edit.loops().headed_by(header) else { return };
    let limit = Limit::of(edit, settings, options, id);
    let properties = Properties::of(edit, id);

    let has_new_latch = latch::fold_into_exit_test(edit, id);
    if let Some(candidate) = Candidate::of(edit, id, has_new_latch)
        && let Some(size) = size::judge(edit, settings, &candidate, limit)
        && candidate.is_in_simplified_form(edit)
    {
        if header::copy_into_preheader(edit, &candidate, size) {
            shape::restore_preheader_and_exit(edit, &candidate);
        }
        shape::merge_old_header(edit, &candidate, &properties);
    }
    properties.restore(edit);
}
