//! Writes the code that has been planned: the index, its checks, and a lookup for each phi.

use super::Plan;
use super::table::{Form, Table};
use crate::analysis::value::fold;
use crate::edit::Edit;
use crate::ir::{BlockId, Flag, InstId, Opcode, Predicate, Type, Types, Value};
use crate::passes::simplify_cfg::builder::Builder;
use crate::passes::simplify_cfg::weights::reweighed;
use crate::passes::simplify_cfg::{Why, why};

pub(super) fn rewrite(edit: &mut Edit<'_>, block: BlockId, plan: &Plan, tables: &[Table]) -> Why {
    let Plan { switch, results, .. } = plan;
    let join = results.join;
    let default = switch.cases.default;
    let first = edit
        .insert_block_before(if plan.needs_gap_check { "switch.hole_check" } else { "switch.lookup" }, join);
    let lookup = if plan.needs_gap_check { edit.insert_block_before("switch.lookup", join) } else { first };
    let mut builder = Builder::before(edit, switch.inst);
    let flags = if plan.is_index_exact { Flag::NSW } else { Flag::empty() };
    let index = match plan.base {
        0 => switch.value,
        base => builder.with_int("switch.tableidx", Opcode::Sub, flags, switch.value, base),
    };
    let in_range = plan
        .needs_range_check
        .then(|| builder.compare_with("", Predicate::Ult, index, plan.entries.cast_signed()));
    let range_check = in_range.map(|in_range| builder.branch(in_range, [first, default]));
    if in_range.is_none() {
        builder.jump(first);
    }
    builder.move_to(first);
    let gap_check = plan.needs_gap_check.then(|| {
        let is_case = test_for_case(&mut builder, plan, index);
        builder.edit.add_phi_source(default, first, block);
        builder.branch(is_case, [lookup, default])
    });
    builder.move_to(lookup);
    let values: Vec<_> = tables.iter().map(|table| table.look_up(&mut builder, index)).collect();
    builder.jump(join);
    for (&phi, value) in results.phis.iter().zip(values) {
        edit.add_phi_entry(phi, value, lookup);
    }
    if let Some(check) = range_check.filter(|_| !plan.has_gaps) {
        reuse_range_check(edit, plan, check);
    }
    if range_check.is_none() {
        edit.remove_phi_source(default, block);
    }
    for arm in &switch.cases.arms {
        edit.remove_predecessor(arm.to, block);
    }
    edit.erase(switch.inst);
    let last_check = gap_check.or(range_check).filter(|_| switch.cases.has_weights);
    if let Some(check) = last_check {
        edit.set_fitted_weights(
            check,
            &[switch.cases.arms.iter().map(|arm| arm.weight).sum(), switch.cases.default_weight],
        );
    }

    let is_arithmetic = tables.iter().all(|table| !matches!(table.form, Form::Array(_)));
    let how = if is_arithmetic { "arithmetic" } else { "a table" };
    let why = why!(block, lookup, join, value = switch.value, how;
        "Turn the switch in {block} into {how}",
        "The switch in {block} only chooses constants for the phis of {join}. {lookup} now finds them \
         from {value}.");
    let forms = results
        .phis
        .iter()
        .zip(tables)
        .take(3)
        .map(|(&phi, table)| why!(phi, form = table.wording(); "", "{phi} is {form}."));
    let checked = last_check.and_then(|check| edit.function().block_of(check));
    forms.fold(why, Why::and).and(
        checked
            .and_then(|checked| reweighed(edit, checked, &[block], "The lookup gets the sum of the cases.")),
    )
}

/// Tests the bit for `index` in a mask of the cases.
fn test_for_case(builder: &mut Builder<'_, '_>, plan: &Plan, index: Value) -> Value {
    let ty = builder.edit.module().types.intern(Type::Int(plan.entries.max(8).next_power_of_two() as u32));
    let mask = plan.switch.cases.arms.iter().fold(0, |mask, arm| mask | 1 << arm.number.abs_diff(plan.base));
    let index = builder.resize("switch.maskindex", index, ty);
    let mask = builder.edit.int(ty, mask);
    let shifted = builder.binary("switch.shifted", Opcode::LShr, Flag::empty(), [mask, index]);
    builder.cast("switch.lobit", Opcode::Trunc, shifted, Types::BOOL)
}

/// A comparison of a result that only tells the default from the cases repeats the range check.
fn reuse_range_check(edit: &mut Edit<'_>, plan: &Plan, check: InstId) {
    let results = &plan.results;
    let function = edit.function();
    let head = function.block_of(check);
    let is_behind_check = |from| Some(from) == head || function.unique_predecessor(from) == head;
    let Some(default) =
        results.of_default.as_ref().filter(|_| function.predecessors(results.join).all(is_behind_check))
    else {
        return;
    };
    let in_range = function.operand(check, 0);
    for (column, &phi) in results.phis.iter().enumerate() {
        for user in edit.function().uses(Value::Inst(phi)).map(|at| at.user).collect::<Vec<_>>() {
            let function = edit.function();
            let answer = |result: Value| {
                let predicate =
                    function.inst(user).predicate().filter(|_| function.opcode(user) == Opcode::ICmp)?;
                let other = function.constant(function.operand(user, 1))?;
                fold::compare(edit.module(), predicate, function.constant(result)?, other)?.splat_value()
            };
            if function.block_of(user) == Some(results.join)
                && let Some(for_default) = answer(default[column])
                && results.of_cases.iter().all(|constants| answer(constants[column]) == Some(!for_default))
            {
                let same = match for_default {
                    0 => in_range,
                    _ => Builder::before(edit, plan.switch.inst).not("inverted.cmp", in_range),
                };
                edit.replace_uses(user, same);
            }
        }
    }
}
