//! A switch on a three-way comparison, two of whose answers go the same way, is a plain comparison.

use super::comparison::{Switch, keep_only_edges};
use crate::edit::Edit;
use crate::ir::{BlockId, Predicate};
use crate::passes::simplify_cfg::builder::Builder;
use crate::passes::simplify_cfg::weights::reweighed;
use crate::passes::simplify_cfg::{State, why};

const ANSWERS: [i128; 3] = [-1, 0, 1];

pub fn run(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    use Predicate::{Eq, Sgt, Slt, Ugt, Ult};
    let function = edit.function();
    let Some(call) =
        function.choice(block).filter(|&it| function.has_one_use(it)).and_then(|it| it.as_inst())
    else {
        return false;
    };
    let predicates = match () {
        () if function.calls_intrinsic(call, "scmp") => [Slt, Eq, Sgt],
        () if function.calls_intrinsic(call, "ucmp") => [Ult, Eq, Ugt],
        () => return false,
    };
    let Some(Switch { inst, cases, has_default, .. }) = Switch::ending(edit, block) else { return false };
    let is_complete = cases.arms.len() == 3 && !has_default;
    if !(cases.arms.len() == 2 || is_complete) || !cases.arms.iter().all(|arm| ANSWERS.contains(&arm.number))
    {
        return false;
    }
    let targets = ANSWERS.map(|answer| cases.destination_for(answer));
    let is_odd_one = |&odd: &usize| {
        targets[(odd + 1) % 3] == targets[(odd + 2) % 3] && targets[odd] != targets[(odd + 1) % 3]
    };
    let Some(odd) = (0..3).find(is_odd_one) else { return false };
    let weights = ANSWERS.map(|answer| cases.arm_for(answer).map_or(cases.default_weight, |arm| arm.weight));
    let operands = [0, 1].map(|index| function.operand(call, index));
    let ways = [targets[odd], targets[(odd + 1) % 3]];
    edit.step(|edit| {
        keep_only_edges(edit, block, &ways);
        let mut builder = Builder::before(edit, inst);
        let test = builder.compare("", predicates[odd], operands);
        let branch = builder.branch(test, ways);
        edit.copy_attachments(inst, branch, &["unpredictable"]);
        if cases.has_weights {
            edit.set_fitted_weights(branch, &[weights[odd], weights.iter().sum::<u64>() - weights[odd]]);
        }
        edit.erase(inst);
        edit.erase(call);
        why!(block, call, predicate = predicates[odd].keyword(), to = ways[1]; "Compare once in {block}",
            "Two of the three answers of {call} lead to {to}, so an icmp {predicate} of its operands \
             decides.")
        .and(reweighed(edit, block, &[block], "Each destination gets the sum of its cases."))
    });
    true
}
