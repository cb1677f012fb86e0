//! A switch on `min(x, 3)` never meets a case above 3. If it needs no default, the case for 3 becomes the
//! default, and the switch goes by `x` itself.

use super::comparison::Switch;
use crate::edit::Edit;
use crate::edit::graph::cases_in_scan;
use crate::ir::{BlockId, Edge, Use, Value};
use crate::passes::simplify_cfg::weights::{reweighed, weights_of};
use crate::passes::simplify_cfg::{State, why};

pub fn run(edit: &mut Edit<'_>, _: &mut State, block: BlockId) -> bool {
    let function = edit.function();
    let call = function
        .choice(block)
        .and_then(Value::as_inst)
        .filter(|&call| function.calls_intrinsic(call, "umin"));
    let Some((call, limit)) =
        call.and_then(|call| Some((call, function.int_value(function.operand(call, 1))?)))
    else {
        return false;
    };
    let Some(switch) = Switch::ending(edit, block) else { return false };
    let value = function.operand(call, 0);
    let is_above = |value| {
        function.int_value(Value::Const(value)).is_some_and(|it| it.cast_unsigned() > limit.cast_unsigned())
    };
    let dead = cases_in_scan(function, block, |case| is_above(case.value));
    if !dead.is_empty() {
        edit.step(|edit| {
            edit.remove_cases(block, &dead);
            why!(block, call, limit; "Drop cases from the switch in {block}",
                "{call} is at most {limit}, so the cases above that are never met.")
        });
    }
    let Some(last) = switch.cases.arm_for(limit).filter(|_| !switch.has_default) else {
        return !dead.is_empty();
    };
    edit.step(|edit| {
        if let Some(mut weights) = weights_of(edit, block) {
            weights[0] = last.weight;
            edit.set_fitted_weights(switch.inst, &weights);
        }
        edit.remove_phi_source(switch.cases.default, block);
        edit.add_phi_source(last.to, block, block);
        edit.set_destination(Edge { from: block, index: 0 }, last.to);
        let case = edit.case_value(edit.function().type_of(value), limit);
        edit.remove_cases(block, &[case]);
        edit.set_operand(Use::new(switch.inst, 0), value);
        why!(block, call, value, limit, to = last.to; "Switch on {value} itself in {block}",
            "{call} sends every {value} from {limit} up to {to}. A default does the same, so the switch in \
             {block} needs no minimum.")
        .and(reweighed(edit, block, &[block], "The default gets the weight of the case that it stands for."))
    });
    true
}
