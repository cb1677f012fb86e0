//! Dead code elimination: deletes each instruction that nothing uses and that has no effect, and then those that
//! only it used. A cycle of unused instructions stays.

use super::why::why;
use super::{Action, Pass, Settings};
use crate::edit::Edit;
use crate::ir::{InstId, Value};

pub const PASS: Pass = Pass {
    name: "dce",
    summary: "Deletes instructions that nothing needs",
    action: Action::Transform { run, idle: "Every instruction is used, or has an effect." },
};

fn run(edit: &mut Edit<'_>, _: &Settings) {
    let function = edit.function();
    let insts: Vec<_> = function.blocks().flat_map(|block| function.insts(block)).collect();
    for inst in insts {
        delete_if_dead(edit, inst);
    }
}

/// Takes one step for `inst` and all that only it needed. It may be gone already.
pub fn delete_if_dead(edit: &mut Edit<'_>, inst: InstId) {
    let is_dead = |edit: &Edit<'_>, inst| edit.function().has_inst(inst) && edit.facts().is_dead(inst);
    if !is_dead(edit, inst) {
        return;
    }
    edit.step(|edit| {
        let mut pending = vec![inst];
        let mut erased = Vec::new();
        while let Some(next) = pending.pop() {
            if is_dead(edit, next) {
                pending.extend(edit.function().operands(next).filter_map(Value::as_inst));
                edit.erase(next);
                erased.push(next);
            }
        }
        let feeding = erased.split_off(1);
        why!(inst; "Delete {inst}", "Nothing uses {inst}, and it has no effect.")
            .and((!feeding.is_empty()).then(|| why!(feeding; "", "With it goes the last use of {feeding}.")))
    });
}
