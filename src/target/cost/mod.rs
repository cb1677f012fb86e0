//! What instructions and constants cost, in LLVM's estimate.
//!
//! A `Machine` answers as LLVM 22 does. `Llvm12` has the numbers that `spec-phis` was written for.

mod address;
mod defaults;
mod immediates;
mod llvm12;
mod llvm22;
#[cfg(test)]
mod tests;
mod units;

pub use immediates::Immediate;
pub use llvm12::Llvm12;
pub use llvm22::is_lowered_to_call;
pub use units::{Cost, CostKind};

use super::Machine;
use crate::ir::{Function, InstId, Module, Opcode, Use};

pub trait CostModel {
    fn instruction_cost(&self, module: &Module, function: &Function, inst: InstId, kind: CostKind) -> Cost;

    /// Of putting a constant into a register. It is the same for every kind.
    fn immediate_cost(&self, constant: Immediate) -> Cost;

    /// Of having a constant as this operand: nothing if the instruction can encode it.
    fn operand_cost(&self, function: &Function, at: Use, constant: Immediate) -> Cost;
}

impl Machine {
    /// Whether `inst` costs too much to run in vain: LLVM's `isExpensiveToSpeculativelyExecute`.
    pub fn is_expensive(&self, module: &Module, function: &Function, inst: InstId) -> bool {
        // x86's `divss` is one short instruction, but it holds up the divider.
        let is_slow = self.arch.is_x86() && function.opcode(inst) == Opcode::FDiv;
        is_slow || self.instruction_cost(module, function, inst, CostKind::SizeAndLatency) >= Cost::EXPENSIVE
    }
}
