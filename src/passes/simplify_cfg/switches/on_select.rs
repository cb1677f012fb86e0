//! A switch on `c ? 1 : 4` can go only two ways, so a branch on `c` will do.

use super::comparison::{Comparison, compared_value, keep_only_edges};
use crate::edit::Edit;
use crate::edit::graph::distinct;
use crate::ir::{BlockId, InstId, Opcode};
use crate::passes::simplify_cfg::builder::Builder;
use crate::passes::simplify_cfg::weights::reweighed;
use crate::passes::simplify_cfg::{State, why};

pub fn run(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    let function = edit.function();
    let Some(select) = compared_value(edit, block).and_then(|it| function.defined_by(it, Opcode::Select))
    else {
        return false;
    };
    let [Some(yes), Some(no)] = [1, 2].map(|index| function.int_value(function.operand(select, index)))
    else {
        return false;
    };
    let cases = Comparison::of(edit, block);
    let weights =
        [yes, no].map(|number| cases.arm_for(number).map_or(cases.default_weight, |arm| arm.weight));
    branch_on(edit, block, select, [yes, no].map(|number| cases.destination_for(number)), Some(weights));
    true
}

/// The terminator of `block` chooses by `select`, which sends it to one of `targets`.
pub fn branch_on(
    edit: &mut Edit<'_>,
    block: BlockId,
    select: InstId,
    targets: [BlockId; 2],
    weights: Option<[u64; 2]>,
) {
    let function = edit.function();
    let old = function.terminator(block);
    let condition = function.operand(select, 0);
    // An `indirectbr` may not go to a block that it does not list.
    let listed =
        distinct(targets.into_iter().filter(|&target| function.successors(block).any(|to| to == target)));
    edit.step(|edit| {
        keep_only_edges(edit, block, &listed);
        let new = match listed[..] {
            [] => edit.append_unreachable(block),
            [only] => Builder::before(edit, old).jump(only),
            _ => Builder::before(edit, old).branch(condition, targets),
        };
        if let Some(weights) = weights.filter(|[yes, no]| yes != no && listed.len() == 2) {
            edit.set_telling_weights(new, &weights);
        }
        edit.erase_with_condition(old);
        why!(block, select, condition, opcode = edit.function().opcode(old);
            "Branch on {condition} in {block}",
            "The {opcode} in {block} goes by {select}, which is one of two constants. So {condition} \
             alone decides.")
        .and(reweighed(edit, block, &[block], "The two edges that can be taken keep their weights."))
    });
}
