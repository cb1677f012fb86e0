//! Which types fit a machine's registers, and what becomes of the integers that don't.

use super::{Arch, Machine};
use crate::ir::{Module, Type, TypeId};

/// What instruction selection does with an integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    Legal,
    /// Widened to this many bits. Past the widest register, that is the next power of two.
    Promoted(u32),
    /// Cut in halves.
    Expanded,
}

impl Machine {
    /// The widths of the integer registers, rising.
    pub fn int_registers(&self) -> &'static [u32] {
        match self.arch {
            Arch::X86_64 => &[8, 16, 32, 64],
            Arch::I386 => &[8, 16, 32],
            Arch::AArch64 | Arch::Unknown => &[32, 64],
            Arch::RiscV64 => &[64],
            Arch::Arm => &[32],
        }
    }

    pub fn is_legal_int(&self, bits: u32) -> bool {
        self.int_registers().contains(&bits)
    }

    pub fn fit(&self, bits: u32) -> Fit {
        match self.int_registers().iter().find(|&&register| register >= bits) {
            Some(&register) if register == bits => Fit::Legal,
            Some(&register) => Fit::Promoted(register),
            None if bits.is_power_of_two() => Fit::Expanded,
            None => Fit::Promoted(bits.next_power_of_two()),
        }
    }

    /// Whether one register holds exactly this type. A pointer counts as an integer.
    pub fn is_legal(&self, module: &Module, ty: TypeId) -> bool {
        let types = &module.types;
        let scalar = module.types.scalar(ty);
        let Some(bits) = module.data_layout.scalar_bits(types, scalar) else { return false };
        let float = if let Type::Float(kind) = types.get(scalar) { Some(kind.keyword) } else { None };
        match (types.shape(ty), float) {
            (None, None) => self.is_legal_int(bits as u32),
            (None, Some(keyword)) => self.is_legal_float(keyword),
            (Some((lanes, scalable)), _) => self.is_legal_vector(lanes, bits, scalable, float),
        }
    }

    pub(super) fn is_legal_float(&self, keyword: &str) -> bool {
        let needs = match (self.arch, keyword) {
            (Arch::X86_64 | Arch::I386, "float" | "double" | "x86_fp80") => return !self.has("soft-float"),
            (Arch::X86_64 | Arch::I386, "half") => "sse2",
            (Arch::X86_64, "fp128") => "sse",
            (Arch::AArch64, "half" | "bfloat" | "float" | "double" | "fp128") => "fp-armv8",
            (Arch::RiscV64, "half") => "zfhmin",
            (Arch::RiscV64, "float") => "f",
            (Arch::RiscV64, "double") => "d",
            (Arch::Arm, "half") => "fullfp16",
            (Arch::Arm, "float" | "double") => "fpregs",
            _ => return false,
        };
        self.has(needs) && !self.has("soft-float")
    }

    /// `float` is the keyword of the lanes' type, unless they are integers.
    pub(super) fn is_legal_vector(&self, lanes: u64, bits: u64, scalable: bool, float: Option<&str>) -> bool {
        let is_mask = bits == 1;
        let is_lane = match float {
            Some(keyword) => matches!(keyword, "half" | "float" | "double"),
            None => matches!(bits, 1 | 8 | 16 | 32 | 64),
        };
        if !is_lane || !lanes.is_power_of_two() || self.has("soft-float") {
            return false;
        }
        let needs = match (self.arch, scalable, lanes.saturating_mul(bits)) {
            (Arch::X86_64 | Arch::I386, false, size) => match size {
                1..=16 if is_mask => "avx512f",
                32 | 64 if is_mask => "avx512bw",
                _ if is_mask => return false,
                128 if float == Some("float") => "sse",
                128 => "sse2",
                256 => "avx",
                512 => "zmm",
                _ => return false,
            },
            (Arch::AArch64, true, 1..=16) if is_mask => "sve",
            (Arch::AArch64, true, 128) if !is_mask => "sve",
            (Arch::AArch64, true, 32 | 64) if float.is_some() && lanes > 1 => "sve",
            (Arch::Arm, false, 2..=16) if is_mask => "mve",
            (Arch::Arm, false, 128) if !is_mask && self.has("mve") => return true,
            (Arch::AArch64 | Arch::Arm, false, 64 | 128) if !is_mask => "neon",
            (Arch::RiscV64, true, 1..=512) | (Arch::RiscV64, false, 1..=1024) => "v",
            _ => return false,
        };
        self.has(needs)
    }
}
