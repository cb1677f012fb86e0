//! LLVM 22's costs.
//!
//! An operation's type is first *legalised* into so many registers. The cost for one register comes from the
//! target's table. What has no entry is judged by how instruction selection would treat it: as one
//! instruction, as a short sequence, or lane by lane.

mod arithmetic;
mod calls;
mod casts;
mod compares;
mod expansions;
mod instructions;
mod intrinsics;
mod lanes;
mod legalise;
mod masked;
mod masks;
mod memory;
mod operands;
mod planned;
mod reductions;
mod shuffles;
mod table;
mod value_type;
mod x86_shuffles;

pub use self::calls::is_lowered_to_call;
use super::{Cost, CostKind, CostModel, Immediate};
use crate::ir::{Function, InstId, Module, Opcode, Use};
use crate::target::Machine;

/// Answers for one kind of cost. Each file of this folder adds a family of operations.
#[derive(Clone, Copy)]
struct Estimator<'a> {
    machine: &'a Machine,
    module: &'a Module,
    function: &'a Function,
    kind: CostKind,
}

impl Estimator<'_> {
    fn is_x86(&self) -> bool {
        self.machine.arch.is_x86()
    }

    fn has(&self, feature: &str) -> bool {
        self.machine.has(feature)
    }

    /// Without a triple, LLVM knows no registers, and nearly everything costs one.
    fn has_target(&self) -> bool {
        self.machine.is_known()
    }
}

impl CostModel for Machine {
    fn instruction_cost(&self, module: &Module, function: &Function, inst: InstId, kind: CostKind) -> Cost {
        Estimator { machine: self, module, function, kind }.instruction(inst)
    }

    fn immediate_cost(&self, constant: Immediate) -> Cost {
        if self.arch.is_x86() { constant.in_register() } else { Cost::BASIC }
    }

    fn operand_cost(&self, function: &Function, at: Use, constant: Immediate) -> Cost {
        match function.opcode(at.user) {
            _ if !self.arch.is_x86() => Cost::FREE,
            Opcode::Store => constant.encoded(),
            Opcode::Phi | Opcode::Ret => constant.in_register(),
            _ => constant.as_operand(function, at.user, at.index == 1),
        }
    }
}
