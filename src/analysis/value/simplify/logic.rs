//! `and`, `or` and `xor` on the bits of integers.

use super::{Answer, Query};
use crate::analysis::value::Int;
use crate::analysis::value::term::Term;
use crate::ir::{Flag, Opcode};

impl Query {
    pub(super) fn logic<'a>(self, opcode: Opcode, left: Term<'a>, right: Term<'a>) -> Answer<'a> {
        use Opcode::*;
        let orders = [(left, right), (right, left)];
        if orders.into_iter().any(|(one, other)| are_complements(one, other)) {
            return left
                .number(-i128::from(opcode != And))
                .because("each operand has just the bits that the other lacks");
        }
        if opcode == Xor {
            return self.reassociate(Xor, left, right).or_else(|| self.of_equals(Xor, left, right));
        }
        let is_and = opcode == And;
        let by_bits = |(one, other)| if is_and { self.mask(one, other) } else { self.merge(one, other) };
        (orders.into_iter().find_map(by_bits))
            .or_else(|| self.join_conditions(is_and, left, right))
            .or_else(|| self.reassociate(opcode, left, right))
            .or_else(|| self.distribute(opcode, if is_and { Or } else { And }, left, right))
            .or_else(|| is_and.then(|| self.distribute(And, Xor, left, right))?)
            .or_else(|| self.case_by_case(opcode, left, right))
            .or_else(|| join_implied(is_and, left, right))
            .or_else(|| self.of_equals(opcode, left, right))
    }

    /// `value & mask`.
    fn mask<'a>(self, value: Term<'a>, mask: Term<'a>) -> Answer<'a> {
        let probe = self.probe();
        let decremented =
            value.with_constant(Opcode::Add).filter(|(_, step)| step.is_all_ones()).map(|(it, _)| it);
        if value.negated() == Some(mask) && mask.is_power_of_two(true, probe) {
            return mask.because("a power of two and its negative share just that bit");
        }
        if decremented == Some(mask) && mask.is_power_of_two(true, probe) {
            return mask.zero().because("a power of two shares no bit with the number before it");
        }
        let kept = mask.int()?;
        let all = Int::all_ones(kept.bits());
        let reachable = value.with_constant(Opcode::Shl).map(|(_, by)| all << by.amount());
        let reachable = reachable.or(value.with_constant(Opcode::LShr).map(|(_, by)| all >> by.amount()));
        if reachable.is_some_and(|reachable| reachable.is_subset_of(kept)) {
            return value.because("the shift has already cleared all that the mask clears");
        }
        if let Some(power) =
            decremented.filter(|power| kept.is_power_of_two() && power.is_power_of_two(false, probe))
            && kept.leading_zeros() <= power.known_bits(probe)?.max().leading_zeros()
        {
            return mask.zero().because("the mask's bit lies above all those of the other operand");
        }
        value.either_way(Opcode::Or).find_map(|[high, low]| {
            let (field, by) = high.with_constant(Opcode::Shl).filter(|_| high.has(Flag::NUW))?;
            let extent = |part: Term<'_>| Some(all >> part.known_bits(probe)?.max().leading_zeros());
            let (high_bits, low_bits) = (extent(field)? << by.amount(), extent(low)?);
            let takes_only = |taken: Int, left: Int| taken.is_subset_of(kept) && left.is_subset_of(!kept);
            let result = match (takes_only(low_bits, high_bits), takes_only(high_bits, low_bits)) {
                _ if !(low_bits >> by.amount()).is_zero() => return None,
                (true, _) => low,
                (_, true) => high,
                _ => return None,
            };
            result.because("the mask keeps just one of the two fields that were joined")
        })
    }

    /// `high | low`.
    fn merge<'a>(self, high: Term<'a>, low: Term<'a>) -> Answer<'a> {
        let ones_shifted =
            |term: Term<'a>, opcode| term.of(opcode).filter(|[ones, _]| ones.is(-1)).map(|[_, by]| by);
        if let Some((up, down)) = ones_shifted(high, Opcode::Shl).zip(ones_shifted(low, Opcode::LShr)) {
            let total =
                |(one, other): (Term<'a>, _)| one.of(Opcode::Sub).filter(|&[_, it]| it == other)?[0].int();
            let total = [(up, down), (down, up)].into_iter().find_map(total)?;
            return (total.unsigned() <= total.bits().into())
                .then(|| high.number(-1).because("the two runs of ones meet"))?;
        }
        let ((sum, high_mask), (base, low_mask)) =
            (high.with_constant(Opcode::And)?, low.with_constant(Opcode::And)?);
        let added = sum
            .beside(Opcode::Add, base)
            .filter(|_| high_mask == !low_mask && (low_mask & low_mask.next()).is_zero())?;
        (low_mask.is_subset_of(added.known_bits(self.probe())?.zeros))
            .then(|| sum.because("the addition leaves alone the low bits that are put back"))?
    }
}

/// `x + c` and `~c - x`, or `x ^ c` and `x ^ ~c`.
fn are_complements<'a>(one: Term<'a>, other: Term<'a>) -> bool {
    let subtracted = other.of(Opcode::Sub).and_then(|[from, operand]| Some((operand, from.int()?)));
    let pairs = [
        (one.with_constant(Opcode::Add), subtracted),
        (one.with_constant(Opcode::Xor), other.with_constant(Opcode::Xor)),
    ];
    pairs
        .into_iter()
        .any(|(first, second)| first.is_some() && first == second.map(|(operand, int)| (operand, !int)))
}

/// Where one condition leaves the result open, it may decide the other.
fn join_implied<'a>(is_and: bool, left: Term<'a>, right: Term<'a>) -> Answer<'a> {
    [(left, right), (right, left)].into_iter().filter(|_| left.is_bool()).find_map(|(one, other)| {
        let result = if one.implies(is_and, other)? == is_and { one } else { one.truth(!is_and) };
        result.because("one of its conditions decides the other")
    })
}
