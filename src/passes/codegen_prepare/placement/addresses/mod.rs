//! Computes an address again beside the access that can fold it.
//!
//! A load or a store adds up a few terms for free, but only those that instruction selection finds in its
//! block. An address from another block takes a register, and instructions of its own.

mod choices;
mod chooser;
mod emit;
mod matcher;
mod mode;
mod operations;
mod pressure;
mod reasons;

use std::iter::successors;

use rustc_hash::FxHashMap;

use self::choices::Choices;
use self::emit::Recipe;
use self::reasons::Obstacle;
use super::builder::Builder;
use super::promotion;
use crate::edit::Edit;
use crate::edit::ssa::{Note, NoteKind};
use crate::ir::{Function, InstId, Metadata, Opcode, Position, TypeId, Value};
use crate::passes::codegen_prepare::{Hook, State, Transform};
use crate::target::Arch;

pub const TRANSFORM: Transform = Transform {
    name: "addresses",
    hook: Hook::Inst(
        |opcode| matches!(opcode, Opcode::Load | Opcode::Store | Opcode::AtomicRmw | Opcode::CmpXchg),
        run,
    ),
};

/// Each round folds a few more links of a chain of addresses. In dead code a chain can be a ring.
const MAX_SINKINGS: u8 = 128;
/// How many instructions after an access have their debug records pointed at its new address.
const DEBUG_REACH: usize = 256;

#[derive(Default)]
pub struct Sunk {
    /// For an address, its copy in the block that is being visited.
    pub copies: FxHashMap<Value, Value>,
    /// How often each access has had its address sunk.
    sinkings: FxHashMap<InstId, u8>,
}

/// `inst` reaches a `ty` at `address`.
#[derive(Clone, Copy)]
pub struct Access {
    pub inst: InstId,
    pub address: Value,
    pub ty: TypeId,
}

impl Access {
    /// With the operand that holds the address.
    fn of(function: &Function, inst: InstId) -> Option<(Self, usize)> {
        let type_of = |index| function.type_of(function.operand(inst, index));
        let (operand, ty) = match function.opcode(inst) {
            Opcode::Load => (0, function.inst(inst).ty),
            Opcode::Store => (1, type_of(0)),
            Opcode::AtomicRmw | Opcode::CmpXchg => (0, type_of(1)),
            _ => return None,
        };
        Some((Self { inst, address: function.operand(inst, operand), ty }, operand))
    }
}

fn run(edit: &mut Edit<'_>, state: &mut State, inst: InstId) -> bool {
    Access::of(edit.function(), inst).is_some_and(|(access, _)| sink(edit, state, access))
}

/// Says whether anything changed.
pub fn sink(edit: &mut Edit<'_>, state: &mut State, access: Access) -> bool {
    let Value::Inst(address) = access.address else { return false };
    if state.machine.arch == Arch::Unknown
        || matches!(edit.function().opcode(address), Opcode::Alloca | Opcode::Load)
        || !edit.module().types.is_pointer(edit.function().inst(address).ty)
        || state.placement.addresses.sinkings.get(&access.inst) == Some(&MAX_SINKINGS)
    {
        return false;
    }
    let (choices, script) = edit.trial(|edit| Choices::of(edit, state, access));
    let is_promoted = choices.is_ok() && !script.is_empty();
    if is_promoted {
        edit.step(|edit| reasons::promoted(access, edit.play(script, promotion::NAME)));
    } else {
        edit.abandon(script);
    }
    match choices.and_then(|choices| bring_near(edit, state, access, choices)) {
        Ok(()) => true,
        Err(obstacle) => {
            if let Some(obstacle) = obstacle.filter(|_| edit.is_recording()) {
                state.refuse(edit, address, reasons::refused(&state.machine, access, obstacle));
            }
            is_promoted
        }
    }
}

