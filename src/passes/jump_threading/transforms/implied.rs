//! Folds a branch whose condition follows from a branch just above it, as `x > 5` does from `x > 10`. This relates
//! two unknown values too, which ranges cannot.

use super::duplication::phi_condition;
use super::xors::xor_condition;
use super::{State, unfrozen};
use crate::edit::Edit;
use crate::ir::{BlockId, Opcode, Value};
use crate::passes::why::why;

/// How many branches up LLVM looks.
const MAX_BRANCHES: usize = 3;

pub fn fold(edit: &mut Edit<'_>, state: &mut State<'_>, block: BlockId) -> bool {
    let function = edit.function();
    let Some(Value::Inst(tested)) = function.branch_condition(block) else { return false };
    if phi_condition(function, block).is_some() || xor_condition(function, block).is_some() {
        return false;
    }
    // If what is frozen turns out poison, the freeze may give any answer, provided that nothing else sees it.
    let freeze = Some(tested)
        .filter(|&it| function.opcode(it) == Opcode::Freeze && function.has_one_use(Value::Inst(it)));
    let condition = freeze.map_or(Value::Inst(tested), |freeze| function.operand(freeze, 0));

    let mut below = block;
    for _ in 0..MAX_BRANCHES {
        let Some(above) = function.single_predecessor(below) else { break };
        let Some(premise) = function.branch_condition(above) else { break };
        let holds = function.successors(above).next() == Some(below);
        let is_twin = freeze.is_some() && unfrozen(function, premise) == condition;
        if let Some(outcome) = edit.facts().implied(premise, holds, condition).or(is_twin.then_some(holds)) {
            let successors: Vec<_> = function.successors(block).collect();
            let [to, dropped] = [!outcome, outcome].map(|index| successors[usize::from(index)]);
            edit.step(|edit| {
                edit.remove_predecessor(dropped, block);
                edit.replace_by_jump(block, to);
                if let Some(freeze) = freeze {
                    edit.erase(freeze);
                }
                why!(block, above, premise, condition, to,
                    holds = holds.to_string(), outcome = outcome.to_string();
                    "Fold the implied branch in {block}",
                    "{block} is reached only if {premise} is {holds} in {above}. Then {condition} must be \
                     {outcome}, so {block} always goes to {to}.")
            });
            if let Some(profile) = &mut state.profile {
                profile.set_probabilities(block, Vec::new());
            }
            return true;
        }
        below = above;
    }
    false
}
