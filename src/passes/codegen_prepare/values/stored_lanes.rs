//! Computes on a whole vector and extracts the lane last, where a store can take it straight from the vector.

use smol_str::format_smolstr;

use crate::edit::Edit;
use crate::ir::{Constant, Function, InstId, Opcode, Position, TypeId, Types, Use, Value};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "stored-lanes", hook: Hook::Inst(|opcode| opcode == Opcode::ExtractElement, run) };

fn run(edit: &mut Edit<'_>, state: &mut State, extract: InstId) -> bool {
    let module = edit.module();
    let function = edit.function();
    let vector = function.operand(extract, 0);
    let ty = function.type_of(vector);
    let Some(saving) = state.machine.lane_store_saving(module, ty) else { return false };
    let Some(lane) = function.int_value(function.operand(extract, 1)) else { return false };
    let Some(operations) = way_to_store(function, extract) else { return false };
    let surcharges =
        operations.iter().map(|&inst| state.machine.lanewise_surcharge(module, function.opcode(inst), ty));
    if surcharges.sum::<Option<u32>>().is_none_or(|cost| cost >= saving) {
        return false;
    }
    edit.step(|edit| {
        for &operation in &operations {
            move_past(edit, extract, operation, lane);
        }
        why!(extract, operations, vector, target = state.machine.arch.name(); "Extract {extract} last",
            "{target} can store one lane of a vector, and moving it to an integer register is slow. So \
             {operations} can work on all of {vector}, and {extract} comes just before the store.")
    });
    true
}

/// The operations with constants that lead from `extract` to a store in its block, and nowhere else.
fn way_to_store(function: &Function, extract: InstId) -> Option<Vec<InstId>> {
    let mut operations = Vec::new();
    let mut last = extract;
    loop {
        let user = function.only_user(Value::Inst(last))?;
        if function.block_of(user) != function.block_of(extract) {
            return None;
        }
        if function.opcode(user) == Opcode::Store {
            return (!operations.is_empty()).then_some(operations);
        }
        let is_plain = |value| {
            value == Value::Inst(last) || function.int_value(value).is_some() || function.is_undefined(value)
        };
        if !function.opcode(user).is_binary() || !function.operands(user).all(is_plain) {
            return None;
        }
        operations.push(user);
        last = user;
    }
}

fn move_past(edit: &mut Edit<'_>, extract: InstId, operation: InstId, lane: i128) {
    let vector = edit.function().operand(extract, 0);
    let ty = edit.function().type_of(vector);
    edit.replace_uses(operation, Value::Inst(extract));
    edit.redefine(operation, |operation| operation.ty = ty);
    for index in 0..2 {
        let operand = match edit.function().constant(edit.function().operand(operation, index)) {
            Some(constant) => edit.intern(in_lane(&edit.module().types, ty, lane, constant)),
            None => vector,
        };
        edit.set_operand(Use::new(operation, index), operand);
    }
    edit.move_inst(extract, Position::after(edit.function(), operation));
    edit.set_operand(Use::new(extract, 0), Value::Inst(operation));
}

/// A vector with `constant` in one lane. The others are never read.
fn in_lane(types: &Types, vector: TypeId, lane: i128, constant: &Constant) -> Constant {
    let Some((length, _)) = types.shape(vector).filter(|_| !constant.is_undefined()) else {
        return Constant { ty: vector, ..constant.clone() };
    };
    let text = |index| if i128::from(index) == lane { &constant.text } else { "poison" };
    let lanes: Vec<_> =
        (0..length).map(|index| format!("{} {}", types.text(constant.ty), text(index))).collect();
    Constant::compound(vector, format_smolstr!("<{}>", lanes.join(", ")))
}
