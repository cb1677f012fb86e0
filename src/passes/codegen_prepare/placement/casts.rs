//! Copies a cast that costs nothing into each block that uses it.
//!
//! A value that crosses from one block to another needs a virtual register. If a cast is made where it is
//! used, only its operand crosses.

use super::copies::{distribute, needs_elsewhere};
use crate::edit::Edit;
use crate::ir::{InstId, Opcode};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};
use crate::passes::wording::type_name;
use crate::target::Fit;

pub const TRANSFORM: Transform =
    Transform { name: "casts", hook: Hook::Inst(|opcode| opcode.is_cast(), run) };

fn run(edit: &mut Edit<'_>, state: &mut State, cast: InstId) -> bool {
    let module = edit.module();
    let function = edit.function();
    let source = function.operand(cast, 0);
    let needs: Vec<_> = needs_elsewhere(function, cast).collect();
    if source.is_constant() || needs.is_empty() && !function.is_unused(cast) {
        return false;
    }
    let from = function.type_of(source);
    let to = function.inst(cast).ty;
    let is_noop = state.machine.is_noop_cast(module, from, to);
    if !is_noop && !spans_registers(edit, state, cast) {
        return false;
    }
    let copy = function.inst(cast).clone();
    let target = state.machine.arch.name();
    let register = state.machine.register_type(module, to);
    edit.step(|edit| {
        let blocks = distribute(edit, cast, &copy, &needs);
        if blocks.is_empty() {
            why!(cast; "Drop {cast}", "Nothing uses this cast.")
        } else if is_noop {
            why!(cast, source, blocks, target, register = type_name(edit, register); "Sink the cast {cast}",
                "On {target}, {source} and {cast} are both kept as {register}, so the cast costs nothing. \
                 With a copy in {blocks}, it needs no register of its own between blocks.")
        } else {
            why!(cast, source, blocks, target, to = type_name(edit, to); "Sink the extension {cast}",
                "An {to} takes several registers on {target}. With a copy of {cast} in {blocks}, \
                 only the narrow {source} crosses between blocks.")
        }
    });
    true
}

/// Whether `cast` is an extension to a type that the target cuts in halves.
pub fn spans_registers(edit: &Edit<'_>, state: &State, cast: InstId) -> bool {
    let inst = edit.function().inst(cast);
    matches!(inst.opcode, Opcode::ZExt | Opcode::SExt)
        && edit.module().types.int_width(inst.ty).is_some_and(|bits| state.machine.fit(bits) == Fit::Expanded)
}
