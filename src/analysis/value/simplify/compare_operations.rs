//! Comparisons of values that are computed from each other, or in the same way.

use smallvec::{SmallVec, smallvec};

use super::{Answer, Query};
use crate::analysis::value::Int;
use crate::analysis::value::idioms::{Comparison, with_signedness};
use crate::analysis::value::term::Term;
use crate::ir::{Flag, Opcode, Predicate};

impl Query {
    pub(super) fn compare_operations(self, asked: Comparison<'_>) -> Answer<'_> {
        let reduced = self.without_common_term(asked).or_else(|| self.without_common_operation(asked));
        let by_rest = reduced.and_then(|[left, right]| self.deeper()?.test(asked.predicate, left, right));
        by_rest
            .and_then(|result| result.because("that is its answer without what both sides have in common"))
            .or_else(|| {
                asked.either_way().into_iter().find_map(|asked| {
                    let order = self.order_by_operation(asked).or_else(|| self.order_by_monotony(asked));
                    let answer = order.and_then(|order| asked.given(order));
                    asked
                        .is(answer, "the way its operands are computed fixes their order")
                        .or_else(|| self.compare_extreme(asked))
                })
            })
    }

    /// `x + y` against `x + z` is `y` against `z`, unless a sum wraps.
    fn without_common_term(self, asked: Comparison<'_>) -> Option<[Term<'_>; 2]> {
        let Comparison { predicate, left, right, .. } = asked;
        let keeps_order = |sum: Term<'_>| {
            asked.is_equality() || sum.has(if predicate.is_signed() { Flag::NSW } else { Flag::NUW })
        };
        if let Some(rest) = left.beside(Opcode::Add, right).filter(|_| keeps_order(left)) {
            return Some([rest, right.zero()]);
        }
        if let Some(rest) = right.beside(Opcode::Add, left).filter(|_| keeps_order(right)) {
            return Some([left.zero(), rest]);
        }
        let rests = left
            .either_way(Opcode::Add)
            .find_map(|[common, rest]| Some([rest, right.beside(Opcode::Add, common)?]))?;
        // A sum that lies between its term and one that does not wrap does not wrap either.
        let is_within = |near: Term<'_>, far: Term<'_>| {
            let (near, far) = (near.int()?.signed(), far.int()?.signed());
            Some(predicate == Predicate::Slt && ((0..far).contains(&near) || (far < near && near <= 0)))
        };
        match (keeps_order(left), keeps_order(right)) {
            (true, true) => Some(rests),
            (false, true) => is_within(rests[0], rests[1])?.then_some(rests),
            (true, false) => is_within(rests[1], rests[0])?.then_some(rests),
            _ => None,
        }
    }

    /// A shift or a division that loses nothing keeps the order.
    fn without_common_operation(self, asked: Comparison<'_>) -> Option<[Term<'_>; 2]> {
        use Opcode::*;
        let Comparison { predicate, left, right, .. } = asked;
        let opcode = left.opcode().filter(|opcode| opcode.is_binary())?;
        let ([first, by], [other_first, other_by]) = (left.of(opcode)?, right.of(opcode)?);
        let has = |flag| (left.flags() & right.flags()).contains(flag);
        let is_signed = predicate.is_signed();
        if opcode == Shl && first == other_first && has(Flag::NUW) && (has(Flag::NSW) || !is_signed) {
            return first.is_non_zero(self.probe()).then_some([by, other_by]);
        }
        let keeps_order = match opcode {
            UDiv | LShr => has(Flag::EXACT) && !is_signed,
            SDiv => has(Flag::EXACT) && asked.is_equality(),
            AShr => has(Flag::EXACT),
            Shl => has(Flag::NSW) || (has(Flag::NUW) && !is_signed),
            _ => false,
        };
        (keeps_order && by == other_by).then_some([first, other_first])
    }