/// Fails with the reason, if that is worth telling.
fn bring_near(
    edit: &mut Edit<'_>,
    state: &mut State,
    access: Access,
    choices: Choices,
) -> Result<(), Option<Obstacle>> {
    let Choices { found, is_choice, chooser } = choices;
    let module = edit.module();
    let function = edit.function();
    let home = function.block_of(access.inst);
    let is_far = |value: Value| value.as_inst().is_some_and(|inst| function.block_of(inst) != home);
    if !is_choice && !found.folded.iter().any(|&inst| is_far(Value::Inst(inst))) {
        return Err(found.obstacle.filter(|_| is_far(access.address)));
    }
    if let Some(&copy) = state.placement.addresses.copies.get(&access.address).filter(|&&copy| !is_far(copy))
    {
        edit.step(|edit| {
            switch_over(edit, state, access, copy);
            reasons::shared(access, copy)
        });
        return Ok(());
    }

    let first = first_user(function, access);
    let ty = function.type_of(access.address);
    // Otherwise the registers come before the address, and that before its users.
    if (is_choice || found.looks_ahead)
        && let Some(late) = found.mode.registers().find(|&register| !edit.is_available(register, first))
    {
        return Err(Some(Obstacle::NotYetComputed(late)));
    }
    let word = state.machine.without_pointers(module, ty);
    let recipe = Recipe::of(module, function, found.mode, ty, word)?;
    if recipe.bare().is_some_and(|root| is_far(root) && module.types.is_pointer(function.type_of(root))) {
        return Err(None);
    }
    edit.step(|edit| {
        let term = chooser.as_ref().map(|chooser| chooser.term);
        let chosen = chooser.map(|chooser| (chooser.term, chooser.build(edit, access.address)));
        let mode = chosen.map_or(found.mode, |(term, value)| term.set(found.mode, value));
        // The chosen term has the type of its stand-in, so the recipe is of the same kind.
        let recipe = Recipe::of(module, edit.function(), mode, ty, word).unwrap_or(recipe);
        let at = Position::before(edit.function(), first);
        let copy = recipe.emit(&mut Builder { edit, at, name: "sunkaddr" }, ty, word);
        switch_over(edit, state, access, copy);
        reasons::sunk(&state.machine, access, mode, term, found.folded)
    });
    Ok(())
}

/// The first instruction in the access's block that uses its address. The copy goes there, to serve them all.
fn first_user(function: &Function, access: Access) -> InstId {
    let home = function.block_of(access.inst);
    let can_follow = |inst| function.opcode(inst) != Opcode::Phi && !function.opcode(inst).is_pad();
    let is_user =
        |&inst: &InstId| can_follow(inst) && function.operands(inst).any(|value| value == access.address);
    // The uses and the block are walked side by side, because either may be very long.
    let mut above = successors(Some(access.inst), |&inst| function.previous_inst(inst));
    let mut first = access.inst;
    let mut neighbours = Vec::new();
    for at in function.uses(access.address) {
        neighbours.extend(Some(at.user).filter(|&user| function.block_of(user) == home && can_follow(user)));
        match above.next() {
            Some(inst) if is_user(&inst) => first = inst,
            Some(_) => {}
            None => return first,
        }
    }
    neighbours
        .into_iter()
        .fold(first, |first, user| if function.comes_before(user, first) { user } else { first })
}

fn switch_over(edit: &mut Edit<'_>, state: &mut State, access: Access, copy: Value) {
    edit.replace_operand(access.inst, access.address, copy);
    let sunk = &mut state.placement.addresses;
    let is_first = sunk.copies.insert(access.address, copy) != Some(copy);
    *sunk.sinkings.entry(access.inst).or_default() += 1;
    if is_first && !edit.function().attachments.is_empty() {
        describe_by_copy(edit, access, copy);
    }
    edit.erase_if_dead(access.address);
}

/// A debugger finds a variable more often in the copy than in a value from far away.
fn describe_by_copy(edit: &mut Edit<'_>, access: Access, copy: Value) {
    let function = edit.function();
    let later =
        successors(function.next_inst(access.inst), |&inst| function.next_inst(inst)).take(DEBUG_REACH);
    for inst in later.filter(|&inst| !function.debug_records(inst).is_empty()).collect::<Vec<_>>() {
        edit.revise_notes(inst, |_, note| {
            let is_meant = note.kind == NoteKind::Value && note.subject == Metadata::Value(access.address);
            Some(if is_meant && !note.is_call {
                Note { subject: Metadata::Value(copy), ..note }
            } else {
                note
            })
        });
    }
}
