//! What one condition says about another: `x < 5` answers `x < 10`.

use std::cmp::Ordering;

use super::Probe;
use crate::analysis::value::idioms::{Comparison, implies, or_equal, unanimous, with_signedness};
use crate::analysis::value::term::Term;
use crate::analysis::value::{ConstantRange, MAX_DEPTH};
use crate::ir::{Flag, InstId, Opcode, Predicate};

impl<'a> Term<'a> {
    /// What `other` is wherever this condition is `is_true`.
    pub fn implies(self, is_true: bool, other: Self) -> Option<bool> {
        self.implies_within(is_true, other, Probe::default())
    }

    /// The same, of a comparison.
    pub fn decides(self, is_true: bool, asked: Comparison<'a>) -> Option<bool> {
        self.decides_within(is_true, asked, Probe::default())
    }

    fn implies_within(self, is_true: bool, other: Self, probe: Probe) -> Option<bool> {
        if self == other {
            return Some(is_true);
        }
        if let Some(asked) = other.as_test() {
            return self.decides_within(is_true, asked, probe);
        }
        let probe = probe.deeper()?;
        if let Some(opposite) = other.complemented() {
            return self.implies_within(is_true, opposite, probe).map(|answer| !answer);
        }
        // One true part decides an `or`, and one false part an `and`.
        [true, false].into_iter().find(|&decisive| {
            let mut parts = other.logical(!decisive).into_iter().flatten();
            parts.any(|part| self.implies_within(is_true, part, probe) == Some(decisive))
        })
    }

    fn decides_within(self, is_true: bool, asked: Comparison<'a>, probe: Probe) -> Option<bool> {
        let probe = probe.deeper().filter(|_| self.is_vector() == asked.left.is_vector())?;
        let (condition, is_true) =
            self.complemented().map_or((self, is_true), |opposite| (opposite, !is_true));
        match condition.as_test() {
            Some(known) => known.answered(is_true).answers(asked),
            None => condition
                .logical(is_true)?
                .into_iter()
                .find_map(|part| part.decides_within(is_true, asked, probe)),
        }
    }

    /// `trunc nuw x to i1` is `x != 0`.
    fn as_test(self) -> Option<Comparison<'a>> {
        let narrowed = self.under(Opcode::Trunc).filter(|_| self.has(Flag::NUW));
        narrowed.map(|wide| Comparison::new(Predicate::Ne, wide, wide.zero())).or_else(|| self.comparison())
    }

    /// Whether it is at most `other`, by the one operation that makes either from the other.
    fn is_plainly_at_most(self, other: Self, is_signed: bool) -> bool {
        let (at_most, promise) =
            if is_signed { (Predicate::Sle, Flag::NSW) } else { (Predicate::Ule, Flag::NUW) };
        let is_extreme_of = |result: Self, order, operand| {
            result.extreme().is_some_and(|it| it.order == order && it.beside(operand).is_some())
        };
        let is_further = self.offset_by(promise).zip(other.offset_by(promise)).is_some_and(
            |((base, near), (other_base, far))| base == other_base && near.satisfies(at_most, far),
        );
        if self == other
            || is_further
            || is_extreme_of(self, at_most, other)
            || is_extreme_of(other, at_most.swapped(), self)
        {
            return true;
        }
        let added =
            other.beside(Opcode::Add, self).filter(|_| other.has(promise)).or(other.beside(Opcode::Or, self));
        if is_signed {
            return added.and_then(Term::int).is_some_and(|added| !added.is_negative());
        }
        added.is_some()
            || self.beside(Opcode::And, other).is_some()
            || self.under(Opcode::LShr) == Some(other)
            || self
                .with_constant(Opcode::UDiv)
                .is_some_and(|(dividend, by)| dividend == other && by.unsigned() > 1)
    }
}

impl<'a> Comparison<'a> {
    /// Its answer at `at`, by the branch on the only edge into that block.
    pub fn by_entry_condition(self, at: Option<InstId>) -> Option<bool> {
        let scope = self.left.scope;
        let (condition, is_true) = scope.facts.entry_condition(at?)?;
        scope.term(condition).decides(is_true, self)
    }

    /// The answer of `asked` wherever this holds.
    fn answers(self, asked: Self) -> Option<bool> {
        if self.opcode() != asked.opcode() {
            return None;
        }
        let (known, asked) = self.aligned_with(asked);
        if known.opcode() == Opcode::FCmp {
            return known.answers_for_floats(asked);
        }
        if known.left == asked.left && known.right.int().or(asked.right.int()).is_some() {
            let answer = known.answers_by_ranges(asked);
            if answer.is_some() || known.right.int().and(asked.right.int()).is_some() {
                return answer;
            }
        }
        let (premise, question) = known.in_one_signedness(asked);
        if known.left == asked.left && known.right == asked.right {
            return implies(premise, question);
        }
        known.answers_about_difference(asked).or_else(|| known.answers_about_carry(asked)).or_else(|| {
            let is_signed = premise.is_signed();
            let [inner, outer] =
                [known, asked].map(|it| if premise.holds(Some(Ordering::Less)) { it } else { it.swapped() });
            let is_wider = premise == question
                && !known.is_equality()
                && outer.left.is_plainly_at_most(inner.left, is_signed)
                && inner.right.is_plainly_at_most(outer.right, is_signed);
            is_wider.then_some(true)
        })
    }

