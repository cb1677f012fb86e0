//! What integer constants cost on x86, as far as LLVM 12 and 22 agree.

use super::Cost;
use crate::ir::{Function, InstId, Opcode};

/// An integer constant.
#[derive(Clone, Copy)]
pub struct Immediate {
    pub value: i128,
    pub bits: u32,
}

impl Immediate {
    /// Each 64 bits cost nothing if they are zero, one `mov` if they fit 32 bits, and twice that otherwise.
    pub(super) fn in_register(self) -> Cost {
        if self.value == 0 || self.bits > 128 {
            return Cost::FREE;
        }
        let word = |word: i64| Cost(u64::from(word != 0) + u64::from(i32::try_from(word).is_err()));
        (0..self.bits).step_by(64).map(|shift| word((self.value >> shift) as i64)).sum()
    }

    /// Where an instruction has room for 32 bits.
    pub(super) fn encoded(self) -> Cost {
        let in_register = self.in_register();
        if in_register <= Cost(self.bits.div_ceil(64).into()) { Cost::FREE } else { in_register }
    }

    /// As the second operand of `user`, or else as another one.
    pub(super) fn as_operand(self, function: &Function, user: InstId, is_second: bool) -> Cost {
        use Opcode::*;
        let wide = (self.bits == 64).then_some(self.value);
        match (function.opcode(user), is_second, wide) {
            (Call, ..) => match function.intrinsic(user) {
                Some(name) if !name.contains(".with.overflow") => Cost::FREE,
                Some(_) if is_second && self.bits <= 64 && i32::try_from(self.value).is_ok() => Cost::FREE,
                _ => self.in_register(),
            },
            // These 64-bit forms have cheaper equivalents: a shift, a 32-bit `and`, the opposite operation.
            (ICmp, true, Some(0xffff_ffff | 0x1_0000_0000))
            | (And, true, Some(0..=0xffff_ffff))
            | (Add | Sub, true, Some(0x8000_0000))
            | (Shl | LShr | AShr, true, _) => Cost::FREE,
            (ICmp | And | Add | Sub | Mul | Or | Xor, true, _) => self.encoded(),
            (ICmp | And | Add | Sub | Mul | Or | Xor | Shl | LShr | AShr, false, _)
            | (Trunc | ZExt | SExt | IntToPtr | BitCast | Select, ..) => self.in_register(),
            _ => Cost::FREE,
        }
    }
}
