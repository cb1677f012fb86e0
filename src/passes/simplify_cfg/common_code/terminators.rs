//! The end of hoisting: if the successors are left with the same terminator, it takes the place of the branch.
//! Selects stand in for the phis that told the successors apart.

use rustc_hash::FxHashMap;

use crate::edit::graph::distinct;
use crate::edit::{Edit, ValueMap};
use crate::ir::{BlockId, InstId, Opcode, Position, Use, Value};
use crate::passes::simplify_cfg::blocks::undefined_edges::misuse;
use crate::passes::simplify_cfg::builder::{Builder, stem};
use crate::passes::simplify_cfg::weights::kept_by;
use crate::passes::simplify_cfg::why;

pub fn hoist(edit: &mut Edit<'_>, head: BlockId, ends: &[InstId]) {
    let module = edit.module();
    let function = edit.function();
    let sides: Vec<_> = ends.iter().filter_map(|&end| function.block_of(end)).collect();
    let is_two_way = function.branch_condition(head).is_some();
    let phis = distinct(function.successors(sides[0])).into_iter().flat_map(|to| function.phis(to));
    let values = |phi| sides.iter().map(move |&side| function.incoming_value(phi, side));
    let differs = |&phi: &InstId| values(phi).any(|value| value != function.incoming_value(phi, sides[0]));
    let differing: Vec<_> = phis.filter(differs).collect();
    let is_selectable = |&phi: &InstId| {
        let is_result = |value: Value| value.as_inst().is_some_and(|inst| ends.contains(&inst));
        is_two_way
            && values(phi).all(|value| !is_result(value) && misuse(module, function, phi, value).is_none())
    };
    let can_move = match function.opcode(ends[0]) {
        Opcode::CallBr => false,
        Opcode::Invoke => is_two_way,
        _ => true,
    };
    if !can_move || !differing.iter().all(is_selectable) {
        return;
    }
    edit.step(|edit| {
        let branch = edit.function().terminator(head);
        let selects = select_values(edit, branch, &differing, [sides[0], sides[1]]);
        let name = edit.function().inst(ends[0]).name_text().to_owned();
        if !name.is_empty() {
            edit.rename(ends[0], "");
        }
        let hoisted = edit.clone_inst(ends[0], Position::end(head), &name, &ValueMap::default());
        for &end in ends {
            edit.widen_location(hoisted, end);
            edit.weaken_attributes(hoisted, end);
            edit.replace_uses(end, Value::Inst(hoisted));
        }
        for to in edit.function().successors(head).collect::<Vec<_>>() {
            edit.add_phi_source(to, head, sides[0]);
        }
        edit.erase_with_condition(branch);
        let weights = selects.first().and_then(|&select| kept_by(edit, select));
        let choice = (!selects.is_empty())
            .then(|| why!(selects; "", "What differed between them is chosen by {selects}."));
        why!(head, sides, opcode = edit.function().opcode(hoisted); "Hoist the {opcode} of {sides}",
            "All that is left of {sides} is the same {opcode}. It now ends {head}, which need not choose.")
        .and(choice)
        .and(weights)
    });
}

fn select_values(edit: &mut Edit<'_>, branch: InstId, phis: &[InstId], sides: [BlockId; 2]) -> Vec<InstId> {
    let mut made: FxHashMap<[Value; 2], InstId> = FxHashMap::default();
    let mut selects = Vec::new();
    for &phi in phis {
        let values = sides.map(|side| edit.function().incoming_value(phi, side));
        let select = *made.entry(values).or_insert_with(|| {
            let name = values.map(|value| stem(edit, value)).join(".");
            let select = Builder::before(edit, branch).select_like_branch(&name, values);
            let flags = edit.function().inst(phi).flags.clone();
            edit.redefine(select, |select| select.flags = flags);
            selects.push(select);
            select
        });
        let entries = edit.function().incoming(phi).enumerate().filter(|(_, (_, from))| sides.contains(from));
        for at in entries.map(|(index, _)| Use::new(phi, index)).collect::<Vec<_>>() {
            edit.set_operand(at, Value::Inst(select));
        }
    }
    selects
}
