//! Which instructions cost too much to run in vain: four simple ones or more, in LLVM's estimate.

use super::{Arch, Machine};
use crate::ir::{Function, InstId, Module, Opcode, TypeId, is_overload, wrap_unsigned};

/// Library calls on every target.
const TRANSCENDENTAL: &str =
    "sin cos tan asin acos atan atan2 sinh cosh tanh exp exp2 exp10 log log2 log10 pow";
const ROUNDING: &str = "floor ceil trunc rint nearbyint round roundeven";
const SATURATING: &str = "sadd.sat ssub.sat uadd.sat usub.sat";
const EXTREMES: &str = "smax smin umax umin";

/// An instruction, by its opcode's keyword or its intrinsic's name.
struct Operation<'f> {
    name: &'f str,
    /// Of the result, or of one lane of it.
    bits: u32,
    is_vector: bool,
    /// The second operand, if it is a constant.
    constant: Option<i128>,
    /// A funnel shift of one value with itself.
    is_rotation: bool,
}

impl Operation<'_> {
    fn is(&self, names: &str) -> bool {
        names.split(' ').any(|name| is_overload(self.name, name))
    }
}

impl Machine {
    pub fn is_expensive(&self, module: &Module, function: &Function, inst: InstId) -> bool {
        let (types, opcode, ty) = (&module.types, function.opcode(inst), function.inst(inst).ty);
        let operand = |index| function.operands(inst).nth(index);
        if opcode == Opcode::Call && function.intrinsic(inst).is_none() {
            // One for the call, and one for each argument.
            return function.operands(inst).len() >= 4;
        }
        let operation = Operation {
            name: function.intrinsic(inst).unwrap_or(opcode.keyword()),
            bits: module.data_layout.scalar_bits(types, types.scalar(ty)).unwrap_or(0) as u32,
            is_vector: types.shape(ty).is_some(),
            constant: operand(1).and_then(|value| function.splat_value(value)),
            is_rotation: operand(0) == operand(1),
        };
        match self.arch {
            _ if opcode.is_cast() => false,
            _ if self.arch.is_x86() && self.is_spread_widely(module, ty, opcode) => true,
            _ if operation.is(TRANSCENDENTAL) => true,
            Arch::X86_64 | Arch::I386 => self.is_expensive_on_x86(&operation, opcode),
            Arch::Arm => operation.is("ctpop fshl fshr fma minnum maxnum") || operation.is(ROUNDING),
            _ => opcode.is_division() || operation.is("fdiv frem ctpop sadd.sat ssub.sat"),
        }
    }

    /// Lane-wise work on four registers or more, or a shuffle of lanes that SSE2 cannot address.
    fn is_spread_widely(&self, module: &Module, ty: TypeId, opcode: Opcode) -> bool {
        let (types, layout) = (&module.types, &module.data_layout);
        let Some(((lanes, _), bits)) = types.shape(ty).zip(layout.scalar_bits(types, types.scalar(ty)))
        else {
            return false;
        };
        let register = [("zmm", 512), ("avx", 256)].into_iter().find(|(feature, _)| self.has(feature));
        let is_lanewise = opcode.is_binary() || matches!(opcode, Opcode::Select | Opcode::ShuffleVector);
        is_lanewise && lanes.saturating_mul(bits) >= 4 * register.map_or(128, |(_, bits)| bits)
            || opcode == Opcode::ShuffleVector && bits <= 16 && lanes >= 8 && !self.has("ssse3")
    }

    fn is_expensive_on_x86(&self, operation: &Operation<'_>, opcode: Opcode) -> bool {
        let Operation { bits, is_vector, constant, is_rotation, .. } = *operation;
        let is = |names| operation.is(names);
        let is_split = !is_vector && self.int_registers().iter().all(|&register| register < bits);
        match opcode {
            // These are a shift and a mask.
            Opcode::UDiv | Opcode::URem => {
                constant.is_none_or(|divisor| !wrap_unsigned(divisor, bits).is_power_of_two())
            }
            Opcode::SDiv | Opcode::SRem | Opcode::FDiv | Opcode::FRem => true,
            Opcode::Mul if is_vector => match bits {
                _ if constant.is_some_and(|factor| factor.unsigned_abs().is_power_of_two()) => false,
                16 => false,
                32 => !self.has("sse4.1"),
                _ => !self.has("avx512dq"),
            },
            Opcode::Mul => bits >= 128,
            _ if opcode.is_shift() && is_vector => match (bits, constant) {
                (8 | 64, _) if opcode == Opcode::AShr => true,
                (_, Some(_)) => false,
                (_, None) => bits < 32 || !self.has("avx2"),
            },
            Opcode::Call if is("fshl fshr") => !is_rotation || is_vector || is_split,
            Opcode::Call if is("ctpop") => is_vector || !self.has("popcnt"),
            Opcode::Call if is("ctlz cttz") => is_vector || is_split && !self.has("lzcnt"),
            Opcode::Call if is("abs bswap") => is_split || is_vector && bits > 8 && !self.has("ssse3"),
            Opcode::Call if is(EXTREMES) && is_vector => bits == 64 || bits == 32 && !self.has("sse4.1"),
            Opcode::Call if is(EXTREMES) => is_split || bits < 32,
            Opcode::Call if is(SATURATING) => !is_vector || bits > 16,
            Opcode::Call if is(ROUNDING) => !self.has("sse4.1") || bits > 64,
            Opcode::Call if is("fma") => !self.has("fma") || bits > 64,
            Opcode::Call => is("bitreverse minnum maxnum"),
            _ => false,
        }
    }
}
