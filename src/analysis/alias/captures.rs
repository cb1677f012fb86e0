//! Whether a pointer to a local object gets anywhere from which other code could use it.

use rustc_hash::FxHashSet;

use crate::analysis::effects::{Effects, forwarded_argument};
use crate::ir::{Flag, Function, Module, Opcode, Slot, Types, Use, Value};

/// With more uses than this, LLVM takes a pointer to have escaped.
const MAX_USES: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Escape {
    None,
    /// Other code may read through it.
    ForReading,
    Fully,
}

/// Anywhere in the function. Returning the pointer does not count, and neither does comparing it.
pub fn escape(module: &Module, function: &Function, object: Value) -> Escape {
    let mut worst = Escape::None;
    let mut followed = FxHashSet::from_iter([object]);
    let mut pending = vec![object];
    let mut count = 0;
    while let Some(pointer) = pending.pop() {
        for at in function.uses(pointer) {
            let (escape, is_passed_on) = by_use(module, function, at);
            count += 1;
            worst = worst.max(escape);
            if worst == Escape::Fully || count > MAX_USES {
                return Escape::Fully;
            }
            if is_passed_on && followed.insert(Value::Inst(at.user)) {
                pending.push(Value::Inst(at.user));
            }
        }
    }
    worst
}

/// How far the use lets the pointer escape, and whether its result is based on the pointer.
fn by_use(module: &Module, function: &Function, at: Use) -> (Escape, bool) {
    use Opcode::*;
    let user = function.inst(at.user);
    match (user.opcode, at.index) {
        (Load | AtomicRmw | CmpXchg, 0) | (Store, 1) if !user.has_flag(Flag::VOLATILE) => {
            (Escape::None, false)
        }
        (ICmp | Ret | VaArg | PtrToAddr, _) => (Escape::None, false),
        (GetElementPtr | BitCast | AddrSpaceCast | Phi | Select, _) if module.types.is_pointer(user.ty) => {
            (Escape::None, true)
        }
        (Call | Invoke, _) => by_call(module, function, at),
        _ => (Escape::Fully, false),
    }
}

fn by_call(module: &Module, function: &Function, at: Use) -> (Escape, bool) {
    let (call, index) = (at.user, at.index as usize);
    let slot = Slot::Argument(index);
    let is_silent =
        function.inst(call).ty == Types::VOID && !Effects::of(module, function, call).has_side_effects();
    let is_callee = index + 1 == function.operands(call).len();
    let is_marker = ["lifetime", "assume"].iter().any(|name| function.calls_intrinsic(call, name));
    if is_silent
        || is_callee
        || is_marker
        || ["nocapture", "byval"].iter().any(|key| module.call_has(function, call, slot, key))
    {
        return (Escape::None, false);
    }
    if function.intrinsic(call).is_some() && forwarded_argument(module, function, call) == Some(index) {
        return (Escape::None, true);
    }
    let declared = function.callee(call).and_then(|callee| module.signature_attributes(callee, slot));
    let sets = module.site_attributes(function, call, slot).into_iter().chain(declared);
    // A pointer that comes back as the result is no longer told from any other that a call returns.
    let escapes = sets.filter_map(|set| set.get("captures")).map(|parts| {
        let mut words = parts.split([',', ' ', ':']);
        if words.clone().any(|word| word == "provenance") {
            Escape::Fully
        } else if words.any(|word| word == "read_provenance") {
            Escape::ForReading
        } else {
            Escape::None
        }
    });
    (escapes.min().unwrap_or(Escape::Fully), false)
}
