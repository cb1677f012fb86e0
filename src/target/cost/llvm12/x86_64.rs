//! x86-64 with SSE2 and no later extension.

use super::generic;
use crate::ir::{Function, InstId, Module, Opcode, TypeId, Value, is_overload};
use crate::target::cost::address::Address;
use crate::target::cost::defaults;

/// Costs for operands of 8, 16, 32 and 64 bits. Any other intrinsic is taken for a library call.
const INTRINSICS: [(&str, [u64; 4]); 10] = [
    ("objectsize strip.invariant.group", [0; 4]),
    ("bswap ptrmask canonicalize", [1; 4]),
    ("sadd.with.overflow uadd.with.overflow ssub.with.overflow usub.with.overflow", [1; 4]),
    (
        "smul.with.overflow umul.with.overflow smax smin umax umin uadd.sat usub.sat fabs fmuladd copysign",
        [2; 4],
    ),
    ("abs", [3, 2, 2, 2]),
    ("cttz", [3; 4]),
    ("ctlz sadd.sat ssub.sat maxnum minnum", [4; 4]),
    ("ctpop", [7, 9, 8, 10]),
    ("bitreverse", [11, 14, 14, 14]),
    ("sqrt", [28, 28, 28, 32]),
];
const LIBRARY_CALL: u64 = 10;

pub fn instruction(module: &Module, function: &Function, inst: InstId) -> u64 {
    match (function.opcode(inst), function.intrinsic(inst)) {
        (Opcode::GetElementPtr, _) => {
            let address = Address::of(module, function, inst);
            (!address.is_some_and(|address| is_addressing_mode(module, address))).into()
        }
        (opcode, _) if opcode.is_cast() => (!is_free_cast(module, function, inst)).into(),
        (_, Some(name)) if is_overload(name, "fshl") || is_overload(name, "fshr") => {
            funnel_shift(function, inst)
        }
        (_, Some(name)) => {
            let bits =
                module.data_layout.scalar_bits(&module.types, function.type_of(function.operand(inst, 0)));
            let column = [8, 16, 32].iter().filter(|&&limit| bits > Some(limit)).count();
            let row =
                INTRINSICS.iter().find(|(names, _)| names.split(' ').any(|base| is_overload(name, base)));
            row.map_or(LIBRARY_CALL, |(_, costs)| costs[column])
        }
        _ => generic::instruction(module, function, inst),
    }
}

fn is_free_cast(module: &Module, function: &Function, cast: InstId) -> bool {
    let types = &module.types;
    let source = function.operand(cast, 0);
    let from = function.type_of(source);
    let to = function.inst(cast).ty;
    let register = |ty: TypeId| types.int_width(ty).map(|bits| bits.next_power_of_two().clamp(8, 64));
    let is_native = |ty: TypeId| types.int_width(ty).is_some() && types.int_width(ty) == register(ty);
    let extends_a_load =
        function.defined_by(source, Opcode::Load).is_some() && is_native(from) && is_native(to);
    defaults::is_free_cast(module, function, cast)
        || match function.opcode(cast) {
            Opcode::Trunc => {
                register(from) > register(to)
                    || (register(from).is_some() && types.int_width(from) <= Some(64))
            }
            // Writing a 32-bit register clears the upper half.
            Opcode::ZExt => extends_a_load || (register(from), register(to)) == (Some(32), Some(64)),
            Opcode::SExt => extends_a_load,
            Opcode::BitCast => types.shape(from).is_some() && types.shape(to).is_some(),
            opcode => opcode == Opcode::AddrSpaceCast,
        }
}

/// What a load or a store computes for free.
fn is_addressing_mode(module: &Module, address: Address) -> bool {
    let Address { global, scale, offset, .. } = address;
    i32::try_from(offset).is_ok()
        && match global.and_then(|name| module.global(&name)) {
            // With a symbol for its base, the base register is free to hold the index again.
            Some(global) => global.is_dso_local && offset < 1 << 24 && matches!(scale, 0..=5 | 8 | 9),
            None => matches!(scale, 0 | 1 | 2 | 4 | 8),
        }
}

/// A rotation is one instruction. Any other funnel shift is built from shifts and a select.
fn funnel_shift(function: &Function, call: InstId) -> u64 {
    let [high, low, amount] = [0, 1, 2].map(|index| function.operands(call).nth(index));
    if high == low { 1 } else { 6 + if amount.is_some_and(Value::is_constant) { 0 } else { 4 } }
}
