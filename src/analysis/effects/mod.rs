//! What an instruction may do besides giving its value.

mod dead;
mod forwarding;
mod speculation;
#[cfg(test)]
mod tests;
mod valid_memory;

pub use dead::{is_removable, is_trivially_dead};
pub use forwarding::forwarded_argument;
pub use speculation::{division_may_trap, is_speculatable, is_speculatable_at};
pub use valid_memory::Access;

use crate::ir::{Detail, Flag, Function, InstId, Module, Opcode, Traits};

/// Each is true unless it is known not to happen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    pub reads: bool,
    pub writes: bool,
    /// Unwinds out of the function.
    pub throws: bool,
    /// Never comes to an end, or ends the program.
    pub diverges: bool,
}

/// Operand bundles that say nothing about memory, and those that only let it be read.
const INERT_BUNDLES: [&str; 3] = ["ptrauth", "kcfi", "convergencectrl"];
const READING_BUNDLES: [&str; 2] = ["deopt", "funclet"];

impl Effects {
    pub fn of(module: &Module, function: &Function, id: InstId) -> Self {
        use Opcode::*;
        let inst = function.inst(id);
        let none = Self::default();
        match inst.opcode {
            Load => Self { reads: true, writes: !inst.is_unordered(), ..none },
            Store => Self {
                reads: !inst.is_unordered(),
                writes: true,
                diverges: inst.has_flag(Flag::VOLATILE),
                ..none
            },
            Fence | CmpXchg | AtomicRmw | VaArg | CatchPad | CatchRet => {
                Self { reads: true, writes: true, ..none }
            }
            Call | Invoke | CallBr => Self::of_call(module, function, id),
            Resume => Self { throws: true, ..none },
            CleanupRet => Self { throws: function.successor_slots(id).is_empty(), ..none },
            _ => Self {
                throws: matches!(inst.detail, Detail::CatchSwitch { unwinds_to_caller: true }),
                ..none
            },
        }
    }

    pub fn touches_memory(self) -> bool {
        self.reads || self.writes
    }

    pub fn has_side_effects(self) -> bool {
        self.writes || self.throws || self.diverges
    }

    /// Whether control always goes on to the next instruction.
    pub fn always_continues(self) -> bool {
        !self.throws && !self.diverges
    }

    fn of_call(module: &Module, function: &Function, id: InstId) -> Self {
        let call = function.inst(id).call().expect("a call");
        let mut promised = module.callee_traits(function, id);
        // A bundle overrules the callee's promises, though not those of the call site.
        for tag in call.bundles.iter().map(|(tag, _)| tag.trim_matches('"')) {
            if !INERT_BUNDLES.contains(&tag) && !function.calls_intrinsic(id, "assume") {
                promised -= if READING_BUNDLES.contains(&tag) { Traits::NO_READ } else { Traits::NO_MEMORY };
            }
        }
        if function.calls_intrinsic(id, "memset") && function.int_value(function.operand(id, 3)) == Some(-1) {
            // It is volatile.
            promised -= Traits::NO_MEMORY;
        }
        let traits = promised | module.traits(&call.attributes);
        Self {
            reads: !traits.contains(Traits::NO_READ),
            writes: !traits.contains(Traits::NO_WRITE),
            throws: match function.opcode(id) {
                Opcode::Call => !traits.contains(Traits::NO_UNWIND),
                Opcode::Invoke => passes_landing_pad(function, id),
                _ => false,
            },
            diverges: !traits.contains(Traits::WILL_RETURN),
        }
    }
}

/// Whether an exception can go by the `invoke`'s landing pad without entering it.
fn passes_landing_pad(function: &Function, invoke: InstId) -> bool {
    let target = function.operand(invoke, function.successor_slots(invoke).end - 1).as_block();
    let Some(pad) = target.and_then(|block| function.pad(block)) else { return false };
    let catches_all = |clause| {
        let constant = function.constant(clause);
        constant.is_some_and(|constant| constant.is_zero() || constant.text == "[]")
    };
    function.opcode(pad) == Opcode::LandingPad
        && !function.inst(pad).has_flag(Flag::CLEANUP)
        && !function.operands(pad).any(catches_all)
}
