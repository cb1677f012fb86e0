//! Moves an extension up to a load that can do it for free.
//!
//! Arithmetic between the two is widened on trial. If no load comes of it, the trial is undone.

use super::casts::spans_registers;
use super::hoisting::{Hoisted, Hoisting};
use super::{narrow_uses, promotion, sexts};
use crate::edit::Edit;
use crate::ir::{InstId, Opcode, Position, Value};
use crate::passes::codegen_prepare::{Hook, State, Transform, Why, why};
use crate::passes::wording::type_name;

pub const TRANSFORM: Transform = Transform {
    name: "extensions",
    hook: Hook::Inst(|opcode| matches!(opcode, Opcode::ZExt | Opcode::SExt), run),
};

fn run(edit: &mut Edit<'_>, state: &mut State, extension: InstId) -> bool {
    if edit.function().operand(extension, 0).is_constant() || spans_registers(edit, state, extension) {
        return false;
    }
    let moved = hoist(edit, state, extension);
    let extension = moved.unwrap_or(extension);
    let is_placed = edit.function().block_of(extension).is_some();
    (is_placed && narrow_uses::serve_from(edit, state, extension)) | moved.is_some()
}

/// If something changed, returns an extension that stands for the old one.
fn hoist(edit: &mut Edit<'_>, state: &mut State, extension: InstId) -> Option<InstId> {
    let index = sexts::Index::of(edit, state, extension);
    let ((verdict, hoisting), script) = edit.trial(|edit| {
        let hoisting = Hoisting::of(edit, state, extension);
        (load_to_join(edit, state, extension, &hoisting), hoisting)
    });
    let (load, hoisted) = match verdict {
        Ok(pair) => pair,
        Err(refusal) => {
            let shared = match index {
                Some(index) => index.share(edit, state, hoisting, script),
                None => {
                    edit.abandon(script);
                    None
                }
            };
            if let Some(why) = refusal.filter(|_| shared.is_none()) {
                state.refuse(edit, extension, why);
            }
            return shared;
        }
    };
    let target = state.machine.arch.name();
    edit.step(|edit| {
        let widened = edit.play(script, promotion::NAME);
        if edit.function().next_inst(load) != Some(hoisted) {
            let after = Position::after(edit.function(), load);
            edit.move_inst(hoisted, after);
        }
        if widened.is_empty() {
            why!(extension, load, target; "Move {extension} up to {load}",
                "{target} loads and extends in one instruction, if instruction selection finds the \
                 extension right at the load.")
        } else {
            why!(extension, load, widened, target; "Promote {extension} up to {load}",
                "Extending first, and computing {widened} in the wide type, gives the same result. \
                 The extension then follows {load}, and {target} does both in one instruction.")
        }
    });
    Some(hoisted)
}

/// A load that the hoisting has reached, and its extension. Fails with the reason, if that is worth telling.
fn load_to_join(
    edit: &Edit<'_>,
    state: &State,
    extension: InstId,
    hoisting: &Hoisting,
) -> Result<(InstId, InstId), Option<Why>> {
    let module = edit.module();
    let function = edit.function();
    let machine = &state.machine;
    let with_load =
        |hoisted: &Hoisted| Some((function.defined_by(hoisted.source, Opcode::Load)?, hoisted.extension));
    let Some((load, hoisted)) = hoisting.extensions.iter().find_map(with_load) else {
        return Err(hoisting.tried.filter(|_| edit.is_recording()).map(|operation| {
            why!(extension, operation; "{extension} stays",
                "{operation} was widened on trial, but no load was in reach for the price of one more \
                 instruction. The trial is undone.")
        }));
    };
    if !hoisting.has_promoted && function.block_of(load) == function.block_of(hoisted) {
        return Err(None);
    }
    let narrow = function.inst(load).ty;
    let wide = function.inst(hoisted).ty;
    let target = machine.arch.name();
    if !machine.has_extending_load(module, function.opcode(hoisted) == Opcode::SExt, narrow, wide) {
        let [narrow, wide] = [narrow, wide].map(|ty| type_name(edit, ty));
        return Err(Some(why!(extension, load, target, narrow, wide; "{extension} stays",
            "{target} cannot extend {load} from {narrow} to {wide} as it loads.")));
    }
    // A value that no register fits is widened for its other users anyway.
    let is_widened_anyway = !machine.is_legal(module, narrow) && machine.is_legal(module, wide);
    if !function.has_one_use(Value::Inst(load))
        && !is_widened_anyway
        && !machine.is_truncation_free(module, wide, narrow)
    {
        return Err(Some(why!(extension, load, target; "{extension} stays",
            "{load} has other users, and on {target} truncating it again for them is not free.")));
    }
    Ok((load, hoisted))
}
