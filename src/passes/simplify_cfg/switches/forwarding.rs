//! In the case for 7, the constant 7 and the switch's value are the same. A phi that takes the value instead may
//! get the same from several cases, whose blocks can then be one.

use super::comparison::Switch;
use crate::edit::Edit;
use crate::ir::{BlockId, InstId};
use crate::passes::simplify_cfg::{State, why};

pub fn run(edit: &mut Edit<'_>, state: &mut State, block: BlockId) -> bool {
    let Some(switch) = state.tuning.forwards_switch_conditions.then(|| Switch::ending(edit, block)).flatten()
    else {
        return false;
    };
    let function = edit.function();
    let value = switch.value;
    let mut direct: Vec<(InstId, BlockId)> = Vec::new();
    let mut indirect: Vec<(InstId, BlockId)> = Vec::new();
    for arm in &switch.cases.arms {
        let takes_number = |phi, from| {
            function.inst(phi).ty == function.type_of(value)
                && function.int_value(function.incoming_value(phi, from)) == Some(arm.number)
        };
        let is_only_edge = || function.predecessors(arm.to).filter(|&from| from == block).count() == 1;
        direct.extend(
            function
                .phis(arm.to)
                .filter(|&phi| takes_number(phi, block) && is_only_edge())
                .map(|phi| (phi, block)),
        );
        if function.terminator(arm.to) == function.first_non_phi(arm.to)
            && function.single_predecessor(arm.to).is_some()
            && let Some(join) = function.jump_target(arm.to)
        {
            indirect
                .extend(function.phis(join).find(|&phi| takes_number(phi, arm.to)).map(|phi| (phi, arm.to)));
        }
    }
    // Behind a block of its own, one entry alone would gain nothing.
    let has_company = |&(phi, from): &(InstId, BlockId)| {
        direct.iter().chain(&indirect).any(|&other| other.0 == phi && other.1 != from)
            || function.operands(phi).any(|it| it == value)
    };
    let entries: Vec<_> =
        direct.iter().copied().chain(indirect.iter().copied().filter(has_company)).collect();
    if entries.is_empty() {
        return false;
    }
    edit.step(|edit| {
        let mut phis = Vec::new();
        for (phi, from) in entries {
            edit.set_incoming_value(phi, from, value);
            if !phis.contains(&phi) {
                phis.push(phi);
            }
        }
        why!(block, value, phis; "Forward {value} to {phis}",
            "Cases of the switch in {block} give their own number to {phis}. {value} is that number \
             there, and takes its place, so that the cases look alike.")
    });
    true
}
