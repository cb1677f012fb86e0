//! The bits of a value that a condition gives away.

use super::Probe;
use crate::analysis::value::idioms::Comparison;
use crate::analysis::value::term::Term;
use crate::analysis::value::{Int, KnownBits};
use crate::ir::{Flag, Opcode, Predicate};

impl<'a> Term<'a> {
    /// What is known of it, an integer, wherever `condition` is `is_true`.
    pub(super) fn bits_given(self, condition: Self, is_true: bool, probe: Probe) -> Option<KnownBits> {
        let bits = self.width()?;
        let truth = KnownBits::of(Int::new(is_true.into(), 1));
        let widened = |narrow: Self, known: KnownBits| match narrow.has(Flag::NUW) {
            true => known.zext(bits),
            false => known.map(|part| part.zext(bits)),
        };
        if let Some(test) = condition.icmp().map(|test| test.answered(is_true)) {
            return match test.left.under(Opcode::Trunc) == Some(self) {
                true => Some(widened(test.left, test.left.bits_passing(test)?)),
                false => self.bits_passing(test),
            };
        }
        if condition.under(Opcode::Trunc) == Some(self) {
            return Some(widened(condition, truth));
        }
        let probe = probe.deeper()?;
        let of = |part, is_true| self.bits_given(part, is_true, probe).unwrap_or(KnownBits::unknown(bits));
        match (condition.logical(is_true), condition.logical(!is_true)) {
            (Some([first, second]), _) => Some(of(first, is_true).both(of(second, is_true))),
            (_, Some([first, second])) => Some(of(first, is_true).either(of(second, is_true))),
            _ => Some(of(condition.complemented()?, !is_true)),
        }
    }

    fn bits_passing(self, test: Comparison<'a>) -> Option<KnownBits> {
        let bound = test.right.int().filter(|bound| Some(bound.bits()) == self.width())?;
        let (tested, region) = (test.left, test.region()?);
        let masked_by = |opcode| tested.beside(opcode, self);
        let moved_by = |opcode| tested.with_constant(opcode).filter(|&(operand, _)| operand == self);
        let exact = KnownBits::of(bound);
        let none = bound.with(0);
        Some(match test.predicate {
            Predicate::Ne if tested == self => return None,
            _ if tested == self => region.known_bits(),
            Predicate::Eq => match (masked_by(Opcode::And), masked_by(Opcode::Or), moved_by(Opcode::Shl)) {
                (Some(mask), ..) => KnownBits::of_masked(bound, bound | mask.int().unwrap_or(none)),
                (_, Some(mask), _) => KnownBits::of_masked(bound, !bound | !mask.int().unwrap_or(!none)),
                (.., Some((_, by))) => exact.map(|part| part >> by.amount()),
                _ => {
                    let (_, by) = moved_by(Opcode::LShr).or(moved_by(Opcode::AShr))?;
                    exact.map(|part| part << by.amount())
                }
            },
            Predicate::Ne => {
                let (_, bit) =
                    moved_by(Opcode::And).filter(|(_, bit)| bit.is_power_of_two() && bound.is_zero())?;
                KnownBits::of_masked(bit, bit)
            }
            _ => match tested.offset_by(Flag::empty()).filter(|&(operand, _)| operand == self) {
                Some((_, offset)) => region.offset((-offset).signed()).known_bits(),
                None => self.bits_bounded_by(test, region.bounds(false))?,
            },
        })
    }

    /// A value is at least what is masked out of it, and at most what it is a part of.
    fn bits_bounded_by(self, test: Comparison<'a>, [least, most]: [Int; 2]) -> Option<KnownBits> {
        let tested = test.left;
        let has_it = |opcode| tested.beside(opcode, self).is_some();
        let is_minuend = tested.of(Opcode::Sub).is_some_and(|[minuend]| minuend == self);
        match test.predicate {
            Predicate::Ugt | Predicate::Uge
                if has_it(Opcode::And) || (is_minuend && tested.has(Flag::NUW)) =>
            {
                Some(KnownBits::at_least(least))
            }
            Predicate::Ult | Predicate::Ule
                if has_it(Opcode::Or) || (has_it(Opcode::Add) && tested.has(Flag::NUW)) =>
            {
                Some(KnownBits::up_to(most))
            }
            _ => None,
        }
    }

    /// The comparison of it that has passed, if control goes from the branch `end` to the block of `phi`.
    pub(super) fn tested_on_edge(self, end: crate::ir::InstId, phi: Self) -> Option<Comparison<'a>> {
        let function = self.function();
        let (from, to) = (function.block_of(end)?, function.block_of(phi.inst()?)?);
        let test = self.scope.term(function.branch_condition(from)?).icmp()?.about(self)?;
        let mut arrives = function.successors(from).map(|target| target == to);
        let (if_true, if_false) = (arrives.next()?, arrives.next()?);
        (if_true != if_false).then(|| test.answered(if_true))
    }
}