    /// Turns both so that a common operand, if there is one, is on the left and is no constant.
    fn aligned_with(self, asked: Self) -> (Self, Self) {
        let asked = if self.left == asked.right { asked.swapped() } else { asked };
        let known = if asked.left == self.right { self.swapped() } else { self };
        let turns = known.right == asked.right && (known.left != asked.left || known.left.is_constant());
        if turns { (known.swapped(), asked.swapped()) } else { (known, asked) }
    }

    /// The two predicates. One with `samesign` may be read as the other is.
    fn in_one_signedness(self, asked: Self) -> (Predicate, Predicate) {
        let (premise, question) = (self.predicate, asked.predicate);
        match (self.flags.contains(Flag::SAMESIGN), asked.flags.contains(Flag::SAMESIGN)) {
            (true, _) => (with_signedness(premise, question.is_signed()), question),
            (_, true) => (premise, with_signedness(question, premise.is_signed())),
            _ => (premise, question),
        }
    }

    fn answers_by_ranges(self, asked: Self) -> Option<bool> {
        let bound =
            |it: Self| it.right.range(it.predicate.is_signed(), Probe { at: None, depth: MAX_DEPTH - 1 });
        let (known_bound, asked_bound) = (bound(self)?, bound(asked)?);
        let answer = |premise, question| {
            ConstantRange::allowed_by(premise, known_bound).compare(question, asked_bound)
        };
        let other_reading = |it: Self| {
            with_signedness(it.predicate, it.predicate.is_signed() != it.flags.contains(Flag::SAMESIGN))
        };
        answer(self.predicate, asked.predicate).or_else(|| {
            let has_one_promise = (self.flags ^ asked.flags).contains(Flag::SAMESIGN);
            has_one_promise.then(|| answer(other_reading(self), other_reading(asked)))?
        })
    }

    /// `a > b` gives the sign of `a - b`, and `a - b == 4` says that they differ.
    fn answers_about_difference(self, asked: Self) -> Option<bool> {
        if let Some(parts) = self.left.of::<2>(Opcode::Sub)
            && self.predicate == Predicate::Eq
            && asked.is_equality()
            && self.right.int().is_some_and(|distance| !distance.is_zero())
        {
            let candidates = [parts, parts.map(|part| part.under(Opcode::PtrToInt).unwrap_or(part))];
            let is_asked = |pair| asked.either_way().iter().any(|it| [it.left, it.right] == pair);
            return candidates.into_iter().any(is_asked).then(|| asked.predicate == Predicate::Ne);
        }
        let premise = with_signedness(
            self.predicate,
            self.predicate.is_signed() || self.flags.contains(Flag::SAMESIGN),
        );
        let bound = asked.right.int()?.signed();
        if asked.left.of(Opcode::Sub)? != [self.left, self.right] || !asked.left.has(Flag::NSW) {
            return None;
        }
        implies(premise, asked.predicate).filter(|&answer| match or_equal(premise) {
            Predicate::Sge => bound <= 0 && !answer,
            Predicate::Sle => bound >= 0 && answer,
            _ => false,
        })
    }

    /// `a + b < a` and `a + b < b` both ask whether the sum wraps.
    fn answers_about_carry(self, asked: Self) -> Option<bool> {
        let asks_for_carry = |it: Self| matches!(it.predicate, Predicate::Ult | Predicate::Uge);
        let is_same_sum =
            self.left == asked.left && self.left.beside(Opcode::Add, self.right) == Some(asked.right);
        (is_same_sum && asks_for_carry(self) && asks_for_carry(asked))
            .then_some(self.predicate == asked.predicate)
    }

    /// Tries each place that the common operand can have among the two others.
    fn answers_for_floats(self, asked: Self) -> Option<bool> {
        use Ordering::{Equal, Greater, Less};
        let bounds = match self.right == asked.right {
            _ if self.left != asked.left => return None,
            true => Equal,
            false => self.right.real()?.order(asked.right.real()?)?,
        };
        let outside = [
            (Less, Less),
            (Greater, Greater),
            (Equal, bounds),
            (bounds.reverse(), Equal),
            (bounds.reverse(), bounds),
        ];
        let places = outside.into_iter().map(|(one, other)| (Some(one), Some(other))).chain([(None, None)]);
        unanimous(
            places.filter(|place| self.predicate.holds(place.0)).map(|place| asked.predicate.holds(place.1)),
        )
    }
}
