//! Sums, products, quotients and shifts of integers.

use super::{Answer, FUEL, Query};
use crate::analysis::value::Int;
use crate::analysis::value::idioms::Comparison;
use crate::analysis::value::term::Term;
use crate::ir::{Flag, Opcode, Predicate};

impl Query {
    /// `add`, `sub` and `mul`.
    pub(super) fn arithmetic<'a>(
        self,
        opcode: Opcode,
        flags: Flag,
        left: Term<'a>,
        right: Term<'a>,
    ) -> Answer<'a> {
        use Opcode::*;
        let as_logic = || {
            if left.is_bool() && opcode == Mul && flags.contains(Flag::NSW) {
                return left.zero().because("the only other product of two bits, -1 × -1, overflows");
            }
            let query = self.deeper().filter(|_| left.is_bool())?;
            query.flagged_binary(if opcode == Mul { And } else { Xor }, Flag::empty(), left, right)
        };
        match opcode {
            Add => as_logic().or_else(|| self.reassociate(Add, left, right)),
            Sub => self
                .difference(flags, left, right)
                .or_else(as_logic)
                .or_else(|| self.of_equals(Sub, left, right)),
            _ => as_logic()
                .or_else(|| self.reassociate(Mul, left, right))
                .or_else(|| self.distribute(Mul, Add, left, right))
                .or_else(|| self.case_by_case(Mul, left, right)),
        }
    }

    fn difference<'a>(self, flags: Flag, left: Term<'a>, right: Term<'a>) -> Answer<'a> {
        if left.is_zero() && right.known_bits(self.probe()).is_some_and(|known| (known.max() << 1).is_zero())
        {
            let result = if flags.contains(Flag::NSW) { left } else { right };
            return result.because(
                "only zero and the most negative number can be negated here, and each gives itself",
            );
        }
        if let Some(result) = self.deeper().and_then(|query| query.cancel(left, right)) {
            return result.because("the other terms cancel");
        }
        let [(to, end), (from, start)] =
            [left.under(Opcode::PtrToInt)?, right.under(Opcode::PtrToInt)?].map(|it| it.strip_offsets(false));
        let bits = to.pointer_width()?;
        // A wider integer would show where an offset wraps.
        (to == from && left.width()? <= bits).then(|| {
            left.number(end - start).because("both addresses are a fixed distance from one pointer")
        })?
    }

    /// What is left of `left - right`, if a term of one side simplifies with the other side.
    fn cancel<'a>(self, left: Term<'a>, right: Term<'a>) -> Option<Term<'a>> {
        use Opcode::*;
        let minus = |left, right| self.binary(Sub, left, right);
        let narrowed = || {
            let wide = [left.under(Trunc)?, right.under(Trunc)?];
            let result = (wide[0].ty() == wide[1].ty()).then(|| minus(wide[0], wide[1]))??;
            match result.constant {
                Some(constant) => Some(left.made(left.folder().cast(Trunc, constant, left.ty())?)),
                None => result.extended().filter(|narrow| narrow.ty() == left.ty()),
            }
        };
        (left.either_way(Add).find_map(|[kept, term]| self.binary(Add, kept, minus(term, right)?)))
            .or_else(|| right.either_way(Add).find_map(|[term, rest]| minus(minus(left, term)?, rest)))
            .or_else(|| right.of(Sub).and_then(|[term, rest]| self.binary(Add, minus(left, term)?, rest)))
            .or_else(narrowed)
    }

    /// If the branch into this block has found the operands equal.
    pub(super) fn of_equals<'a>(self, opcode: Opcode, left: Term<'a>, right: Term<'a>) -> Answer<'a> {
        if self.fuel < FUEL || !Comparison::new(Predicate::Eq, left, right).by_entry_condition(self.at)? {
            return None;
        }
        let result = match opcode {
            Opcode::And | Opcode::Or => right,
            Opcode::UDiv | Opcode::SDiv => left.number(1),
            _ => left.zero(),
        };
        result.because("the branch into its block has found its operands equal")
    }

    /// Remainders too.
    pub(super) fn division<'a>(
        self,
        opcode: Opcode,
        flags: Flag,
        left: Term<'a>,
        right: Term<'a>,
    ) -> Answer<'a> {
        let is_quotient = matches!(opcode, Opcode::UDiv | Opcode::SDiv);
        let is_signed = matches!(opcode, Opcode::SDiv | Opcode::SRem);
        let pick = |quotient, remainder| if is_quotient { quotient } else { remainder };
        match right.known_bits(self.probe())?.max().unsigned() {
            0 => return left.poison().because("the divisor is always zero"),
            1 => return pick(left, left.zero()).because("the divisor is 0 or 1, and may not be 0"),
            _ => {}
        }
        if self.deeper().is_some_and(|query| query.is_smaller(left, right, is_signed)) {
            return pick(left.zero(), left).because("the dividend is always nearer to zero than the divisor");
        }
        self.of_equals(opcode, left, right).or_else(|| self.case_by_case(opcode, left, right)).or_else(|| {
            let divisor = right.int()?;
            if flags.contains(Flag::EXACT)
                && left.known_bits(self.probe())?.ones.trailing_zeros() < divisor.trailing_zeros()
            {
                return left.poison().because("the division is marked exact, and cannot be");
            }
            let (multiplied, factor) = left.with_constant(Opcode::Mul)?;
            if is_quotient {
                let undoes = flags.contains(Flag::EXACT)
                    && factor == divisor
                    && !factor.is_power_of_two()
                    && left.cannot_wrap();
                return undoes
                    .then(|| multiplied.because("it divides exactly by what was multiplied with"))?;
            }
            let [factor, divisor] =
                [factor, divisor].map(|it| if is_signed { it.abs() } else { it }.unsigned());
            (left.has(if is_signed { Flag::NSW } else { Flag::NUW }) && factor.checked_rem(divisor)? == 0)
                .then(|| left.zero().because("the dividend is a multiple of the divisor"))?
        })
    }

    /// In magnitude.
    fn is_smaller<'a>(self, dividend: Term<'a>, divisor: Term<'a>, is_signed: bool) -> bool {
        use Predicate::*;
        if !is_signed {
            let by_bits =
                divisor.int().and_then(|limit| Some(dividend.known_bits(self.probe())?.max() < limit));
            return by_bits == Some(true) || self.holds(Ult, dividend, divisor);
        }
        let around = |size: Int| [-size.abs(), size.abs()].map(|bound| dividend.number(bound.signed()));
        match (dividend.int(), divisor.int()) {
            (_, Some(lowest)) if lowest.is_signed_min() => self.holds(Ne, dividend, divisor),
            (_, Some(size)) => {
                self.holds(Sgt, dividend, around(size)[0]) && self.holds(Slt, dividend, around(size)[1])
            }
            (Some(size), _) if !size.is_signed_min() => {
                self.holds(Slt, divisor, around(size)[0]) || self.holds(Sgt, divisor, around(size)[1])
            }
            _ => false,
        }
    }

    pub(super) fn shift<'a>(
        self,
        opcode: Opcode,
        flags: Flag,
        left: Term<'a>,
        right: Term<'a>,
    ) -> Answer<'a> {
        let probe = self.probe();
        let amount = right.known_bits(probe)?;
        let bits = amount.bits();
        if amount.ones.amount() == bits {
            return left.poison().because("it shifts by its whole width or more");
        }
        if let Some(found) = self.case_by_case(opcode, left, right) {
            return Some(found);
        }
        if amount.zeros.trailing_ones() >= bits.next_power_of_two().ilog2() {
            return left.because("zero is the only valid amount that it can shift by");
        }
        let shifted = || left.known_bits(probe);
        match opcode {
            Opcode::Shl if flags.contains(Flag::NSW) => {
                let (before, after) = (shifted()?, shifted()?.binary(opcode, Flag::empty(), amount));
                if (before.is_negative() && after.is_non_negative())
                    || (before.is_non_negative() && after.is_negative())
                {
                    return left.poison().because("it is marked nsw, and always changes the sign");
                }
                (flags.contains(Flag::NUW) && right.is((bits - 1).into()))
                    .then(|| left.zero().because("only zero can be shifted that far without wrapping"))?
            }
            Opcode::Shl => None,
            _ if flags.contains(Flag::EXACT) && shifted()?.is_odd() => {
                left.because("an exact shift of an odd number can only be by zero")
            }
            Opcode::AShr => (left.sign_bits(probe) == bits)
                .then(|| left.because("all its bits are copies of the sign"))?,
            _ => left.either_way(Opcode::Or).find_map(|[high, low]| {
                let (field, by) = high
                    .with_constant(Opcode::Shl)
                    .filter(|&(_, by)| high.has(Flag::NUW) && Some(by) == right.int())?;
                (low.known_bits(probe)?.max() >> by.amount())
                    .is_zero()
                    .then(|| field.because("it takes out just the field that was put in"))?
            }),
        }
    }
}
