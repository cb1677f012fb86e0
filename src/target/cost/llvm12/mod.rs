//! LLVM 12's costs of size and latency, for `spec-phis`, which later releases dropped.

mod generic;
mod x86_64;

use super::{Cost, CostKind, CostModel, Immediate};
use crate::ir::{Function, InstId, Module, Use};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Llvm12 {
    NoTarget,
    X86_64,
    /// Has x86-64's table for want of its own.
    Other,
}

impl Llvm12 {
    pub fn of(module: &Module) -> Self {
        match module.triple.split('-').next() {
            Some("" | "unknown") | None => Self::NoTarget,
            Some("x86_64" | "x86_64h" | "amd64") => Self::X86_64,
            Some(_) => Self::Other,
        }
    }

    /// Completes "Costs are ...".
    pub fn description(&self) -> &'static str {
        match self {
            Self::NoTarget => "LLVM's defaults, because the module has no target triple",
            Self::X86_64 => "x86-64's",
            Self::Other => "x86-64's: there is no table for this module's target",
        }
    }
}

impl CostModel for Llvm12 {
    /// The table has size and latency only, and gives that for every kind.
    fn instruction_cost(&self, module: &Module, function: &Function, inst: InstId, _: CostKind) -> Cost {
        Cost(match self {
            Self::NoTarget => generic::instruction(module, function, inst),
            Self::X86_64 | Self::Other => x86_64::instruction(module, function, inst),
        })
    }

    fn immediate_cost(&self, constant: Immediate) -> Cost {
        if *self == Self::NoTarget { Cost::BASIC } else { constant.in_register() }
    }

    fn operand_cost(&self, function: &Function, at: Use, constant: Immediate) -> Cost {
        if *self == Self::NoTarget {
            return Cost::FREE;
        }
        // A constant can be moved to the right of a commutative operation.
        let is_second = at.index == 1 || function.opcode(at.user).is_commutative();
        constant.as_operand(function, at.user, is_second)
    }
}
