//! Compares, and the instructions that test or extract bits.

use crate::ir::{Module, TypeId};
use crate::target::{Arch, Machine};

impl Machine {
    /// Whether a compare of this result type can wait in a register of its own, and not in the flags.
    pub fn has_condition_registers(&self, module: &Module, ty: TypeId) -> bool {
        match self.arch {
            Arch::AArch64 => module.types.shape(ty).is_some_and(|(_, scalable)| scalable),
            Arch::X86_64 | Arch::I386 | Arch::RiscV64 | Arch::Arm => false,
            Arch::Unknown => true,
        }
    }

    /// The instruction that does an `and` and a compare with zero at once. `mask` is the right operand's
    /// value and width, if it is a constant.
    pub fn mask_test(&self, mask: Option<(u128, u32)>) -> Option<&'static str> {
        match (self.arch, mask) {
            (Arch::X86_64 | Arch::I386, _) => Some("test"),
            (Arch::AArch64, Some((mask, _))) => mask.is_power_of_two().then_some("tbz"),
            // A smaller mask fits an `andi`.
            (Arch::RiscV64, Some((mask, bits))) if mask.is_power_of_two() && mask >= 1 << 11 && bits > 12 => {
                (self.has("zbs") || self.has("xtheadbs")).then_some("bexti")
            }
            (Arch::Arm, Some((mask, ..=32))) if self.has("v7") => {
                self.is_arm_immediate(mask as u32).then_some("tst")
            }
            _ => None,
        }
    }

    /// The instruction that shifts right and keeps the low bits.
    pub fn bit_field_extraction(&self) -> Option<&'static str> {
        (self.arch == Arch::AArch64).then_some("ubfx")
    }

    /// Whether shifting all lanes of this width by one amount is far cheaper than shifting each by its own.
    pub fn prefers_uniform_shifts(&self, bits: u64) -> bool {
        let shifts_each_lane = match bits {
            8 => self.has("xop"),
            16 => self.has("xop") || self.has("avx512bw"),
            32 | 64 => self.has("xop") || self.has("avx2"),
            _ => false,
        };
        self.arch.is_x86() && !shifts_each_lane
    }

    /// Eight bits, rotated by an even amount. Thumb-2 shifts them by any amount, or repeats them.
    fn is_arm_immediate(&self, value: u32) -> bool {
        if self.has("thumb-mode") {
            let [low, high, ..] = value.to_le_bytes().map(u32::from);
            [low * 0x0001_0001, high * 0x0100_0100, low * 0x0101_0101].contains(&value)
                || value >> value.trailing_zeros() <= 0xff
        } else {
            (0..32).step_by(2).any(|amount| value.rotate_left(amount) <= 0xff)
        }
    }
}
