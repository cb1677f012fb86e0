//! What LLVM assumes when a module names no target.

use crate::ir::{Function, InstId, Module, Opcode, is_overload};
use crate::target::cost::defaults::{is_free_address, is_free_cast};

pub fn instruction(module: &Module, function: &Function, inst: InstId) -> u64 {
    use Opcode::*;
    match function.opcode(inst) {
        ExtractValue | Freeze => 0,
        UDiv | SDiv | URem | SRem | FDiv | FRem => 4,
        Call => call(function, inst),
        GetElementPtr => (!is_free_address(module, function, inst)).into(),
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
