//! The range of an integer, from the one instruction that computes it and that instruction's constants.

use super::Probe;
use crate::analysis::value::term::Term;
use crate::analysis::value::{ConstantRange, Int, fold};
use crate::ir::{Flag, Opcode};

impl Term<'_> {
    /// `is_signed` says in which order it should be tight.
    pub fn range(self, is_signed: bool, probe: Probe) -> Option<ConstantRange> {
        let bits = self.width()?;
        let full = ConstantRange::full(bits);
        let Some(deeper) = probe.deeper() else { return Some(full) };
        if let Some(constant) = self.constant {
            return Some(fold::range_of(self.module(), constant, bits));
        }
        let computed = match self.opcode() {
            Some(Opcode::Select) => self.range_of_select(is_signed, deeper),
            Some(Opcode::Call) => self.range_of_intrinsic(),
            Some(opcode) if opcode.is_binary() => self.range_of_binary(opcode, is_signed),
            _ => None,
        };
        let assumed = self.assumed_conditions(probe).into_iter().filter_map(|condition| {
            let test = condition.icmp().filter(|test| test.left == self)?;
            Some(ConstantRange::allowed_by(test.predicate, test.right.range(false, deeper)?))
        });
        let known = computed.into_iter().chain(self.facts().stated_range(self.value?)).chain(assumed);
        Some(known.filter(|range| range.bits() == bits).fold(full, ConstantRange::intersect))
    }

    /// Its value if it is a constant, and otherwise anything.
    fn plain_range(self) -> Option<ConstantRange> {
        Some(self.int().map_or(ConstantRange::full(self.width()?), |int| ConstantRange::between(int, int)))
    }

    fn range_of_binary(self, opcode: Opcode, is_signed: bool) -> Option<ConstantRange> {
        use Opcode::*;
        let [left, right] = self.of(opcode)?;
        let bits = self.width()?;
        let mut flags = self.flags();
        if flags.contains(Flag::NUW | Flag::NSW) {
            flags -= if is_signed && opcode != Shl { Flag::NUW } else { Flag::NSW };
        }
        let with = |flags, second| Some(left.plain_range()?.binary(opcode, flags, second));
        let up_to = |last: u32| ConstantRange::inclusive(0, last.into(), bits);
        let range = match (opcode, left.int(), right.int()) {
            // It is the lowest bit that is set.
            (And, ..) if self.either_way(And).any(|[one, other]| other.negated() == Some(one)) => {
                ConstantRange::between(Int::zero(bits), Int::signed_min(bits))
            }
            (Shl, Some(shifted), _) if !self.cannot_wrap() => {
                ConstantRange::between(shifted & shifted.with(1), Int::high_ones(shifted.count_ones(), bits))
            }
            (LShr | AShr, Some(shifted), None) if self.has(Flag::EXACT) => {
                with(flags, up_to(shifted.trailing_zeros().min(bits - 1)))?
            }
            (Shl, Some(_), _) | (LShr | AShr, Some(_), None) => with(flags, up_to(bits - 1))?,
            (Shl, None, Some(_)) => with(Flag::empty(), right.plain_range()?)?,
            (Sub, Some(_), _) | (Add | And | Or | LShr | AShr, _, Some(_)) => {
                with(flags, right.plain_range()?)?
            }
            (_, first, second) if opcode.is_division() && first.or(second).is_some() => {
                with(flags, right.plain_range()?)?
            }
            _ => return None,
        };
        Some(range).filter(|range| !range.is_empty())
    }

    fn range_of_intrinsic(self) -> Option<ConstantRange> {
        let bits = self.width()?;
        if self.calls("vscale") {
            return Some(self.facts().vscale_range(bits));
        }
        let name = self.intrinsic().filter(|name| ConstantRange::follows_intrinsic(name))?;
        let arguments: Vec<_> = self.operands().map_while(Term::plain_range).collect();
        ConstantRange::intrinsic(name, &arguments)
    }

    fn range_of_select(self, is_signed: bool, probe: Probe) -> Option<ConstantRange> {
        let [_, yes, no] = self.of(Opcode::Select)?;
        let arms = yes.range(is_signed, probe)?.union(no.range(is_signed, probe)?);
        let limit = self.extreme().and_then(|extreme| {
            let bound = extreme.operands.into_iter().find_map(Term::int)?;
            Some(ConstantRange::exactly(extreme.order, bound.signed(), bound.bits()))
        });
        Some(limit.or_else(|| self.range_of_magnitude()).map_or(arms, |limit| arms.intersect(limit)))
    }

    /// Of `x < 0 ? -x : x`, or of its opposite.
    fn range_of_magnitude(self) -> Option<ConstantRange> {
        let [condition, yes, no] = self.of(Opcode::Select)?;
        let bits = self.width()?;
        let (plain, opposite) = if yes.negated() == Some(no) { (no, yes) } else { (yes, no) };
        let test = condition.icmp().filter(|test| opposite.negated() == Some(plain) && test.left == plain)?;
        let kept = test.answered(plain == yes).region()?;
        let [lowest, highest] = ConstantRange::full(bits).signed_bounds();
        match kept.signed_bounds() {
            [0 | 1, most] if most == highest => Some(ConstantRange::full(bits).abs(opposite.has(Flag::NSW))),
            [least, -1 | 0] if least == lowest => Some(ConstantRange::inclusive(lowest, 0, bits)),
            _ => None,
        }
    }
}
