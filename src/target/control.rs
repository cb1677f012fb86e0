//! What the control-flow transforms ask of a machine.

use super::{Arch, Fit, Machine};
use crate::ir::{Call, Instruction, wrap_signed};

/// The calling conventions in which x86 can make a tail call, besides C's.
const X86_TAIL_CONVENTIONS: &str = "ccc fastcc ghccc tailcc swiftcc swifttailcc preserve_nonecc win64cc \
    x86_64_sysvcc x86_thiscallcc x86_stdcallcc x86_vectorcallcc x86_fastcallcc x86_regcallcc";

impl Machine {
    /// Whether `cttz` or `ctlz` deals with zero at little or no cost.
    pub fn counts_zeros_cheaply(&self, is_trailing: bool, bits: u32) -> bool {
        match self.arch {
            // A narrow `cttz` gets a set bit just above its operand.
            Arch::I386 if is_trailing => self.has("cmov") || self.has("bmi") || bits < 32,
            Arch::I386 => self.has("cmov") || self.has("lzcnt"),
            Arch::RiscV64 => self.has("zbb") || !is_trailing && self.has("xtheadbb"),
            Arch::Arm => self.has("v6t2"),
            Arch::X86_64 | Arch::AArch64 | Arch::Unknown => true,
        }
    }

    /// A processor that runs ahead of a predicted branch must still wait for the condition of a select.
    pub fn prefers_predictable_branches(&self) -> bool {
        self.has("predictable-select-expensive")
    }

    /// What a wrong guess costs, in simple instructions. LLVM has a figure only for x86.
    pub fn misprediction_penalty(&self) -> u64 {
        if self.arch.is_x86() { 14 } else { 0 }
    }

    /// Whether one condition can choose between two whole vectors.
    pub fn selects_whole_vectors(&self) -> bool {
        self.arch != Arch::Arm
    }

    pub fn prefers_branching_on_zero(&self) -> bool {
        matches!(self.arch, Arch::RiscV64 | Arch::Arm)
    }

    pub fn may_tail_call(&self, call: &Instruction) -> bool {
        let is_marked =
            matches!(call.call(), Some(Call { tail, .. }) if tail == "tail" || tail == "musttail");
        is_marked
            && match self.arch {
                Arch::X86_64 | Arch::I386 => call.calling_convention().is_none_or(|convention| {
                    X86_TAIL_CONVENTIONS.split_whitespace().any(|known| known == convention)
                }),
                Arch::AArch64 | Arch::RiscV64 => true,
                Arch::Arm => !self.has("thumb-mode") || self.has("v8m"),
                Arch::Unknown => false,
            }
    }

    /// The width in which a switch on `bits` bits compares.
    pub fn switch_width(&self, bits: u32) -> u32 {
        match (self.arch, self.fit(bits)) {
            (Arch::X86_64 | Arch::I386, _) if bits < 32 => 32,
            (Arch::Unknown, _) => bits,
            (_, Fit::Promoted(register)) if self.is_legal_int(register) => register,
            _ => bits,
        }
    }

    pub fn prefers_sign_extension(&self, from: u32, to: u32) -> bool {
        self.arch == Arch::RiscV64 && (from, to) == (32, 64)
    }

    /// Writing the lower half of a register clears the upper.
    pub fn clears_upper_half(&self, from: u32, to: u32) -> bool {
        matches!(self.arch, Arch::X86_64 | Arch::AArch64) && (from, to) == (32, 64)
    }

    /// One instruction puts it in a register.
    pub fn is_cheap_constant(&self, value: i128) -> bool {
        let bits = match self.arch {
            Arch::X86_64 | Arch::I386 => 32,
            Arch::AArch64 | Arch::Arm => 17,
            Arch::RiscV64 => 12,
            Arch::Unknown => return false,
        };
        wrap_signed(value, bits) == value
    }

    /// The width of a division that is so much faster than one of `bits` bits that a test pays.
    pub fn fast_division(&self, bits: u32) -> Option<u32> {
        match bits {
            64 if self.arch == Arch::X86_64 && self.has("idivq-to-divl") => Some(32),
            32 if self.has("idivl-to-divb") => Some(8),
            _ => None,
        }
    }
}

impl Instruction {
    fn calling_convention(&self) -> Option<&str> {
        self.call()?
            .result_attributes
            .split_whitespace()
            .find(|word| word.ends_with("cc") || word.starts_with("cc"))
    }
}
