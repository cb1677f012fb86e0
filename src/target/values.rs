//! What the transforms that change how a value is computed ask of a machine.

use super::{Arch, Machine};
use crate::ir::{Module, Opcode, Type, TypeId};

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

    /// Whether two stores are cheaper than moving a float to an integer register to join the halves.
    pub fn stores_halves_apart(&self) -> bool {
        matches!(self.arch, Arch::X86_64 | Arch::I386 | Arch::RiscV64)
    }

    /// If one instruction can store a lane of this vector, what it would cost to extract the lane instead.
    pub fn lane_store_saving(&self, module: &Module, vector: TypeId) -> Option<u32> {
        let (lanes, false) = module.types.shape(vector)? else { return None };
        let bits =
            module.types.int_width(module.types.scalar(vector)).filter(|bits| matches!(bits, 8 | 16 | 32))?;
        let fills_register = matches!(lanes.saturating_mul(bits.into()), 64 | 128);
        (self.arch == Arch::Arm && self.has("neon") && fills_register).then_some(3)
    }

    /// What an operation costs more on all lanes of such a vector than on one. Nothing if it is split up.
    pub fn lanewise_surcharge(&self, module: &Module, opcode: Opcode, vector: TypeId) -> Option<u32> {
        use Opcode::*;
        match (opcode, module.types.text(vector)) {
            (Shl | LShr | AShr, _) | (Mul, "<8 x i16>" | "<4 x i32>") => Some(1),
            (Add | Sub | Mul | And | Or | Xor, _) => Some(0),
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
