//! Calls of functions.

use super::{Cost, Estimator};
use crate::ir::{InstId, Module, Name, Type};

/// LLVM expects these to become an instruction, also with `f` or `l` at the end.
const MATHS: &str =
    "copysign fabs fmin fmax sin cos tan asin acos atan atan2 sinh cosh tanh sqrt pow exp2 exp10";
/// And these, just as they are spelled.
const OTHERS: &str = "floor floorf ceil round ffs ffsl abs labs llabs";

impl Estimator<'_> {
    /// One for the call, and one for each argument.
    pub(super) fn call(&self, inst: InstId) -> Cost {
        let module = self.module;
        let function = self.function;
        let arguments = function.inst(inst).call().map_or(0, |call| call.argument_attributes.len());
        let Some(name) = function.callee(inst).filter(|_| module.call_matches_callee(function, inst)) else {
            return Cost(arguments as u64 + 1);
        };
        if !is_lowered_to_call(module, name) {
            return Cost::BASIC;
        }
        // Variable arguments are not counted.
        match module.global(name).map(|callee| module.types.get(callee.value_type)) {
            Some(Type::Function { params, .. }) => Cost(params.len() as u64 + 1),
            _ => Cost(arguments as u64 + 1),
        }
    }
}

/// Whether a call of this function stays a call in machine code.
pub fn is_lowered_to_call(module: &Module, callee: &Name) -> bool {
    !callee.text().starts_with("llvm.") && (module.is_local(callee) || !is_inlined(callee.text()))
}

fn is_inlined(name: &str) -> bool {
    let is_variant = |base| matches!(name.strip_prefix(base), Some("" | "f" | "l"));
    MATHS.split(' ').any(is_variant) || OTHERS.split(' ').any(|other| other == name)
}
