//! Fills a vector of floats from an integer, where the machine's splat reads only integer registers.

use crate::edit::Edit;
use crate::ir::{InstId, Opcode, Position, Type, Value};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};
use crate::passes::wording::type_name;

pub const TRANSFORM: Transform =
    Transform { name: "splats", hook: Hook::Inst(|opcode| opcode == Opcode::ShuffleVector, run) };

fn run(edit: &mut Edit<'_>, state: &mut State, shuffle: InstId) -> bool {
    let module = edit.module();
    let function = edit.function();
    let ty = edit.function().inst(shuffle).ty;
    let is_undefined = |inst, index| function.is_undefined(function.operand(inst, index));
    let Some(int) = state.machine.splat_source(module, module.types.scalar(ty)) else { return false };
    let insert = module.splat_insertion(function, Value::Inst(shuffle));
    let insert = insert.filter(|&insert| is_undefined(insert, 0) && is_undefined(shuffle, 1));
    let Some(scalar) = insert.map(|insert| function.operand(insert, 1)).filter(|it| !it.is_constant()) else {
        return false;
    };
    edit.step(|edit| {
        let types = &module.types;
        let [ints, lanes] = [int, types.intern(Type::Int(32))].map(|lane| types.shaped_like(ty, lane));
        let empty = edit.poison(ints);
        let first = edit.zero(types.intern(Type::Int(64)));
        let mask = edit.zero(lanes);
        let bits = edit.compute_before(shuffle, "", Opcode::BitCast, int, &[scalar]);
        let one =
            edit.compute_before(shuffle, ".splatinsert", Opcode::InsertElement, ints, &[empty, bits, first]);
        let all = edit.compute_before(shuffle, ".splat", Opcode::ShuffleVector, ints, &[one, empty, mask]);
        let result = edit.compute_before(shuffle, "", Opcode::BitCast, ty, &[all]);
        edit.replace_and_erase_dead(shuffle, result);
        if let (Value::Inst(cast), Value::Inst(source)) = (bits, scalar) {
            hoist(edit, cast, source);
        }
        why!(shuffle, scalar, int = type_name(edit, int); "Splat {scalar} as {int}",
            "MVE fills a vector from an integer register. With {shuffle} done in {int}, {scalar} moves there \
             once, and not at each use.")
    });
    true
}

/// Puts `cast` beside its operand, so that the integer is what crosses blocks.
fn hoist(edit: &mut Edit<'_>, cast: InstId, source: InstId) {
    let function = edit.function();
    let opcode = edit.function().opcode(source);
    let has_room = opcode != Opcode::Phi && !opcode.is_terminator() && !opcode.is_pad();
    if has_room && function.block_of(cast) != function.block_of(source) {
        let at = Position::after(function, source);
        edit.move_inst(cast, at);
    }
}
