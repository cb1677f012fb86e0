//! Fills a vector of floats from an integer, where the machine's splat reads only integer registers.

use crate::ir::{InstId, Opcode, Position, Type, Value};
use crate::passes::codegen_prepare::{Cx, Hook, Rewrite, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "splats", hook: Hook::Inst(|opcode| opcode == Opcode::ShuffleVector, run) };

fn run(cx: &mut Cx<'_, '_>, shuffle: InstId) -> bool {
    let (module, function, ty) = (cx.module(), cx.function(), cx.function().inst(shuffle).ty);
    let is_undefined =
        |inst, index| function.constant(function.operand(inst, index)).is_some_and(|it| it.is_undefined());
    let Some(int) = cx.machine.splat_source(module, module.types.scalar(ty)) else { return false };
    let insert = module.splat_insertion(function, Value::Inst(shuffle));
    let insert = insert.filter(|&insert| is_undefined(insert, 0) && is_undefined(shuffle, 1));
    let Some(scalar) = insert.map(|insert| function.operand(insert, 1)).filter(|it| !it.is_constant()) else {
        return false;
    };
    cx.rewrite(|edit| {
        let types = &module.types;
        let [ints, lanes] = [int, types.intern(Type::Int(32))].map(|lane| types.shaped_like(ty, lane));
        let (empty, first, mask) =
            (edit.poison(ints), edit.zero(types.intern(Type::Int(64))), edit.zero(lanes));
        let bits = edit.emit(shuffle, "", Opcode::BitCast, int, &[scalar]);
        let one = edit.emit(shuffle, ".splatinsert", Opcode::InsertElement, ints, &[empty, bits, first]);
        let all = edit.emit(shuffle, ".splat", Opcode::ShuffleVector, ints, &[one, empty, mask]);
        let result = edit.emit(shuffle, "", Opcode::BitCast, ty, &[all]);
        edit.supersede(shuffle, result);
        bits.as_inst().zip(scalar.as_inst()).into_iter().for_each(|(cast, source)| hoist(edit, cast, source));
        why!(shuffle, scalar, int = edit.type_name(int); "Splat {scalar} as {int}",
            "MVE fills a vector from an integer register. With {shuffle} done in {int}, {scalar} moves there \
             once, and not at each use.")
    });
    true
}

/// Puts `cast` beside its operand, so that the integer is what crosses blocks.
fn hoist(edit: &mut Rewrite<'_, '_>, cast: InstId, source: InstId) {
    let (function, opcode) = (edit.function(), edit.function().opcode(source));
    let has_room = opcode != Opcode::Phi && !opcode.is_terminator() && !opcode.is_pad();
    if has_room && function.block_of(cast) != function.block_of(source) {
        let at = Position::after(function, source);
        edit.move_inst(cast, at);
    }
}
