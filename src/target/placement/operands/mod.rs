//! Operands that an instruction absorbs, if instruction selection finds them in its block.

mod aarch64;
mod arm;
mod patterns;
mod riscv;
mod x86;

use patterns::Code;

use crate::ir::{Function, InstId, Module, Use};
use crate::target::{Arch, Machine};

pub struct FreeOperands {
    /// Each is a use of an instruction. An operand's own operands come before it.
    pub uses: Vec<Use>,
    /// Completes "The target can".
    pub ability: &'static str,
}

impl Machine {
    pub fn free_operands(&self, module: &Module, function: &Function, inst: InstId) -> Option<FreeOperands> {
        let code = Code { module, function };
        let (uses, ability) = match self.arch {
            Arch::X86_64 | Arch::I386 => x86::free_operands(self, code, inst),
            Arch::AArch64 => aarch64::free_operands(self, code, inst),
            Arch::RiscV64 => riscv::free_operands(self, code, inst),
            Arch::Arm => arm::free_operands(self, code, inst),
            Arch::Unknown => None,
        }?;
        Some(FreeOperands { uses, ability })
    }
}

type Found = Option<(Vec<Use>, &'static str)>;

const SCALAR_OPERAND: &str = "take a scalar in place of a vector that repeats it";
const LANE_OPERAND: &str = "take one lane of a register in place of a vector that repeats it";
const WIDENING: &str = "extend both operands as part of the operation";
