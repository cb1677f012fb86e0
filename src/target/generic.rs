//! What LLVM assumes when a module names no target.

use super::Target;
use super::address::Address;
use crate::ir::{Function, InstId, Module, Opcode, is_overload};

pub const TARGET: Target = Target {
    description: "LLVM's defaults, because the module has no target triple",
    materialise: |_| 1,
    fold: |_, _, _| 0,
    instruction,
};

pub fn instruction(module: &Module, function: &Function, inst: InstId) -> u64 {
    use Opcode::*;
    match function.opcode(inst) {
        ExtractValue | Freeze => 0,
        UDiv | SDiv | URem | SRem | FDiv | FRem => 4,
        Call => call(function, inst),
        GetElementPtr => {
            let address = Address::of(module, function, inst);
            (!matches!(address, Some(Address { global: None, scale: 0 | 1, offset: 0 }))).into()
        }
        opcode if opcode.is_cast() => (!is_free_cast(module, function, inst)).into(),
        _ => 1,
    }
}

fn call(function: &Function, inst: InstId) -> u64 {
    match function.intrinsic(inst) {
        Some(name) => {
            (!is_overload(name, "objectsize") && !is_overload(name, "strip.invariant.group")).into()
        }
        // One for the call, and one for each argument.
        None => function.operands(inst).len() as u64,
    }
}

pub fn is_free_cast(module: &Module, function: &Function, cast: InstId) -> bool {
    let (types, layout) = (&module.types, &module.data_layout);
    let (from, to) = (function.type_of(function.operand(cast, 0)), function.inst(cast).ty);
    let bits = |ty| layout.scalar_bits(types, types.scalar(ty)).unwrap_or(0);
    match function.opcode(cast) {
        Opcode::BitCast => from == to || (types.is_pointer(from) && types.is_pointer(to)),
        Opcode::IntToPtr => layout.is_native_int(bits(from)) && bits(from) <= bits(to),
        Opcode::PtrToInt => layout.is_native_int(bits(to)) && bits(to) >= bits(from),
        Opcode::Trunc => {
            layout.is_native_int(bits(to).saturating_mul(types.shape(to).map_or(1, |(lanes, _)| lanes)))
        }
        _ => false,
    }
}
