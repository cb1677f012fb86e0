//! Which bits of an integer are the same on every run, from a look at the few instructions before it.

use super::{ConstantRange, Facts, MAX_DEPTH};
use crate::ir::{Flag, InstId, Opcode, Value, wrap_unsigned};

/// Bits above the integer's width count as zeros.
#[derive(Clone, Copy, Default)]
pub struct KnownBits {
    pub zeros: u128,
    pub ones: u128,
}

impl KnownBits {
    /// The greatest that the integer can be, read as unsigned.
    pub fn max(self) -> u128 {
        !self.zeros
    }

    fn up_to(max: u128) -> Self {
        Self { zeros: !u128::MAX.unbounded_shr(max.leading_zeros()), ones: 0 }
    }

    /// All members share the leading bits that the least and the greatest do.
    fn of_range(range: ConstantRange) -> Self {
        let [least, most] = range.unsigned_bounds();
        let shared = Self::up_to(least ^ most).zeros;
        Self { zeros: !least & shared, ones: least & shared }
    }

    /// What is known of a value that may be either.
    fn either(self, other: Self) -> Self {
        Self { zeros: self.zeros & other.zeros, ones: self.ones & other.ones }
    }
}

impl Facts<'_> {
    pub fn known_bits(self, value: Value) -> KnownBits {
        self.known_bits_within(value, MAX_DEPTH)
    }

    pub fn is_non_zero(self, value: Value) -> bool {
        self.is_non_zero_within(value, MAX_DEPTH)
    }

    fn width(self, value: Value) -> Option<u32> {
        self.module.types.int_width(self.function.type_of(value)).filter(|&bits| bits <= 128)
    }

    fn known_bits_within(self, value: Value, depth: u32) -> KnownBits {
        let Some((width, range)) = self.width(value).zip(self.range(value)) else {
            return KnownBits::default();
        };
        let stated = KnownBits::of_range(range);
        let computed = match value {
            Value::Inst(inst) if depth > 0 => self.bits_of_result(inst, depth - 1).unwrap_or_default(),
            _ => KnownBits::default(),
        };
        let mask = wrap_unsigned(-1, width);
        KnownBits { zeros: stated.zeros | computed.zeros, ones: (stated.ones | computed.ones) & mask }
    }

    fn bits_of_result(self, inst: InstId, depth: u32) -> Option<KnownBits> {
        let function = self.function;
        let of = |index| self.known_bits_within(function.operand(inst, index), depth);
        let shift =
            || u32::try_from(function.int_value(function.operand(inst, 1))?).ok().filter(|&by| by < 128);
        let is_positive =
            |index| Some(of(index).max() >> (self.width(function.operand(inst, index))? - 1) == 0);
        Some(match function.opcode(inst) {
            Opcode::ZExt | Opcode::Trunc => of(0),
            Opcode::SExt if is_positive(0)? => of(0),
            Opcode::And => {
                let [left, right] = [0, 1].map(of);
                KnownBits { zeros: left.zeros | right.zeros, ones: left.ones & right.ones }
            }
            Opcode::Or => {
                let [left, right] = [0, 1].map(of);
                KnownBits { zeros: left.zeros & right.zeros, ones: left.ones | right.ones }
            }
            Opcode::Xor => KnownBits { zeros: of(0).zeros & of(1).zeros, ones: 0 },
            Opcode::Shl => {
                let by = shift()?;
                let bits = of(0);
                KnownBits { zeros: !(bits.max() << by), ones: bits.ones << by }
            }
            Opcode::LShr => match (of(0), shift()) {
                (bits, Some(by)) => KnownBits { zeros: !(bits.max() >> by), ones: bits.ones >> by },
                (bits, None) => KnownBits::up_to(bits.max()),
            },
            Opcode::Add => KnownBits::up_to(of(0).max().checked_add(of(1).max())?),
            Opcode::Mul => KnownBits::up_to(of(0).max().checked_mul(of(1).max())?),
            Opcode::UDiv => KnownBits::up_to(of(0).max() / of(1).ones.max(1)),
            Opcode::URem => KnownBits::up_to(of(0).max().min(of(1).max().saturating_sub(1))),
            Opcode::Select => of(1).either(of(2)),
            // One step beyond a phi, since it may lead in circles.
            Opcode::Phi => function
                .operands(inst)
                .map(|value| self.known_bits_within(value, u32::from(depth > 1)))
                .reduce(KnownBits::either)?,
            Opcode::Call if function.calls_intrinsic(inst, "umin") => {
                KnownBits::up_to(of(0).max().min(of(1).max()))
            }
            _ => return None,
        })
    }

    fn is_non_zero_within(self, value: Value, depth: u32) -> bool {
        let is_ruled_out = self.range(value).is_some_and(|range| !range.contains(0));
        if is_ruled_out || self.known_bits_within(value, depth).ones != 0 {
            return true;
        }
        let Some(inst) = value.as_inst().filter(|_| depth > 0) else { return false };
        let operand = |index| self.is_non_zero_within(self.function.operand(inst, index), depth - 1);
        let flags = self.function.inst(inst).flags.known;
        let cannot_wrap = flags.intersects(Flag::NUW | Flag::NSW);
        match self.function.opcode(inst) {
            Opcode::ZExt | Opcode::SExt => operand(0),
            Opcode::Or => operand(0) || operand(1),
            Opcode::Add => flags.contains(Flag::NUW) && (operand(0) || operand(1)),
            Opcode::Mul => cannot_wrap && operand(0) && operand(1),
            Opcode::Shl => cannot_wrap && operand(0),
            Opcode::LShr | Opcode::AShr | Opcode::UDiv | Opcode::SDiv => {
                flags.contains(Flag::EXACT) && operand(0)
            }
            Opcode::Select => operand(1) && operand(2),
            Opcode::Phi => {
                self.function.operands(inst).all(|value| self.is_non_zero_within(value, u32::from(depth > 2)))
            }
            _ => false,
        }
    }
}
