//! Where all exits lead to one block, two tests in a row become one branch on both conditions. Loop rotation
//! and other passes do more with a loop that has fewer exits.

use super::hoist::hoist;
use crate::analysis::LoopId;
use crate::edit::Edit;
use crate::edit::graph::{common_destination, other_work, own_comparison};
use crate::ir::{BlockId, Opcode};
use crate::passes::why::why;

pub fn combine(edit: &mut Edit<'_>, id: LoopId) {
    let function = edit.function();
    let loops = edit.loops();
    if loops.exits(function, id).len() != 1 {
        return;
    }
    let exiting: Vec<_> =
        loops.blocks(id).iter().copied().filter(|&block| loops.is_exiting(function, id, block)).collect();
    for block in exiting {
        let function = edit.function();
        let (Some(first), Some(compare)) =
            (function.single_predecessor(block), own_comparison(function, block))
        else {
            continue;
        };
        let others: Vec<_> = other_work(function, block, compare)
            .filter(|&inst| !function.calls_intrinsic(inst, "pseudoprobe"))
            .collect();
        if others.into_iter().all(|inst| hoist(edit, id, inst, block))
            && let Some(common) = common_destination(edit.module(), edit.function(), first, block)
        {
            fold(edit, first, block, common);
        }
    }
}

fn fold(edit: &mut Edit<'_>, first: BlockId, second: BlockId, common: BlockId) {
    let goes_there_if = |block| edit.function().successors(block).next() == Some(common);
    if goes_there_if(first) != goes_there_if(second) {
        edit.step(|edit| {
            edit.invert_branch(first);
            why!(first, second, common; "Invert the branch of {first}",
                "{first} and {second} both lead to {common}, but on opposite outcomes. The first branch \
                 is inverted so that they can be joined.")
            .about(first.into())
        });
    }
    edit.step(|edit| {
        let condition = edit.fold_into_common_destination(second, common);
        let remark = match edit.function().opcode(condition) {
            Opcode::Select => {
                " That is a select, because the second condition may be poison where the \
                 first one decides."
            }
            _ => "",
        };
        why!(first, second, common, condition, remark; "Fold the test of {second} into {first}",
            "{second} holds only a test, and leads to {common} as its predecessor {first} does. So one \
             branch on {condition} does the work of both.{remark}")
        .about(first.into())
    });
}
