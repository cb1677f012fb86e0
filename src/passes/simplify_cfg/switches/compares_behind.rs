//! A block behind a switch that only compares the switch's value with one more constant. The switch knows the
//! answer already, or else takes the constant as another case.

use super::comparison::Switch;
use crate::edit::Edit;
use crate::edit::graph::Case;
use crate::ir::{BlockId, InstId, Opcode, Predicate, Types, Value};
use crate::passes::simplify_cfg::builder::Builder;
use crate::passes::simplify_cfg::weights::{reweighed, weights_of};
use crate::passes::simplify_cfg::{State, why};

struct Lone {
    head: BlockId,
    switch: Switch,
    compare: InstId,
    /// A select on the comparison, if the block holds that too.
    select: Option<InstId>,
    number: i128,
    is_equal: bool,
}

impl Lone {
    fn in_block(edit: &Edit<'_>, block: BlockId) -> Option<Self> {
        let function = edit.function();
        let head = function
            .single_predecessor(block)
            .filter(|&it| function.opcode(function.terminator(it)) == Opcode::Switch)?;
        let (compare, select) = match function.code_upwards(block).take(3).collect::<Vec<_>>()[..] {
            [compare] => (compare, None),
            [select, compare] if function.opcode(select) == Opcode::Select => (compare, Some(select)),
            _ => return None,
        };
        let predicate =
            function.inst(compare).predicate().filter(|it| matches!(it, Predicate::Eq | Predicate::Ne))?;
        let number = function.int_value(function.operand(compare, 1))?;
        let is_chosen_on =
            |it| function.operand(it, 0) == Value::Inst(compare) && function.has_one_use(Value::Inst(it));
        let fits = function.choice(head) == Some(function.operand(compare, 0))
            && function.has_one_use(Value::Inst(compare))
            && select.is_none_or(is_chosen_on);
        let switch = fits.then(|| Switch::ending(edit, head))??;
        Some(Self { head, switch, compare, select, number, is_equal: predicate == Predicate::Eq })
    }
}

pub fn settle(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    let Some(Lone { head, switch, compare, number, is_equal, .. }) = Lone::in_block(edit, block) else {
        return false;
    };
    let arm = switch.cases.arm_for(number);
    if switch.cases.default == block && arm.is_none() {
        return false;
    }
    edit.step(|edit| {
        let answer = edit.int(Types::BOOL, (arm.is_some_and(|arm| arm.to == block) == is_equal).into());
        edit.replace(compare, answer);
        why!(head, block, compare, answer, value = switch.value, number;
            "The comparison {compare} is decided",
            "The edge from the switch in {head} to {block} tells whether {value} is {number}, so \
             {compare} is {answer}.")
    });
    true
}

pub fn add_case(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    let Some(Lone { head, switch, compare, select, number, is_equal }) = Lone::in_block(edit, block) else {
        return false;
    };
    let function = edit.function();
    let result = select.unwrap_or(compare);
    let join = function.jump_target(block).expect("a jump");
    let Some(phi) = function.only_user(Value::Inst(result)).filter(|&phi| function.phis(join).eq([phi]))
    else {
        return false;
    };
    let weights = weights_of(edit, head);
    edit.step(|edit| {
        let [yes, no] = match select {
            Some(select) => [1, 2].map(|index| edit.function().operand(select, index)),
            None => [1, 0].map(|truth| edit.int(Types::BOOL, truth)),
        };
        let [if_equal, otherwise] = if is_equal { [yes, no] } else { [no, yes] };
        edit.replace(result, otherwise);
        edit.erase_if_dead(Value::Inst(compare));
        let side = edit.insert_block_before("switch.edge", block);
        let value = edit.case_value(edit.function().type_of(switch.value), number);
        edit.add_case(head, Case { value, to: side });
        if let Some(mut weights) = weights {
            weights[0] = weights[0].div_ceil(2);
            weights.push(weights[0]);
            edit.set_fitted_weights(switch.inst, &weights);
        }
        let mut builder = Builder::before(edit, switch.inst);
        builder.move_to(side);
        builder.jump(join);
        edit.add_phi_entry(phi, if_equal, side);
        why!(head, block, side, value = switch.value, number; "Add the case {number} to the switch in {head}",
            "The default {block} only compares {value} with {number}. The switch can do that, with a \
             case that goes through {side}.")
        .and(reweighed(edit, head, &[head], "The new case and the default get half of the old default each."))
    });
    true
}
