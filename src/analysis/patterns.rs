//! Operations that IR can spell in more than one way.

use super::value::fold::checked_operation;
use crate::ir::{Detail, Flag, Function, InstId, Opcode, Types, Value};

/// The `x` of `xor x, -1`.
pub fn negated(function: &Function, value: Value) -> Option<Value> {
    let xor = function.defined_by(value, Opcode::Xor)?;
    let ones = function.operands(xor).position(|operand| function.splat_value(operand) == Some(-1))?;
    Some(function.operand(xor, 1 - ones))
}

/// An `and` (true) or an `or` (false) of two conditions, which may be written as a `select`.
pub fn logical(types: &Types, function: &Function, value: Value) -> Option<(bool, [Value; 2])> {
    let inst = value.as_inst().filter(|_| types.scalar(function.type_of(value)) == Types::BOOL)?;
    let operand = |index| function.operand(inst, index);
    match function.opcode(inst) {
        Opcode::And => Some((true, [operand(0), operand(1)])),
        Opcode::Or => Some((false, [operand(0), operand(1)])),
        Opcode::Select if function.type_of(operand(0)) == function.type_of(value) => {
            match [1, 2].map(|index| function.splat_value(operand(index))) {
                [Some(-1), _] => Some((false, [operand(0), operand(2)])),
                [_, Some(0)] => Some((true, [operand(0), operand(1)])),
                _ => None,
            }
        }
        _ => None,
    }
}

/// The `x` and the `k` of `add x, k` or `or disjoint x, k`.
pub fn plus_constant(function: &Function, value: Value) -> Option<(Value, i128)> {
    let sum = value.as_inst().filter(|&inst| match function.opcode(inst) {
        Opcode::Or => function.inst(inst).has_flag(Flag::DISJOINT),
        opcode => opcode == Opcode::Add,
    })?;
    Some((function.operand(sum, 0), function.splat_value(function.operand(sum, 1))?))
}

/// A call of `llvm.sadd.with.overflow` or one of its kin.
#[derive(Clone, Copy)]
pub struct Overflowing {
    pub call: InstId,
    pub opcode: Opcode,
    pub is_signed: bool,
}

/// The call whose result (field 0) or overflow bit (field 1) `value` is.
pub fn overflowing(function: &Function, value: Value, field: u32) -> Option<Overflowing> {
    let extract = function.defined_by(value, Opcode::ExtractValue)?;
    let is_field = matches!(&function.inst(extract).detail, Detail::Indices(indices) if *indices == [field]);
    let call = function.operand(extract, 0).as_inst().filter(|_| is_field)?;
    let (opcode, is_signed) = checked_operation(function.intrinsic(call)?)?;
    let operand_types: Vec<_> = function.operands(call).map(|operand| function.type_of(operand)).collect();
    let is_well_formed = matches!(operand_types[..], [left, right, _] if left == right)
        && (field == 1 || operand_types[0] == function.type_of(value));
    is_well_formed.then_some(Overflowing { call, opcode, is_signed })
}
