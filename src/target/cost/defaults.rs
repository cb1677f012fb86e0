//! What LLVM 12 and 22 both assume before they ask the target.

use super::address::Address;
use crate::ir::{Function, InstId, Module, Opcode};

/// Whether the data layout alone shows that a cast changes no bit.
pub fn is_free_cast(module: &Module, function: &Function, cast: InstId) -> bool {
    let types = &module.types;
    let layout = &module.data_layout;
    let from = function.type_of(function.operand(cast, 0));
    let to = function.inst(cast).ty;
    let bits = |ty| layout.scalar_bits(types, types.scalar(ty)).unwrap_or(0);
    match function.opcode(cast) {
        Opcode::BitCast => from == to || (types.is_pointer(from) && types.is_pointer(to)),
        Opcode::IntToPtr => layout.is_native_int(bits(from)) && bits(from) <= bits(to),
        Opcode::PtrToInt => layout.is_native_int(bits(to)) && bits(to) >= bits(from),
        Opcode::PtrToAddr => layout.is_native_int(bits(to)),
        Opcode::Trunc => {
            layout.is_native_int(bits(to).saturating_mul(types.shape(to).map_or(1, |(lanes, _)| lanes)))
        }
        _ => false,
    }
}

/// Any machine is taken to reach one register, or the sum of two.
pub fn is_free_address(module: &Module, function: &Function, gep: InstId) -> bool {
    let address = Address::of(module, function, gep);
    matches!(address, Some(Address { global: None, scale: 0 | 1, offset: 0, .. }))
}
