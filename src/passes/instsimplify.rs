//! Replaces each instruction that is equal to a constant or to an existing value, and deletes what is dead. It
//! never makes an instruction. The rules are in `analysis/value/simplify/`.

use cranelift_entity::SecondaryMap;

use super::dce::delete_if_dead;
use super::why::why;
use super::{Action, Pass, Settings};
use crate::analysis::value::Facts;
use crate::edit::Edit;
use crate::ir::{InstId, Value};

pub const PASS: Pass = Pass {
    name: "instsimplify",
    summary: "Replaces instructions by simpler values that exist already",
    action: Action::Transform {
        run,
        idle: "No instruction is dead, or equal to a constant or to another value.",
    },
};

fn run(edit: &mut Edit<'_>, _: &Settings) {
    let function = edit.function();
    // Code that never runs may be defined by itself.
    let reachable = function.blocks().filter(|&block| edit.dominators().is_reachable(block));
    let mut round: Vec<_> =
        reachable.flat_map(|block| function.insts(block).map(move |inst| (block, inst))).collect();
    let mut places = SecondaryMap::new();
    for (position, &(block, inst)) in round.iter().enumerate() {
        places[inst] = Some((position, block));
    }
    while !round.is_empty() {
        let mut affected = Vec::new();
        for in_block in round.chunk_by(|one, other| one.0 == other.0) {
            // Dead code stays until the block's end, since a dead load still shows that its pointer is not null.
            let mut maybe_dead = Vec::new();
            for &(_, inst) in in_block {
                visit(edit, inst, &mut affected, &mut maybe_dead);
            }
            for inst in maybe_dead {
                delete_if_dead(edit, inst);
            }
        }
        affected.sort_by_key(|&inst| places[inst]);
        affected.dedup();
        round = affected.into_iter().filter_map(|inst| Some((places[inst]?.1, inst))).collect();
    }
}

fn visit(edit: &mut Edit<'_>, inst: InstId, affected: &mut Vec<InstId>, maybe_dead: &mut Vec<InstId>) {
    let function = edit.function();
    if !function.has_inst(inst) {
        return;
    }
    if function.is_unused(inst) {
        maybe_dead.push(inst);
        return;
    }
    let facts = Facts { dominators: Some(edit.dominators()), ..edit.facts() };
    let Some((simplified, rule)) = facts.simplify_by_rule(inst) else { return };
    affected.extend(function.uses(Value::Inst(inst)).map(|at| at.user));
    edit.step(|edit| {
        let value = edit.value_of(simplified);
        edit.replace_uses(inst, value);
        if edit.facts().is_dead(inst) {
            maybe_dead.extend(edit.function().operands(inst).filter_map(Value::as_inst));
            edit.erase(inst);
        }
        why!(inst, value, rule = rule.to_string(); "Simplify {inst} to {value}",
            "{inst} is always {value}, because {rule}.")
    });
}
