//! What kinds of float a value may be: a NaN, an infinity, a zero, or something between, and of which sign.

use super::Probe;
use crate::analysis::value::fold::Real;
use crate::analysis::value::term::Term;
use crate::ir::{Flag, Opcode};

bitflags::bitflags! {
    /// The bits are those of `llvm.is.fpclass`.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Classes: u32 {
        const NAN = 0b11;
        const MINUS_INFINITY = 1 << 2;
        /// Normal or subnormal.
        const MINUS_FINITE = 0b11 << 3;
        const MINUS_ZERO = 1 << 5;
        const PLUS_ZERO = 1 << 6;
        const PLUS_FINITE = 0b11 << 7;
        const PLUS_INFINITY = 1 << 9;
        const INFINITE = Self::MINUS_INFINITY.bits() | Self::PLUS_INFINITY.bits();
        const MINUS = 0b1111 << 2;
        const PLUS = 0b1111 << 6;
    }
}

impl Classes {
    pub fn of(real: Real) -> Self {
        Self::from_bits_retain(1 << real.class())
    }

    fn negated(self) -> Self {
        let numbers = ((self.bits() >> 2) as u8).reverse_bits();
        (self & Self::NAN) | Self::from_bits_retain(u32::from(numbers) << 2)
    }

    /// What fast-math flags leave.
    pub fn allowed_by(flags: Flag) -> Self {
        let mut classes = Self::all();
        classes.set(Self::NAN, !flags.contains(Flag::NNAN));
        classes.set(Self::INFINITE, !flags.contains(Flag::NINF));
        classes
    }
}

impl Term<'_> {
    pub fn classes(self, probe: Probe) -> Classes {
        if let Some(real) = self.real() {
            return Classes::of(real);
        }
        let computed = probe.deeper().and_then(|probe| self.classes_of_result(probe));
        computed.unwrap_or(Classes::all()) & Classes::allowed_by(self.flags()) & !self.excluded_classes()
    }

    /// By `nofpclass`.
    fn excluded_classes(self) -> Classes {
        let attributes = self.value.and_then(|value| self.module().value_attributes(self.function(), value));
        let words = attributes.and_then(|it| it.get("nofpclass")).unwrap_or_default().split_whitespace();
        Classes::from_iter(words.map(|word| match word {
            "nan" => Classes::NAN,
            "inf" => Classes::INFINITE,
            "ninf" => Classes::MINUS_INFINITY,
            "pinf" => Classes::PLUS_INFINITY,
            "nzero" => Classes::MINUS_ZERO,
            "pzero" => Classes::PLUS_ZERO,
            "zero" => Classes::MINUS_ZERO | Classes::PLUS_ZERO,
            _ => Classes::empty(),
        }))
    }

    fn classes_of_result(self, probe: Probe) -> Option<Classes> {
        use Opcode::*;
        let of = |index| self.operand(index).classes(probe);
        let not_below_zero = Classes::PLUS | Classes::NAN;
        // A conversion or a rounding may change the size, but neither the sign nor whether it is a number.
        let resized = |from: Classes| {
            [Classes::NAN, Classes::PLUS, Classes::MINUS]
                .into_iter()
                .filter(|&side| from.intersects(side))
                .collect()
        };
        Some(match self.opcode()? {
            FNeg => of(0).negated(),
            Select => of(1) | of(2),
            Phi => self
                .incoming()
                .filter(|&(value, _)| value != self)
                .map(|(value, end)| value.classes(probe.behind_phi(end)))
                .collect(),
            opcode @ (UIToFP | SIToFP) => {
                let signs = if opcode == UIToFP { Classes::PLUS } else { Classes::PLUS | Classes::MINUS };
                let format = self.types().float_kind(self.types().scalar(self.ty()))?;
                let fits = self
                    .operand(0)
                    .width()
                    .is_some_and(|bits| bits < if format.bits > 16 { 128 } else { 16 });
                signs - Classes::MINUS_ZERO - if fits { Classes::INFINITE } else { Classes::empty() }
            }
            FPTrunc => resized(of(0)),
            FPExt => resized(of(0)) - (Classes::INFINITE - of(0)),
            FMul if self.operand(0) == self.operand(1) => not_below_zero,
            FMul | FAdd if not_below_zero.contains(of(0) | of(1)) => not_below_zero,
            FAdd if !(of(0) & of(1)).contains(Classes::MINUS_ZERO) => !Classes::MINUS_ZERO,
            Call => match self.intrinsic()?.rsplit_once('.')?.0 {
                "fabs" => (of(0) | of(0).negated()) & not_below_zero,
                "sqrt" => not_below_zero | (of(0) & Classes::MINUS_ZERO),
                "exp" | "exp2" | "exp10" => {
                    Classes::PLUS
                        | if of(0).intersects(Classes::NAN) { Classes::NAN } else { Classes::empty() }
                }
                "floor" | "ceil" | "trunc" | "round" | "roundeven" | "rint" | "nearbyint" => {
                    resized(of(0)) - (Classes::INFINITE - of(0))
                }
                _ => return None,
            },
            _ => return None,
        })
    }
}
