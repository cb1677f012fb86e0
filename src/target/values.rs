//! What the transforms that change how a value is computed ask of a machine.

use super::{Arch, Machine};
use crate::ir::{Module, Type, TypeId};

impl Machine {
    /// Whether an addition, or else a subtraction, of this type should also give its carry.
    pub fn wants_carry(&self, module: &Module, ty: TypeId, is_addition: bool, is_result_used: bool) -> bool {
        let Some(bits @ (1 | 2 | 4 | 8 | 16 | 32 | 64 | 128 | 256 | 512)) = module.types.int_width(ty) else {
            return false;
        };
        match self.arch {
            Arch::X86_64 | Arch::I386 => true,
            Arch::AArch64 | Arch::Arm => is_addition,
            Arch::RiscV64 => is_addition && is_result_used && !matches!(bits, 8 | 16),
            Arch::Unknown => false,
        }
    }

    /// Whether a phi may move between integer and floating-point registers.
    pub fn retypes_phis(&self) -> bool {
        !matches!(self.arch, Arch::I386 | Arch::Unknown)
    }

    /// MVE fills a vector from an integer register only.
    pub fn splat_source(&self, module: &Module, lane: TypeId) -> Option<TypeId> {
        match module.types.get(lane) {
            Type::Float(kind) if self.has("mve") && matches!(kind.keyword, "float" | "half") => {
                Some(module.types.intern(Type::Int(kind.bits)))
            }
            _ => None,
        }
    }

    pub fn reverses_bits(&self, bits: u32) -> bool {
        self.is_legal_int(bits)
            && match self.arch {
                Arch::X86_64 | Arch::I386 => self.has("gfni") || self.has("xop"),
                Arch::AArch64 => true,
                Arch::Arm => self.has("v6t2"),
                Arch::RiscV64 => self.has("zbkb"),
                Arch::Unknown => false,
            }
    }

    /// Whether one instruction counts an integer's set bits.
    pub fn counts_ones(&self, bits: u32) -> bool {
        matches!(bits, 32 | 64)
            && match self.arch {
                Arch::X86_64 | Arch::I386 => self.has("popcnt") && self.is_legal_int(bits),
                Arch::AArch64 => self.has("cssc"),
                Arch::RiscV64 => self.has("zbb"),
                Arch::Arm | Arch::Unknown => false,
            }
    }
}
