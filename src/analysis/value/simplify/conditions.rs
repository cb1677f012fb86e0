//! The `and` or the `or` of two comparisons. An `or` is read as the `and` of their opposites.

use super::{Answer, Found, Query};
use crate::analysis::value::ConstantRange;
use crate::analysis::value::idioms::Comparison;
use crate::analysis::value::term::Term;
use crate::ir::{Flag, Opcode, Predicate};

/// What one comparison, if it holds, says of another.
type Verdict = Option<bool>;

impl Query {
    pub(super) fn join_conditions<'a>(self, is_and: bool, left: Term<'a>, right: Term<'a>) -> Answer<'a> {
        let orders = [(left, right), (right, left)];
        if let Some(found) =
            orders.into_iter().find_map(|(test, other)| self.with_equality(is_and, test, other))
        {
            return Some(found);
        }
        if let Some((_, overflow)) =
            orders.into_iter().find(|&(test, other)| guards_product(is_and, test, other))
        {
            return overflow.because("a product with a factor of zero cannot overflow anyway");
        }
        if let Some(cast) =
            left.opcode().filter(|&it| matches!(it, Opcode::ZExt | Opcode::SExt | Opcode::BitCast))
        {
            let (first, second) = (left.operand(0), right.under(cast)?);
            let found = self.join_comparisons(is_and, first, second).filter(|_| first.ty() == second.ty())?;
            return Some(Found {
                term: left.made(left.folder().cast(cast, found.term.constant?, left.ty())?),
                ..found
            });
        }
        self.join_comparisons(is_and, left, right)
    }

    fn join_comparisons<'a>(self, is_and: bool, left: Term<'a>, right: Term<'a>) -> Answer<'a> {
        [(right, left), (left, right)].into_iter().find_map(|(first, second)| {
            let [known, asked] =
                [first.comparison()?, second.comparison()?].map(|test| test.answered(is_and));
            match self.consequence(known, asked)? {
                true => first.because("the other comparison adds nothing to that one"),
                false if is_and => first.truth(false).because("its comparisons cannot both hold"),
                false => first.truth(true).because("one of its comparisons always holds"),
            }
        })
    }

    fn consequence<'a>(self, known: Comparison<'a>, asked: Comparison<'a>) -> Verdict {
        if known.opcode() == Opcode::FCmp || asked.opcode() == Opcode::FCmp {
            return is_a_number(known, asked);
        }
        by_regions(known, asked)
            .or_else(|| self.about_zero(known, asked))
            .or_else(|| self.given_zero(known, asked))
    }

    /// `asked` compares with zero, and `known` is an unsigned order.
    fn about_zero<'a>(self, known: Comparison<'a>, asked: Comparison<'a>) -> Verdict {
        if !asked.is_equality()
            || !asked.right.is_zero()
            || known.is_equality()
            || known.predicate.is_signed()
        {
            return None;
        }
        let is_strict = matches!(known.predicate, Predicate::Ult | Predicate::Ugt);
        let by_difference = asked.left.of(Opcode::Sub).is_some_and(|[from, taken]| {
            let sum = known.about(asked.left).filter(|it| it.predicate == Predicate::Uge && it.right == from);
            (is_strict && known.about(from).is_some_and(|it| it.right == taken))
                || (sum.is_some() && taken.is_non_zero(self.probe()))
        });
        let by_order = known.about(asked.left).is_some_and(|it| {
            it.predicate == Predicate::Ugt
                || (it.predicate == Predicate::Uge && it.right.is_non_zero(self.probe()))
        });
        (by_difference || by_order).then_some(asked.predicate == Predicate::Ne)
    }

    /// `known` says that something is zero.
    fn given_zero<'a>(self, known: Comparison<'a>, asked: Comparison<'a>) -> Verdict {
        if known.predicate != Predicate::Eq || !known.right.is_zero() || asked.predicate.is_signed() {
            return None;
        }
        if let Some([from, taken]) = known.left.of(Opcode::Sub)
            && asked.about(from).is_some_and(|it| it.right == taken)
        {
            return asked.given(Predicate::Eq);
        }
        if asked.left.calls("ctpop") && asked.left.operand(0) == known.left {
            return Some(asked.region()?.contains(0));
        }
        let asked = asked.about(known.left)?;
        asked.given(if asked.right.is_non_zero(self.probe()) { Predicate::Ult } else { Predicate::Ule })
    }

    /// `test` compares two values for equality, so one may stand for the other in `other`.
    fn with_equality<'a>(self, is_and: bool, test: Term<'a>, other: Term<'a>) -> Answer<'a> {
        let equality = test.icmp().filter(|it| it.is_equality())?;
        let replaced =
            |it: Comparison<'a>| self.without_undef().substitute(other, &[(it.left, it.right)], true);
        let if_equal = equality.either_way().into_iter().find_map(replaced)?;
        let decides = if_equal.int()?.is_zero() == is_and;
        let result = match (equality.predicate == Predicate::Eq) == is_and {
            true if decides => if_equal,
            true => test,
            false if decides => other,
            false => return None,
        };
        result.because("one condition is settled wherever the values in the other are equal")
    }
}

/// Both compare one value, or one with a constant added, with constants.
fn by_regions<'a>(known: Comparison<'a>, asked: Comparison<'a>) -> Verdict {
    let (region, wanted) = (known.region()?, asked.region()?);
    let reached = match asked.left.with_constant(Opcode::Add) {
        _ if known.left == asked.left => region,
        Some((base, step)) if base == known.left && known.right.int() == Some(step) => {
            let flags = asked.left.flags() & (Flag::NUW | Flag::NSW);
            let sums = region.binary(Opcode::Add, flags, ConstantRange::between(step, step));
            return sums.intersect(wanted).is_empty().then_some(false);
        }
        _ => return None,
    };
    if reached.intersect(wanted).is_empty() { Some(false) } else { wanted.includes(reached).then_some(true) }
}

/// An ordered comparison that holds has no NaN among its operands.
fn is_a_number<'a>(known: Comparison<'a>, asked: Comparison<'a>) -> Verdict {
    let is_about = |operand: Term<'a>| {
        operand == asked.left || (operand.calls("fabs") && operand.operand(0) == asked.left)
    };
    let asks_for_nan = matches!(asked.predicate, Predicate::Ord | Predicate::Uno) && asked.right.is_zero();
    (asks_for_nan && !known.predicate.holds(None) && (is_about(known.left) || is_about(known.right)))
        .then_some(asked.predicate == Predicate::Ord)
}

/// Whether `test` only keeps a factor of zero from the check for overflow that `other` makes.
fn guards_product<'a>(is_and: bool, test: Term<'a>, other: Term<'a>) -> bool {
    let overflow = if is_and { Some(other) } else { other.complemented() };
    let Some((Opcode::Mul, factors)) = overflow.and_then(|overflow| overflow.checked_arithmetic(1)) else {
        return false;
    };
    test.icmp().map(|test| test.answered(is_and)).is_some_and(|test| {
        test.predicate == Predicate::Ne && test.right.is_zero() && factors.contains(&test.left)
    })
}
