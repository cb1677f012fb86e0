//! What a load or a store adds up for free.

use super::Symbol;
use crate::ir::{Module, TypeId};
use crate::target::{Arch, Machine};

/// An address `symbol + base + scale * index + offset`, whatever its registers hold.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub symbol: Option<Symbol>,
    pub has_base: bool,
    /// Zero without an index.
    pub scale: i64,
    pub offset: i64,
}

impl Machine {
    /// Whether one instruction can reach a value of type `access` at such an address.
    pub fn can_address(&self, module: &Module, shape: Shape, access: TypeId) -> bool {
        let Shape { symbol, has_base, scale, offset } = shape;
        let is_register = has_base && scale == 0 && offset == 0;
        match self.arch {
            Arch::X86_64 | Arch::I386 => {
                // Without a base, the index can be the base too: 9 × i is i + 8 × i.
                (matches!(scale, 0 | 1 | 2 | 4 | 8) || matches!(scale, 3 | 5 | 9) && !has_base)
                    && i32::try_from(offset).is_ok()
                    && symbol.is_none_or(|symbol| symbol.allows(scale, offset))
            }
            _ if symbol.is_some() => false,
            Arch::AArch64 => aarch64(module, shape, access),
            Arch::RiscV64 if self.has("v") && module.types.shape(access).is_some() => is_register,
            Arch::RiscV64 => (-2048..2048).contains(&offset) && (scale == 0 || scale == 1 && !has_base),
            Arch::Arm => self.can_address_on_arm(module, shape, access),
            Arch::Unknown => is_register,
        }
    }

    /// Completes "An access on this target can add up".
    pub fn address_forms(&self) -> &'static str {
        match self.arch {
            Arch::X86_64 | Arch::I386 => {
                "a base, an index times 1, 2, 4 or 8, and a 32-bit offset or a symbol"
            }
            Arch::AArch64 => {
                "a base and either a small offset or an index, plain or times the size of the access"
            }
            Arch::RiscV64 => "a base and a 12-bit offset",
            Arch::Arm => "a base and either a small offset or, for some types, an index times a power of two",
            Arch::Unknown => "nothing",
        }
    }

    /// Whether offsets are so short that it pays to give far ones a nearer base.
    pub fn splits_large_offsets(&self) -> bool {
        matches!(self.arch, Arch::AArch64 | Arch::RiscV64)
    }

    /// A base for these offsets that takes a single instruction to reach.
    pub fn cheap_base_offset(&self, lowest: i64, highest: i64) -> Option<i64> {
        // An `add` takes twelve bits, shifted by twelve.
        let page = lowest >> 12;
        (self.arch == Arch::AArch64 && page == highest >> 12 && (1..1 << 12).contains(&page))
            .then_some(page << 12)
    }
}

fn aarch64(module: &Module, shape: Shape, access: TypeId) -> bool {
    let types = &module.types;
    let layout = &module.data_layout;
    let scale = match (shape.has_base, shape.scale) {
        (true, scale) => scale,
        (false, scale @ (1 | 2)) => scale - 1,
        (false, _) => return false,
    };
    let lane = layout.scalar_bits(types, types.scalar(access));
    let bits = match types.shape(access) {
        Some((_, true)) => {
            return shape.offset == 0 && (scale == 0 || lane.map(|bits| bits as i64 / 8) == Some(scale));
        }
        Some((lanes, false)) => lane.and_then(|lane| lane.checked_mul(lanes)),
        None => lane.or_else(|| layout.size_of(types, access)?.checked_mul(8)),
    };
    let bytes = bits.filter(|bits| bits.is_power_of_two()).map_or(0, |bits| (bits / 8) as i64);
    match (scale, shape.offset) {
        (0, -256..=255) => true,
        (0, offset) => bytes > 0 && offset > 0 && offset % bytes == 0 && offset / bytes < 1 << 12,
        (scale, offset) => offset == 0 && (scale == 1 || scale == bytes),
    }
}
