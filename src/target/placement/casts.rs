//! Which casts leave a register as it is.

use crate::ir::{Module, Type, TypeId};
use crate::target::{Arch, Fit, Machine};

/// x86 has pointers of a fixed width in these address spaces, and segments in those just below.
const X86_POINTERS: [(u32, u32); 3] = [(270, 32), (271, 32), (272, 64)];
const X86_FIRST_SPECIAL_SPACE: u32 = 256;

impl Machine {
    /// Whether a cast that makes nothing wider finds its result in the register of its operand.
    pub fn is_noop_cast(&self, module: &Module, from: TypeId, to: TypeId) -> bool {
        let types = &module.types;
        let bits =
            |ty| module.data_layout.scalar_bits(types, types.scalar(self.without_pointers(module, ty)));
        let crosses_spaces = match (types.get(types.scalar(from)), types.get(types.scalar(to))) {
            (Type::Pointer { space: one, .. }, Type::Pointer { space: other, .. }) if one != other => {
                match self.arch {
                    Arch::X86_64 | Arch::I386 => *one.max(other) >= X86_FIRST_SPECIAL_SPACE,
                    Arch::AArch64 | Arch::RiscV64 | Arch::Arm => false,
                    Arch::Unknown => true,
                }
            }
            _ => false,
        };
        !crosses_spaces
            && bits(from) >= bits(to)
            && self.register_type(module, from) == self.register_type(module, to)
    }

    /// The type in which instruction selection keeps a value, after widening what is too narrow.
    pub fn register_type(&self, module: &Module, ty: TypeId) -> TypeId {
        let types = &module.types;
        let ty = self.without_pointers(module, ty);
        let Some(bits) = types.int_width(types.scalar(ty)) else { return ty };
        let widened = |bits| types.shaped_like(ty, types.intern(Type::Int(bits)));
        let lanes = [8, 16, 32, 64].into_iter();
        match (types.shape(ty), self.fit(bits)) {
            (None, Fit::Promoted(bits)) => widened(bits),
            (None | Some((1, false)), _) => ty,
            // x86 fills a short vector up with more lanes, where the others widen each lane.
            _ if self.is_legal(module, ty) || self.arch.is_x86() && self.fit(bits) == Fit::Legal => ty,
            _ => {
                let mut wider = lanes.filter(|&lane| lane > bits).map(widened);
                wider.find(|&wider| self.is_legal(module, wider)).unwrap_or(ty)
            }
        }
    }

    /// `ty` with each pointer as an integer of its width.
    pub fn without_pointers(&self, module: &Module, ty: TypeId) -> TypeId {
        let types = &module.types;
        let Type::Pointer { space, .. } = *types.get(types.scalar(ty)) else { return ty };
        let has_fixed_pointers = self.arch.is_x86() || self.arch == Arch::AArch64;
        let fixed = X86_POINTERS.iter().find(|row| has_fixed_pointers && row.0 == space).map(|row| row.1);
        let usual = || module.data_layout.scalar_bits(types, types.scalar(ty)).unwrap_or(64).max(1) as u32;
        types.shaped_like(ty, types.intern(Type::Int(fixed.unwrap_or_else(usual))))
    }
}
