//! Whether an instruction may run where the program would not have run it.

use super::Access;
use crate::ir::{Function, InstId, Module, Opcode, Traits, wrap_signed};

/// They would report a load that the program never asked for.
const SANITIZERS: [&str; 3] = ["sanitize_address", "sanitize_hwaddress", "sanitize_thread"];

pub fn is_speculatable(module: &Module, function: &Function, inst: InstId) -> bool {
    is_speculatable_at(module, function, inst, None)
}

/// Knowing the place `at` which it would run, more loads are safe.
pub fn is_speculatable_at(module: &Module, function: &Function, inst: InstId, at: Option<InstId>) -> bool {
    use Opcode::*;
    match function.opcode(inst) {
        Call => module.callee_traits(function, inst).contains(Traits::SPECULATABLE),
        Load => {
            let load = function.inst(inst);
            let alignment = module.access_alignment(function, inst);
            load.is_unordered()
                && Access::of(module, function, load.ty, alignment, at)
                    .is_some_and(|access| access.is_valid(function.operand(inst, 0)))
                && !SANITIZERS.iter().any(|key| module.has_attribute(&function.attributes, key))
        }
        Store | Fence | CmpXchg | AtomicRmw | VaArg | Alloca | Phi => false,
        opcode if opcode.is_division() => !division_may_trap(module, function, inst),
        opcode => !opcode.is_terminator() && !opcode.is_pad(),
    }
}

pub fn division_may_trap(module: &Module, function: &Function, division: InstId) -> bool {
    let [dividend, divisor] = [0, 1].map(|index| function.splat_value(function.operand(division, index)));
    let bits =
        module.types.int_width(module.types.scalar(function.inst(division).ty)).unwrap_or(128).min(128);
    match divisor {
        None | Some(0) => true,
        // The most negative number has no opposite.
        Some(-1) if matches!(function.opcode(division), Opcode::SDiv | Opcode::SRem) => {
            dividend.is_none_or(|dividend| dividend == wrap_signed(1 << (bits - 1), bits))
        }
        Some(_) => false,
    }
}
