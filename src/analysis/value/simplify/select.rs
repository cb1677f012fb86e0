//! A `select` whose condition is known, or does not matter.

use super::{Answer, Operation, Query};
use crate::analysis::value::idioms::{Comparison, or_equal};
use crate::analysis::value::term::Term;
use crate::analysis::value::{ConstantRange, Int};
use crate::ir::{Flag, Opcode, Predicate};

impl Query {
    pub(super) fn select<'a>(self, operation: Operation<'_, 'a>) -> Answer<'a> {
        let &[condition, yes, no] = operation.operands else { return None };
        if self.is_undef(condition) && !condition.is_poison() {
            return if no.is_constant() { no } else { yes }
                .because("its condition is undef, and may choose either arm");
        }
        let beside_undef = |(arm, other): (Term<'a>, Term<'a>)| {
            (self.is_undef(arm) && other.implies_poison(condition))
                .then(|| other.because("its other arm is undef"))?
        };
        self.identity(operation)
            .or_else(|| [(yes, no), (no, yes)].into_iter().find_map(beside_undef))
            .or_else(|| chooses_extreme(condition.icmp()?, yes, no))
            .or_else(|| chooses_by_bits(condition, yes, no))
            .or_else(|| self.chooses_between_equals(condition.comparison()?, operation.flags, yes, no))
            .or_else(|| {
                let (known, is_true) = condition.facts().entry_condition(self.at?)?;
                let arm = if condition.scope.term(known).implies(is_true, condition)? { yes } else { no };
                arm.because("the branch into its block decides its condition")
            })
    }

    /// `x == y ? a : b` is `b`, if that is the same as `a` wherever `x` and `y` are equal.
    fn chooses_between_equals<'a>(
        self,
        test: Comparison<'a>,
        flags: Flag,
        yes: Term<'a>,
        no: Term<'a>,
    ) -> Answer<'a> {
        const BECAUSE: &str = "its arms are the same wherever the compared values are equal";
        let (if_equal, otherwise) = match test.predicate {
            Predicate::Eq | Predicate::Oeq => (yes, no),
            Predicate::Ne | Predicate::Une => (no, yes),
            _ => return None,
        };
        let agree = |pairs: &[(Term<'a>, Term<'a>)]| {
            let exact = self.without_undef().substitute(otherwise, pairs, false).unwrap_or(otherwise);
            exact == self.substitute(if_equal, pairs, true).unwrap_or(if_equal)
        };
        let are_arms = test.about(yes).is_some_and(|it| it.right == no);
        let by_whole = test
            .either_way()
            .into_iter()
            .any(|it| may_stand_for(it.left, it.right) && agree(&[(it.left, it.right)]));
        // All bits of an `or` are clear, or all of an `and` are set, just if those of both operands are.
        let parts = test.left.of::<2>(if test.right.is_zero() { Opcode::Or } else { Opcode::And });
        let by_parts = || {
            parts
                .filter(|_| test.right.is(0) || test.right.is(-1))
                .is_some_and(|it| agree(&it.map(|part| (part, test.right))))
        };
        (by_whole || by_parts() || (are_arms && flags.contains(Flag::NSZ)))
            .then(|| otherwise.because(BECAUSE))?
    }
}

/// Whether `new` may replace `old` where they compare equal. The two zeros do, and are not the same. Equal
/// pointers may differ in what they can reach.
fn may_stand_for<'a>(old: Term<'a>, new: Term<'a>) -> bool {
    if old.is_float() {
        let is_plain =
            |term: Term<'_>| term.real().is_some_and(|it| !it.with_sign(false).is(0.0) && !it.is_subnormal());
        return is_plain(old) || is_plain(new);
    }
    !old.types().is_pointer(old.types().scalar(old.ty()))
        || new.is_zero()
        || (new.is_constant() && new.object_size().is_some_and(|size| size != 0))
        || old.underlying_object() == new.underlying_object()
}

/// One arm is a compared value, and the other a maximum or a minimum of both, or a limit that cannot be passed.
fn chooses_extreme<'a>(test: Comparison<'a>, yes: Term<'a>, no: Term<'a>) -> Answer<'a> {
    const BECAUSE: &str = "the comparison is one that a maximum or a minimum makes anyway";
    [(yes, no, true), (no, yes, false)].into_iter().find_map(|(plain, other, is_true)| {
        let test = test.about(plain)?.answered(is_true);
        let Some(extreme) = other.extreme().filter(|_| other.intrinsic().is_some()) else {
            let missed = test
                .region()
                .map(ConstantRange::inverse)
                .filter(|_| other == test.right && !test.is_equality())?;
            return missed.single_element().filter(|&it| other.is(it)).and_then(|_| plain.because(BECAUSE));
        };
        extreme.beside(plain).filter(|&rival| rival == test.right)?;
        let result = match or_equal(test.predicate) {
            order if order == extreme.order || order == Predicate::Eq => other,
            order if order == extreme.order.swapped() || order == Predicate::Ne => plain,
            _ => return None,
        };
        result.because(BECAUSE)
    })
}

/// One arm is the tested value, and the other is that with the tested bits cleared or set.
fn chooses_by_bits<'a>(condition: Term<'a>, yes: Term<'a>, no: Term<'a>) -> Answer<'a> {
    let (value, mask, is_true_if_clear) = bit_test(condition)?;
    let (if_clear, if_set) = if is_true_if_clear { (yes, no) } else { (no, yes) };
    let changed = [(yes, no), (no, yes)].into_iter().find(|&(plain, _)| plain == value)?.1;
    let sets_bit = changed.with_constant(Opcode::Or) == Some((value, mask)) && mask.is_power_of_two();
    let result = match changed.with_constant(Opcode::And) == Some((value, !mask)) {
        true => if_set,
        false if sets_bit && !(if_clear == changed && changed.has(Flag::DISJOINT)) => if_clear,
        false => return None,
    };
    result.because("its arms differ only in the bits that its condition tests")
}

/// The value and the bits of it that a condition asks about, and whether it holds if all of them are clear.
fn bit_test(condition: Term<'_>) -> Option<(Term<'_>, Int, bool)> {
    if let Some(value) = condition.under(Opcode::Trunc) {
        return Some((value, Int::new(1, value.width()?), false));
    }
    let test = condition.icmp()?;
    if test.is_equality() {
        let (value, mask) = test.left.with_constant(Opcode::And).filter(|_| test.right.is_zero())?;
        return Some((value, mask, test.predicate == Predicate::Eq));
    }
    let region = test.region()?;
    let [least, most] = if region.contains(0) { region } else { region.inverse() }.bounds(false);
    let value = test.left.under(Opcode::Trunc).unwrap_or(test.left);
    (least.is_zero() && most.next().is_power_of_two()).then_some((
        value,
        (!most).zext(value.width()?),
        region.contains(0),
    ))
}
