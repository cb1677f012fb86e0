//! Folds a condition whose operands have become constants, and a terminator whose condition is one. Threading
//! leaves both behind.

use super::{State, condition, loneliest_successor, unfrozen, wanted_by};
use crate::analysis::effects::is_trivially_dead;
use crate::edit::Edit;
use crate::ir::{BlockId, Constant, Function, InstId, Opcode, Value};
use crate::passes::cleanup::fold_constant_terminator;

use crate::passes::why::why;

pub fn fold(edit: &mut Edit<'_>, state: &mut State<'_>, block: BlockId) -> bool {
    let Some(old) = condition(edit.function(), block) else { return false };
    // A constant address may still be under a cast.
    let computed = old.as_inst().or_else(|| edit.function().choice(block)?.as_inst());
    let has_folded = computed.is_some_and(|inst| fold_condition(edit, inst));
    let function = edit.function();
    let Some(condition) = condition(function, block) else { return has_folded };
    let wanted = wanted_by(function, block);
    // A frozen value is the same for all its users, so it is ours to choose only if we are the only one.
    let is_arbitrary = function.is_undefined(condition)
        || (function.is_undefined(unfrozen(function, condition)) && function.has_one_use(condition));
    if is_arbitrary {
        choose_freely(edit, block, condition);
        return true;
    }
    if function.constant(condition).is_some_and(|it| wanted.accepts(it))
        && fold_constant_terminator(edit, block)
    {
        if let Some(profile) = &mut state.profile {
            profile.set_probabilities(block, Vec::new());
        }
        return true;
    }
    has_folded
}

fn fold_condition(edit: &mut Edit<'_>, inst: InstId) -> bool {
    let function = edit.function();
    let folded = match function.opcode(inst) {
        Opcode::Phi => common_constant(function, inst),
        _ => edit.facts().fold(inst),
    };
    let Some(constant) = folded else { return false };
    edit.step(|edit| {
        let value = edit.intern(constant);
        edit.replace_uses(inst, value);
        if is_trivially_dead(edit.module(), edit.function(), inst) {
            edit.erase(inst);
        }
        why!(inst, value; "Fold the condition {inst}",
            "The operands of {inst} are constants, and make it {value}.")
    });
    true
}

/// An undefined entry may be taken for any constant.
fn common_constant(function: &Function, phi: InstId) -> Option<Constant> {
    let mut defined = function.operands(phi).filter(|&value| !function.is_undefined(value));
    let Some(first) = defined.next() else { return Some(Constant::undef(function.inst(phi).ty)) };
    function.constant(first).filter(|_| defined.all(|value| value == first)).cloned()
}

fn choose_freely(edit: &mut Edit<'_>, block: BlockId, condition: Value) {
    let to = loneliest_successor(edit.function(), block);
    edit.step(|edit| {
        edit.jump_keeping_phis(block, to);
        if let Some(freeze) = condition.as_inst() {
            edit.erase_if_dead(Value::Inst(freeze));
        }
        why!(block, to; "Resolve the undefined branch in {block}",
            "{block} branches on an undefined value, so any successor will do. It now jumps to {to}, which \
             has the fewest predecessors, and the others lose an edge.")
    });
}
