//! Copies an operand next to the instruction that gets it for free.

use rustc_hash::FxHashMap;

use crate::edit::{Edit, ValueMap};
use crate::ir::{Function, InstId, Opcode, Position, Use, Value};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};
use crate::target::placement::FreeOperands;

pub const TRANSFORM: Transform = Transform {
    name: "free-operands",
    hook: Hook::Inst(|opcode| !opcode.is_cast() && opcode != Opcode::Phi, run),
};

fn run(edit: &mut Edit<'_>, state: &mut State, inst: InstId) -> bool {
    let function = edit.function();
    let Some(FreeOperands { uses, ability }) = state.machine.free_operands(edit.module(), function, inst)
    else {
        return false;
    };
    let is_near = |&at: &Use| function.block_of(source(function, at)) == function.block_of(inst);
    let (near, far): (Vec<_>, Vec<_>) = uses.into_iter().rev().partition(is_near);
    if far.is_empty() {
        return false;
    }
    // The copies go ahead of the operands that are here already, since those may use them.
    let near = near.into_iter().map(|at| source(function, at));
    let first =
        near.fold(inst, |first, other| if function.comes_before(other, first) { other } else { first });
    let target = state.machine.arch.name();
    edit.step(|edit| {
        let operands = copy_before(edit, state, first, &far);
        why!(inst, operands, target, ability; "Sink {operands} to {inst}",
            "{target} can {ability}, if instruction selection sees the operands. So {inst} gets its own \
             copy of {operands}.")
    });
    true
}

fn source(function: &Function, at: Use) -> InstId {
    function.operand(at.user, at.index as usize).as_inst().expect("a free operand is an instruction")
}

/// `uses` has each operand before its own operands. Returns what was copied.
fn copy_before(edit: &mut Edit<'_>, state: &mut State, mut first: InstId, uses: &[Use]) -> Vec<InstId> {
    let mut copies = FxHashMap::default();
    let mut originals = Vec::new();
    for &at in uses {
        let function = edit.function();
        let original = source(function, at);
        let operands =
            function.operands(original).filter_map(|operand| function.block_of(operand.as_inst()?));
        for block in operands.collect::<Vec<_>>() {
            edit.touch(block);
        }
        first = edit.clone_inst(original, Position::before(edit.function(), first), "", &ValueMap::default());
        state.inserted.insert(first);
        if copies.insert(original, first).is_none() {
            originals.push(original);
        }
        let user = copies.get(&at.user).copied().unwrap_or(at.user);
        edit.set_operand(Use { user, ..at }, Value::Inst(first));
    }
    for &original in &originals {
        if edit.function().is_unused(original) {
            edit.erase(original);
        }
    }
    originals
}
