//! How many leading bits of an integer are copies of its sign, even if the sign is not known.

use super::Probe;
use crate::analysis::value::KnownBits;
use crate::analysis::value::term::Term;
use crate::ir::Opcode;

/// LLVM does not look into a wider phi.
const MAX_INCOMING: usize = 4;

impl Term<'_> {
    /// The sign itself counts, so there is at least one.
    pub fn sign_bits(self, probe: Probe) -> u32 {
        let Some(deeper) = probe.deeper() else { return 1 };
        let by_bits = self.known_bits(probe).map_or(1, KnownBits::sign_bits);
        self.sign_bits_of_result(deeper).unwrap_or(1).max(by_bits)
    }

    fn sign_bits_of_result(self, probe: Probe) -> Option<u32> {
        use Opcode::*;
        let bits = self.width()?;
        let of = |index| self.operand(index).sign_bits(probe);
        // With one bit of the first operand, nothing can be learnt from the second.
        let fewest =
            |first, second| Some(of(first)).filter(|&count| count > 1).map(|count| count.min(of(second)));
        let constant = || self.operand(1).int();
        let positive = || constant().filter(|it| it.signed() > 0).map(|it| it.unsigned());
        let count = match self.opcode()? {
            SExt => of(0) + bits - self.operand(0).width()?,
            Trunc => of(0).checked_sub(self.operand(0).width()? - bits)?,
            SDiv => of(0) + positive()?.ilog2(),
            SRem => of(0).max(positive().map_or(1, |divisor| bits - divisor.next_power_of_two().ilog2())),
            AShr => of(0) + constant().map_or(0, |by| by.amount()),
            Shl => of(0).checked_sub(constant()?.amount())?,
            And | Or | Xor => fewest(0, 1)?,
            Select => fewest(1, 2)?,
            Add if self.operand(1).is(-1) && self.operand(0).known_bits(probe)?.max().unsigned() <= 1 => bits,
            Sub if self.operand(0).is_zero() && self.operand(1).known_bits(probe)?.max().unsigned() <= 1 => {
                bits
            }
            // A carry takes at most one away.
            Add | Sub => fewest(0, 1)? - 1,
            Mul => (of(0) + of(1)).checked_sub(bits + 1)?,
            Phi if self.operands().nth(MAX_INCOMING).is_none() => {
                let mut counts =
                    self.incoming().map(|(value, end)| value.sign_bits(Probe { at: Some(end), ..probe }));
                counts.try_fold(bits, |fewest, count| (count > 1).then_some(fewest.min(count)))?
            }
            Call if self.calls("abs") => of(0) - 1,
            Call if self.calls("smin") || self.calls("smax") => {
                let inner = self
                    .operand(0)
                    .extreme()
                    .filter(|inner| Some(inner.order.swapped()) == self.extreme().map(|it| it.order))?;
                constant()?.sign_bits().min(inner.operands[1].int()?.sign_bits())
            }
            _ => return None,
        };
        Some(count.clamp(1, bits))
    }
}
