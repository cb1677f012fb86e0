//! Comparisons of integers and pointers: the order in which the rules are tried, and those for constants and
//! casts.

use super::{Answer, Query};
use crate::analysis::value::ConstantRange;
use crate::analysis::value::idioms::{Comparison, with_signedness};
use crate::analysis::value::term::Term;
use crate::analysis::value::tracking::Probe;
use crate::ir::{Constant, Flag, Opcode, Predicate};

impl<'a> Comparison<'a> {
    pub(super) fn is(self, answer: Option<bool>, because: &'static str) -> Answer<'a> {
        self.left.truth(answer?).because(because)
    }
}

impl Query {
    /// What `left predicate right` is equal to.
    pub(super) fn test<'a>(self, predicate: Predicate, left: Term<'a>, right: Term<'a>) -> Option<Term<'a>> {
        Some(self.compare(Comparison::new(predicate, left, right))?.term)
    }

    pub(super) fn holds<'a>(self, predicate: Predicate, left: Term<'a>, right: Term<'a>) -> bool {
        self.test(predicate, left, right).is_some_and(|answer| answer.is(1))
    }

    pub(super) fn compare(self, asked: Comparison<'_>) -> Answer<'_> {
        let facts = asked.left.facts();
        if let Some((left, right)) = asked.left.constant.zip(asked.right.constant) {
            return asked.left.folded(facts.fold_compare(asked.predicate, left, right));
        }
        let asked = if asked.left.is_constant() { asked.swapped() } else { asked };
        let asked = Comparison { right: asked.right.filled(), ..asked };
        let Comparison { left, right, .. } = asked;
        if right.is_poison() {
            return left.truth(false).poison().because("an operand is poison");
        }
        if asked.opcode() == Opcode::FCmp {
            return self.compare_floats(asked).or_else(|| self.compare_case_by_case(asked));
        }
        if self.is_undef(right) && asked.is_equality() {
            return left
                .made(Constant::undef(left.truth(false).ty()))
                .because("undef may be equal to it or not");
        }
        if left == right || self.is_undef(right) {
            return asked.is(asked.given(Predicate::Eq), "its operands are equal");
        }
        compare_booleans(asked)
            .or_else(|| self.compare_with_zero(asked))
            .or_else(|| self.compare_ranges(asked))
            .or_else(|| self.compare_before_casts(asked))
            .or_else(|| {
                let differ =
                    asked.is_equality() && !right.is_zero() && left.differs_from(right, self.probe());
                asked
                    .is(differ.then_some(asked.predicate == Predicate::Ne), "its operands can never be equal")
            })
            .or_else(|| self.known_order(asked))
            .or_else(|| self.compare_operations(asked))
            .or_else(|| {
                let mut assumed =
                    [left, right].into_iter().flat_map(|operand| operand.assumed_conditions(self.probe()));
                asked.is(assumed.find_map(|it| it.decides(true, asked)), "an llvm.assume decides it")
            })
            .or_else(|| asked.is(asked.by_entry_condition(self.at), "the branch into its block decides it"))
            .or_else(|| self.compare_pointers(asked))
            .or_else(|| self.compare_case_by_case(asked))
    }

    fn compare_with_zero(self, asked: Comparison<'_>) -> Answer<'_> {
        use Predicate::*;
        let (value, probe) = (Some(asked.left).filter(|_| asked.right.is_zero())?, self.probe());
        if let Some(answer) = asked.given(Uge) {
            return asked.is(Some(answer), "no unsigned number is below zero");
        }
        if !asked.predicate.is_signed() {
            let because =
                if value.is_pointer() { "the pointer is never null" } else { "its operand is never zero" };
            return asked.is(asked.given(Ugt).filter(|_| value.is_non_zero(probe)), because);
        }
        let known = value.known_bits(probe)?;
        let answer = match (known.is_negative(), known.is_non_negative()) {
            (true, _) => asked.given(Slt),
            (_, true) => asked.given(Sge).or_else(|| asked.given(Sgt).filter(|_| value.is_non_zero(probe))),
            _ => None,
        };
        asked.is(answer, "the sign of its operand is known")
    }

    fn compare_ranges(self, asked: Comparison<'_>) -> Answer<'_> {
        let Comparison { predicate, left, right, .. } = asked;
        let Some(bound) = right.int() else {
            let stated = |operand: Term<'_>| operand.facts().stated_range(operand.value?);
            return asked.is(
                stated(left)?.compare(predicate, stated(right)?),
                "the stated ranges of its operands decide it",
            );
        };
        let range = left.range(predicate.is_signed(), Probe::default())?;
        if let Some(answer) = range.compare(predicate, ConstantRange::between(bound, bound)) {
            return asked.is(Some(answer), "every value that its operand can have gives that answer");
        }
        if predicate == Predicate::Uge && right.is(1) && left.is_non_zero(self.probe()) {
            return asked.is(Some(true), "its operand is never zero");
        }
        let (_, factor) = left.with_constant(Opcode::Mul).filter(|(_, factor)| !factor.is_zero())?;
        let is_no_multiple = (left.has(Flag::NUW) && bound.unsigned() % factor.unsigned() != 0)
            || (left.has(Flag::NSW) && bound.signed().wrapping_rem(factor.signed()) != 0);
        asked.is(
            asked.given(Predicate::Ne).filter(|_| is_no_multiple),
            "the constant is no multiple of the factor",
        )
    }

    /// An extension and a `ptrtoint` keep the order.
    fn compare_before_casts(self, asked: Comparison<'_>) -> Answer<'_> {
        let Comparison { predicate, left, right, .. } = asked;
        let source = left.extended().or(left.addressed())?;
        let cast = left.opcode()?;
        let narrow_predicate =
            if cast == Opcode::ZExt { with_signedness(predicate, false) } else { predicate };
        let before = |predicate, other| {
            self.deeper()?
                .test(predicate, source, other)?
                .because("that is its answer for the values before the cast")
        };
        let Some(constant) = right.constant else {
            return before(narrow_predicate, right.under(cast).filter(|other| other.ty() == source.ty())?);
        };
        if cast == Opcode::PtrToInt {
            return before(
                predicate,
                left.made(left.folder().cast(Opcode::IntToPtr, constant, source.ty())?),
            );
        }
        let bound = right.int()?;
        let reach = ConstantRange::full(source.width()?).cast(cast, bound.bits());
        if reach.contains(bound.signed()) {
            return before(narrow_predicate, source.number(bound.signed()));
        }
        let answer = reach.compare(predicate, ConstantRange::between(bound, bound));
        asked.is(answer, "the constant lies outside all that the narrower type can hold").or_else(|| {
            // The constant lies between the extended numbers that are positive and those that are negative.
            let is_above = matches!(predicate, Predicate::Ugt | Predicate::Uge);
            before(if is_above { Predicate::Slt } else { Predicate::Sge }, source.zero())
        })
    }
}

fn compare_booleans(asked: Comparison<'_>) -> Answer<'_> {
    use Predicate::*;
    let Comparison { predicate, left, right, .. } = Some(asked).filter(|_| asked.left.is_bool())?;
    let by_table = asked.region().and_then(|region| match (region.contains(0), region.contains(1)) {
        (false, true) => Some(left),
        (true, false) => left.complemented(),
        (always, _) => Some(left.truth(always)),
    });
    by_table.and_then(|result| result.because("it gives that for both values of the bit")).or_else(|| {
        // As a signed number, true is -1.
        let implied = match predicate {
            Ule | Sge => left.implies(true, right),
            Uge | Sle => right.implies(true, left),
            _ => None,
        };
        asked.is(implied.filter(|&holds| holds), "one of the conditions implies the other")
    })
}
