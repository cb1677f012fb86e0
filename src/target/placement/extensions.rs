//! What it costs to widen and to narrow an integer.

use crate::ir::{Function, InstId, Module, Opcode, TypeId, Use, Value};
use crate::target::{Arch, Machine};

impl Machine {
    /// Whether the narrow value is simply the low part of the wide one's register.
    pub fn is_truncation_free(&self, module: &Module, from: TypeId, to: TypeId) -> bool {
        let (Some(from), Some(to)) = (module.types.int_width(from), module.types.int_width(to)) else {
            return false;
        };
        match self.arch {
            Arch::X86_64 | Arch::I386 | Arch::AArch64 => from > to,
            Arch::Arm => (from, to) == (64, 32),
            Arch::RiscV64 | Arch::Unknown => false,
        }
    }

    /// Writing a 32-bit register clears the upper half.
    pub fn is_zext_free(&self, module: &Module, from: TypeId, to: TypeId) -> bool {
        matches!(self.arch, Arch::X86_64 | Arch::AArch64)
            && [from, to].map(|ty| module.types.int_width(ty)) == [Some(32), Some(64)]
    }

    /// Whether this `zext` or `sext` needs no instruction of its own.
    pub fn is_extension_free(&self, module: &Module, function: &Function, extension: InstId) -> bool {
        let from = function.type_of(function.operand(extension, 0));
        let to = function.inst(extension).ty;
        function.opcode(extension) == Opcode::ZExt && self.is_zext_free(module, from, to)
            || self.arch == Arch::AArch64
                && module.types.is_int(to)
                && function.uses(Value::Inst(extension)).all(|at| extends_operand(module, function, at, from))
    }

    /// Whether one instruction loads a `from` and extends it to a `to`.
    pub fn has_extending_load(&self, module: &Module, is_signed: bool, from: TypeId, to: TypeId) -> bool {
        let types = &module.types;
        let [Some(narrow), Some(wide)] = [from, to].map(|ty| types.int_width(types.scalar(ty))) else {
            return false;
        };
        if !narrow.is_power_of_two() || !wide.is_power_of_two() || wide > 128 {
            return false;
        }
        match (self.arch, types.shape(to), narrow) {
            (Arch::Unknown, ..) => false,
            (Arch::RiscV64, None, 1) => !matches!(wide, 32 | 64),
            (_, None, 1) => !is_signed,
            (_, None, 2 | 4) => is_signed,
            (_, None, _) => true,
            (_, Some(_), ..8) => false,
            (Arch::X86_64 | Arch::I386, Some((lanes, _)), _) => {
                let needs = match lanes.saturating_mul(wide.into()) {
                    128 => "sse4.1",
                    256 => "avx",
                    _ if wide == 16 => "avx512bw",
                    _ => "avx512f",
                };
                self.is_legal(module, to) && self.has(needs)
            }
            (Arch::AArch64, Some((_, scalable)), _) => scalable && self.is_legal(module, to),
            (Arch::Arm, Some((lanes, _)), _) if self.has("neon") => {
                matches!((lanes, narrow), (2, 8 | 16 | 32) | (4, 8 | 16) | (8, 8))
            }
            (Arch::Arm, Some(_), _) => wide <= 32 && self.is_legal(module, to),
            (Arch::RiscV64, Some(_), _) => !self.is_legal(module, to),
        }
    }

    /// Whether arithmetic may be widened so that an extension reaches its load.
    pub fn promotes_towards_loads(&self) -> bool {
        !matches!(self.arch, Arch::Arm | Arch::Unknown)
    }

    /// Whether arithmetic may be widened so that array indices share one `sext`.
    pub fn promotes_indices(&self) -> bool {
        matches!(self.arch, Arch::AArch64 | Arch::RiscV64)
    }

    /// Whether the machine does this integer operation as it stands.
    pub fn has_operation(&self, module: &Module, opcode: Opcode, ty: TypeId) -> bool {
        let lacks_multiplier = self.arch == Arch::RiscV64 && !self.has("m") && !self.has("zmmul");
        self.is_legal(module, ty) && !(opcode == Opcode::Mul && lacks_multiplier)
    }
}

/// AArch64 extends and shifts an operand on its way into an addition or an address.
fn extends_operand(module: &Module, function: &Function, at: Use, narrow: TypeId) -> bool {
    let types = &module.types;
    let layout = &module.data_layout;
    match function.opcode(at.user) {
        Opcode::Shl => function.int_value(function.operand(at.user, 1)).is_some(),
        Opcode::Trunc => function.inst(at.user).ty == narrow,
        Opcode::GetElementPtr => {
            let element = function.indexed_type(types, at.user, at.index as usize);
            let bytes = element.and_then(|ty| {
                layout
                    .scalar_bits(types, ty)
                    .map(|bits| bits.div_ceil(8))
                    .or_else(|| layout.size_of(types, ty))
            });
            bytes.is_some_and(|bytes| (1..=4).contains(&bytes.trailing_zeros()))
        }
        _ => false,
    }
}
