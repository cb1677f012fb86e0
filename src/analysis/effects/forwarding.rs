//! Calls that hand back a pointer that they were given.

use crate::ir::{Function, InstId, Module, Slot};

/// Each returns its first argument, or an offset of it.
const FORWARDING_INTRINSICS: [&str; 4] =
    ["launder.invariant.group", "strip.invariant.group", "ptrmask", "threadlocal.address"];

/// Which argument of a call its result is based on.
pub fn forwarded_argument(module: &Module, function: &Function, call: InstId) -> Option<usize> {
    let count = function.inst(call).call()?.argument_attributes.len();
    (0..count).find(|&index| {
        module.call_has(function, call, Slot::Argument(index), "returned")
            || FORWARDING_INTRINSICS.iter().any(|name| function.calls_intrinsic(call, name))
    })
}
