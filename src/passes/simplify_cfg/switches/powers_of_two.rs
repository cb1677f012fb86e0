//! Cases that are all powers of two become their exponents, which suit a jump table.

use super::comparison::Switch;
use super::density::Density;
use super::strides::for_jump_table;
use crate::edit::Edit;
use crate::ir::{BlockId, Predicate, Types, wrap_unsigned};
use crate::passes::simplify_cfg::builder::Builder;
use crate::passes::simplify_cfg::weights::{reweighed, weights_of};
use crate::passes::simplify_cfg::{State, Why, why};
use crate::target::cost::Cost;

/// What counting the trailing zeros may cost.
const MAX_COST: Cost = Cost(2);

pub fn run(edit: &mut Edit<'_>, state: &mut State, block: BlockId) -> bool {
    let Some(switch) = for_jump_table(edit, block) else { return false };
    let numbers = switch.cases.arms.iter().map(|arm| arm.number);
    let exponent = |number: i128| i128::from(number.trailing_zeros());
    let density = Density::of(numbers.clone().map(exponent));
    if !numbers.clone().all(|number| wrap_unsigned(number, switch.bits).is_power_of_two())
        || !density.is_enough()
    {
        return false;
    }
    let value = switch.value;
    let cost = state.machine(edit).trailing_zeros_cost(
        edit.module(),
        edit.function(),
        edit.function().type_of(value),
    );
    if cost > MAX_COST {
        return state.refuse(edit, block, || {
            why!(block, value, cost, limit = MAX_COST; "Keep the powers of two in {block}",
                "The switch in {block} could go by the trailing zeros of {value}, but counting them \
                 costs {cost} on this target, and the limit is {limit}.")
        });
    }
    edit.step(|edit| {
        let guard = switch.has_default.then(|| guard(edit, block, &switch));
        let never_zero = edit.int(Types::BOOL, 1);
        let zeros = Builder::before(edit, switch.inst).intrinsic("cttz", &[value, never_zero]);
        switch.renumber(edit, zeros, exponent);
        why!(block, value; "Switch on the exponent in {block}",
            "Each case of {block} is a power of two. By the trailing zeros of {value}, they lie close \
             enough for a jump table.")
        .ledger(move |_| density.ledger("The exponents"))
        .and(guard)
    });
    true
}

/// Sends what is no power of two to the default, ahead of the switch.
fn guard(edit: &mut Edit<'_>, block: BlockId, switch: &Switch) -> Why {
    let default = switch.cases.default;
    let weights = weights_of(edit, block).filter(|weights| weights.iter().any(|&weight| weight > 0));
    let mut builder = Builder::before(edit, switch.inst);
    let ones = builder.intrinsic("ctpop", &[switch.value]);
    let is_power = builder.compare_with("", Predicate::Eq, ones, 1);
    let rest = edit.split_block(switch.inst, "");
    let jump = edit.function().terminator(block);
    let branch = Builder::before(edit, jump).branch(is_power, [rest, default]);
    edit.erase(jump);
    edit.add_phi_source(default, block, rest);
    if let Some(mut weights) = weights {
        let total: u64 = weights.iter().sum();
        weights[0] /= 2;
        edit.set_fitted_weights(branch, &[total - weights[0], weights[0]]);
        edit.set_fitted_weights(switch.inst, &weights);
    }
    why!(default; "", "A test before it sends any other number to {default}.").and(reweighed(
        edit,
        block,
        &[block],
        "Half of the default's weight is taken to be numbers that are no power.",
    ))
}
