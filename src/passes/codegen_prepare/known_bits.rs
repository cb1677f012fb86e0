//! Which bits of an integer are the same on every run, from a look at the few instructions before it.

use crate::ir::{Function, InstId, Module, Opcode, Value, attribute_in, wrap_unsigned};

const DEPTH: u32 = 6;

/// Bits above the integer's width count as zeros.
#[derive(Clone, Copy, Default)]
pub struct KnownBits {
    pub zeros: u128,
    pub ones: u128,
}

impl KnownBits {
    pub fn of(module: &Module, function: &Function, value: Value) -> Self {
        Search { module, function }.bits(value, DEPTH)
    }

    pub fn most(self) -> u128 {
        !self.zeros
    }

    fn up_to(most: u128) -> Self {
        Self { zeros: !u128::MAX.unbounded_shr(most.leading_zeros()), ones: 0 }
    }

    fn either(self, other: Self) -> Self {
        Self { zeros: self.zeros & other.zeros, ones: self.ones & other.ones }
    }
}

pub fn is_non_zero(module: &Module, function: &Function, value: Value) -> bool {
    Search { module, function }.is_non_zero(value, DEPTH)
}

#[derive(Clone, Copy)]
struct Search<'a> {
    module: &'a Module,
    function: &'a Function,
}

impl Search<'_> {
    fn width(self, value: Value) -> Option<u32> {
        self.module.types.int_width(self.function.type_of(value)).filter(|&bits| bits <= 128)
    }

    fn bits(self, value: Value, depth: u32) -> KnownBits {
        let Some(width) = self.width(value) else { return KnownBits::default() };
        let found = match (self.function.int_value(value), self.range(value, width)) {
            (Some(int), _) => KnownBits { zeros: !int as u128, ones: int as u128 },
            (_, Some((_, most))) => KnownBits::up_to(most),
            _ => value
                .as_inst()
                .filter(|_| depth > 0)
                .and_then(|inst| self.result(inst, depth - 1))
                .unwrap_or_default(),
        };
        let mask = wrap_unsigned(-1, width);
        KnownBits { zeros: found.zeros | !mask, ones: found.ones & mask }
    }

    fn result(self, inst: InstId, depth: u32) -> Option<KnownBits> {
        let function = self.function;
        let of = |index| self.bits(function.operand(inst, index), depth);
        let shift =
            || u32::try_from(function.int_value(function.operand(inst, 1))?).ok().filter(|&by| by < 128);
        let is_positive =
            |index| Some(of(index).most() >> (self.width(function.operand(inst, index))? - 1) == 0);
        Some(match function.opcode(inst) {
            Opcode::ZExt | Opcode::Trunc => of(0),
            Opcode::SExt if is_positive(0)? => of(0),
            Opcode::And => {
                let (left, right) = (of(0), of(1));
                KnownBits { zeros: left.zeros | right.zeros, ones: left.ones & right.ones }
            }
            Opcode::Or => {
                let (left, right) = (of(0), of(1));
                KnownBits { zeros: left.zeros & right.zeros, ones: left.ones | right.ones }
            }
            Opcode::Xor => KnownBits { zeros: of(0).zeros & of(1).zeros, ones: 0 },
            Opcode::Shl => {
                let (bits, by) = (of(0), shift()?);
                KnownBits { zeros: !(bits.most() << by), ones: bits.ones << by }
            }
            Opcode::LShr => match (of(0), shift()) {
                (bits, Some(by)) => KnownBits { zeros: !(bits.most() >> by), ones: bits.ones >> by },
                (bits, None) => KnownBits::up_to(bits.most()),
            },
            Opcode::Add => KnownBits::up_to(of(0).most().checked_add(of(1).most())?),
            Opcode::Mul => KnownBits::up_to(of(0).most().checked_mul(of(1).most())?),
            Opcode::UDiv => KnownBits::up_to(of(0).most() / of(1).ones.max(1)),
            Opcode::URem => KnownBits::up_to(of(0).most().min(of(1).most().saturating_sub(1))),
            Opcode::Select => of(1).either(of(2)),
            // One step beyond a phi, since it may lead in circles.
            Opcode::Phi => function
                .operands(inst)
                .map(|value| self.bits(value, u32::from(depth > 1)))
                .reduce(KnownBits::either)?,
            Opcode::Call if function.calls_intrinsic(inst, "umin") => {
                KnownBits::up_to(of(0).most().min(of(1).most()))
            }
            _ => return None,
        })
    }

    /// The least and the most that a `range` attribute or `!range` allows, unless it wraps around.
    fn range(self, value: Value, width: u32) -> Option<(u128, u128)> {
        let in_attribute = |text| Some(attribute_in(text, "range")?.split(',').collect());
        let bounds: Vec<&str> = match value {
            Value::Param(param) => in_attribute(&self.function.params[param].attributes)?,
            _ => {
                let inst = self.function.inst(value.as_inst()?);
                in_attribute(&inst.flags)
                    .or_else(|| self.module.node_operands(&inst.attachment("range")?.node))?
            }
        };
        let number = |text: &str| text.split_whitespace().last()?.parse::<i128>().ok();
        let [least, end] = bounds[..] else { return None };
        let [least, most] =
            [number(least)?, number(end)?.wrapping_sub(1)].map(|bound| wrap_unsigned(bound, width));
        (least <= most).then_some((least, most))
    }

    fn is_non_zero(self, value: Value, depth: u32) -> bool {
        let is_ruled_out =
            self.width(value).and_then(|width| self.range(value, width)).is_some_and(|range| range.0 > 0);
        if is_ruled_out || self.bits(value, depth).ones != 0 {
            return true;
        }
        let Some(inst) = value.as_inst().filter(|_| depth > 0) else { return false };
        let operand = |index| self.is_non_zero(self.function.operand(inst, index), depth - 1);
        let has = |flag| self.function.inst(inst).has_flag(flag);
        match self.function.opcode(inst) {
            Opcode::ZExt | Opcode::SExt => operand(0),
            Opcode::Or => operand(0) || operand(1),
            Opcode::Add => has("nuw") && (operand(0) || operand(1)),
            Opcode::Mul => (has("nuw") || has("nsw")) && operand(0) && operand(1),
            Opcode::Shl => (has("nuw") || has("nsw")) && operand(0),
            Opcode::LShr | Opcode::AShr | Opcode::UDiv | Opcode::SDiv => has("exact") && operand(0),
            Opcode::Select => operand(1) && operand(2),
            Opcode::Phi => {
                self.function.operands(inst).all(|value| self.is_non_zero(value, u32::from(depth > 2)))
            }
            _ => false,
        }
    }
}
