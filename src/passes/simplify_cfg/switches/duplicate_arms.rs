//! Of the blocks behind a switch that only jump to one place, with the same values for its phis, one will do.

use rustc_hash::FxHashMap;

use crate::edit::Edit;
use crate::edit::graph::distinct;
use crate::ir::{BlockId, Value};
use crate::passes::simplify_cfg::{State, why};

pub fn run(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    let function = edit.function();
    let only_jumps = |&arm: &BlockId| function.is_bare(arm) && function.unique_predecessor(arm).is_some();
    let arms = distinct(function.successors(block)).into_iter().filter(only_jumps);
    let arms: Vec<_> = arms.filter_map(|arm| Some((arm, function.jump_target(arm)?))).collect();
    // Each phi is read once, and not once for each arm.
    let mut values: FxHashMap<BlockId, Vec<Value>> = FxHashMap::default();
    for phi in distinct(arms.iter().map(|&(_, to)| to)).into_iter().flat_map(|to| function.phis(to)) {
        for (value, from) in function.incoming(phi) {
            values.entry(from).or_default().push(value);
        }
    }
    let mut firsts = FxHashMap::default();
    let first_like =
        |&(arm, to): &(BlockId, BlockId)| (arm, *firsts.entry((to, values.remove(&arm))).or_insert(arm));
    let twins: Vec<_> = arms.iter().map(first_like).filter(|(arm, first)| arm != first).collect();
    for &(arm, first) in &twins {
        edit.step(|edit| {
            let mut slots: Vec<_> = edit.function().uses(Value::Block(arm)).collect();
            slots.sort_by_key(|at| at.index);
            for at in slots {
                edit.set_operand(at, Value::Block(first));
            }
            why!(block, arm, first; "Send the cases of {arm} to {first}",
                "{arm} and {first} only jump to the same block, and give its phis the same values. The \
                 switch in {block} needs only one of them.")
        });
    }
    !twins.is_empty()
}
