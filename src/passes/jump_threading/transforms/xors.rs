//! A branch on `a xor b` is not decided by knowing `a`, but it becomes a branch on `b`, or on its opposite. So the
//! block is copied for the edges that know `a`.

use super::State;
use super::duplication::duplicate;
use crate::edit::Edit;
use crate::edit::graph::check_split_predecessors;
use crate::ir::{BlockId, Function, InstId, Opcode, Types, Use, Value};
use crate::passes::jump_threading::known::{Known, Search, Wanted};
use crate::passes::why::{Why, why};

/// The `xor` of `block` that its two-way branch tests.
pub fn xor_condition(function: &Function, block: BlockId) -> Option<InstId> {
    let xor = function.defined_by(function.branch_condition(block)?, Opcode::Xor)?;
    (function.block_of(xor) == Some(block)).then_some(xor)
}

pub fn simplify(edit: &mut Edit<'_>, state: &mut State<'_>, block: BlockId) -> bool {
    let function = edit.function();
    let Some(xor) = xor_condition(function, block) else { return false };
    let has_constant = function.operands(xor).any(|operand| function.int_value(operand).is_some());
    if has_constant || function.phis(block).next().is_none() || function.pad(block).is_some() {
        return false;
    }
    let is_header = state.is_header(block);
    let found = [0, 1].into_iter().find_map(|index| {
        let search = Search::new(edit.facts(), &mut state.values, xor, is_header);
        Some((index, search.run(function.operand(xor, index), Wanted::Integer)))
            .filter(|(_, it)| !it.is_empty())
    });
    let Some((index, mut known)) = found else { return false };

    // The more common answer. An undefined operand goes along with either.
    let answer = |known: &Known| known.constant.splat_value().map(|number| number != 0);
    let [falses, trues] =
        [false, true].map(|it| known.iter().filter(|known| answer(known) == Some(it)).count());
    let chosen = (trues + falses > 0).then_some(trues > falses);
    known.retain(|known| answer(known).is_none() || answer(known) == chosen);
    let sources: Vec<_> = known.iter().map(|known| known.from).collect();
    let Known { from, evidence, .. } = known.swap_remove(0);
    let grounds = why!(from, evidence, xor, other = function.operand(xor, 1 - index); "",
        "On the edge from {from}, {evidence}, so there {xor} depends on {other} alone.");

    if sources.len() == function.predecessors(block).count() {
        settle(edit, xor, index, chosen, grounds);
        return true;
    }
    check_split_predecessors(function, block, &sources).is_ok()
        && duplicate(edit, state, block, &sources, grounds)
}

/// The operand at `index` is `known` on every edge, or else undefined on every edge.
fn settle(edit: &mut Edit<'_>, xor: InstId, index: usize, known: Option<bool>, grounds: Why) {
    let other = edit.function().operand(xor, 1 - index);
    edit.step(|edit| {
        match known {
            None => {
                let undef = edit.undef(Types::BOOL);
                edit.replace(xor, undef);
            }
            Some(false) if other != Value::Inst(xor) => edit.replace(xor, other),
            Some(answer) => {
                let answer = edit.int(Types::BOOL, answer.into());
                edit.set_operand(Use::new(xor, index), answer);
            }
        }
        why!(xor; "Simplify the xor {xor}", "One operand of {xor} is the same on every edge into its block.")
            .and(grounds)
    });
}