    /// How the left operand, by the operation that gives it, stands to the right one.
    fn order_by_operation(self, asked: Comparison<'_>) -> Option<Predicate> {
        use Opcode::*;
        let Comparison { predicate, left, right, .. } = asked;
        let probe = self.probe();
        let opcode = left.opcode().filter(|opcode| opcode.is_binary())?;
        let [first, second] = left.of(opcode)?;
        if let Some(other) =
            left.beside(Or, right).filter(|_| matches!(predicate, Predicate::Slt | Predicate::Sge))
        {
            let turns_negative = right.is_non_negative(probe) && other.is_negative(probe);
            let keeps_sign = right.is_negative(probe) || other.is_non_negative(probe);
            return (turns_negative || keeps_sign).then_some(if turns_negative {
                Predicate::Slt
            } else {
                Predicate::Sge
            });
        }
        match (opcode, first.int(), second.int()) {
            (URem, ..) if second == right => right.is_non_negative(probe).then_some(Predicate::Slt),
            (LShr | UDiv, _, Some(_)) => {
                let (dividend, divisor) = scaling(left, LShr, UDiv)?;
                if dividend == right {
                    return (divisor.unsigned() > 1 && right.is_non_zero(probe)).then_some(Predicate::Ult);
                }
                scaling(dividend, Shl, Mul)
                    .filter(|&(operand, factor)| operand == right && factor <= divisor)
                    .map(|_| Predicate::Ule)
            }
            (Sub, Some(zero), _) if zero.is_zero() && second.opcode() == Some(ZExt) => {
                let bound = right.int().filter(|bound| !bound.is_negative())?;
                Some(if bound.is_zero() { Predicate::Sle } else { Predicate::Slt })
            }
            (Shl, Some(power), _) if power.is_power_of_two() => {
                let may_vanish = !left.cannot_wrap() && !first.is(1);
                right
                    .int()
                    .filter(|it| !(it.is_power_of_two() || (it.is_zero() && may_vanish)))
                    .map(|_| Predicate::Ne)
            }
            (And | Or, _, Some(fewer)) => {
                let (_, more) = right
                    .with_constant(opcode)
                    .filter(|&(operand, more)| operand == first && fewer.is_subset_of(more))?;
                Some(with_signedness(
                    Predicate::Ule,
                    predicate.is_signed() && fewer.is_negative() == more.is_negative(),
                ))
            }
            _ => None,
        }
    }

    /// Some value is at most the left operand, and at least the right one.
    fn order_by_monotony<'a>(self, asked: Comparison<'a>) -> Option<Predicate> {
        use Opcode::*;
        let Comparison { left, right, .. } = Some(asked).filter(|it| it.given(Predicate::Uge).is_some())?;
        let mut below: SmallVec<[_; 3]> = smallvec![left];
        if left.opcode() == Some(Or) || left.calls("uadd.sat") {
            below.extend(left.operands().take(2));
        } else if left.has(Flag::NUW) {
            below.extend(
                left.either_way(Mul).filter(|[_, factor]| factor.is_non_zero(self.probe())).map(|[it, _]| it),
            );
        }
        let above = match right.opcode() {
            Some(And) => 2,
            Some(URem | UDiv | LShr) => 1,
            _ => right.calls("usub.sat").into(),
        };
        right
            .operands()
            .take(above)
            .chain([right])
            .any(|value| below.contains(&value))
            .then_some(Predicate::Uge)
    }

    /// A maximum or a minimum against one of its operands, or against its opposite.
    fn compare_extreme(self, asked: Comparison<'_>) -> Answer<'_> {
        const BECAUSE: &str = "a maximum is never below its operands, nor a minimum above them";
        let extreme = asked.left.extreme()?;
        let Some(rival) = extreme.beside(asked.right) else {
            let opposite = asked.right.extreme().filter(|other| other.order == extreme.order.swapped())?;
            let shares_operand =
                opposite.operands.into_iter().any(|operand| extreme.beside(operand).is_some());
            return asked.is(asked.given(extreme.order).filter(|_| shares_operand), BECAUSE);
        };
        asked.is(asked.given(extreme.order), BECAUSE).or_else(|| {
            // All that is left to ask is whether that operand wins.
            let if_it_wins = asked.given(Predicate::Eq).filter(|_| {
                asked.is_equality() || asked.predicate.is_signed() == extreme.order.is_signed()
            })?;
            let question = Comparison::new(extreme.order, asked.right, rival).answered(if_it_wins);
            let own = asked
                .left
                .under(Opcode::Select)
                .filter(|it| it.icmp().is_some_and(|it| it.is_same_as(question)));
            let result = own.or_else(|| Some(self.deeper()?.compare(question)?.term))?;
            result.because("it only asks which operand of the maximum or minimum wins")
        })
    }
}

/// `x` and `c`, if `term` is `x` multiplied or divided by `c`, be it with a shift.
fn scaling(term: Term<'_>, shift: Opcode, plain: Opcode) -> Option<(Term<'_>, Int)> {
    let shifted = term.with_constant(shift).map(|(operand, by)| (operand, by.with(1) << by.amount()));
    shifted.or(term.with_constant(plain)).filter(|(_, factor)| !factor.is_zero())
}
