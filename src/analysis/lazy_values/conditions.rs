//! What the outcome of a condition says about a value.

use super::Solver;
use crate::analysis::patterns::{Overflowing, logical, negated, overflowing};
use crate::analysis::value::{ConstantRange, Int, Lattice};
use crate::ir::{Flag, InstId, Opcode, Value};

/// How many `and`s, `or`s and `not`s deep a comparison may lie.
const MAX_DEPTH: u32 = 5;

/// How far to look for the range of what a value is compared with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Constants,
    /// This may raise a new question.
    Blocks,
}

impl Solver<'_> {
    pub fn stated_by(&mut self, value: Value, condition: Value, outcome: bool) -> Lattice {
        self.given(value, condition, outcome, Reach::Constants).expect("constants raise no question")
    }

    pub fn given(&mut self, value: Value, condition: Value, outcome: bool, reach: Reach) -> Option<Lattice> {
        self.given_within(value, condition, outcome, reach, MAX_DEPTH)
    }

    fn given_within(
        &mut self,
        value: Value,
        condition: Value,
        outcome: bool,
        reach: Reach,
        depth: u32,
    ) -> Option<Lattice> {
        let (module, function) = (self.facts.module, self.facts.function);
        if let Some(compare) = function.defined_by(condition, Opcode::ICmp) {
            return self.given_comparison(value, compare, outcome, reach);
        }
        let range = match (function.defined_by(condition, Opcode::Trunc), overflowing(function, condition, 1))
        {
            (Some(trunc), _) => self.given_low_bit(value, trunc, outcome),
            (_, Some(operation)) => self.given_overflow(value, operation, outcome),
            _ if depth == 0 => None,
            _ => {
                if let Some(inner) = negated(function, condition) {
                    return self.given_within(value, inner, !outcome, reach, depth - 1);
                }
                let Some((is_and, [left, right])) = logical(&module.types, function, condition) else {
                    return Some(Lattice::Overdefined);
                };
                let mut left = self.given_within(value, left, outcome, reach, depth - 1)?;
                let right = self.given_within(value, right, outcome, reach, depth - 1)?;
                if is_and == outcome {
                    return Some(left.intersect(&right));
                }
                left.merge(module, &right);
                return Some(left);
            }
        };
        Some(range.map_or(Lattice::Overdefined, |range| Lattice::of_range(range, false)))
    }

    fn given_low_bit(&self, value: Value, trunc: InstId, is_set: bool) -> Option<ConstantRange> {
        let function = self.facts.function;
        let bits = self.width(value).filter(|_| function.operand(trunc, 0) == value)?;
        Some(match function.inst(trunc).has_flag(Flag::NUW) {
            true => ConstantRange::single(is_set.into(), bits),
            false => ConstantRange::single(if is_set { 0 } else { -1 }, bits).inverse(),
        })
    }

    fn given_overflow(&self, value: Value, operation: Overflowing, overflows: bool) -> Option<ConstantRange> {
        let function = self.facts.function;
        let bits = self.width(value).filter(|_| function.operand(operation.call, 0) == value)?;
        let other = Int::new(function.splat_value(function.operand(operation.call, 1))?, bits);
        let safe = without_overflow(operation, other);
        Some(if overflows { safe.inverse() } else { safe })
    }
}

/// Just the left operands with which the operation does not overflow.
fn without_overflow(Overflowing { opcode, is_signed, .. }: Overflowing, right: Int) -> ConstantRange {
    let bits = right.bits();
    let [least, most] = [Int::signed_min(bits), Int::signed_max(bits)].map(Int::signed);
    let by = right.signed();
    let [first, last] = match (opcode, is_signed) {
        _ if by == 0 => [0, -1],
        (Opcode::Add, false) => [0, !by],
        (Opcode::Sub, false) => [by, -1],
        (_, false) => [0, (Int::all_ones(bits).unsigned() / right.unsigned()).cast_signed()],
        (Opcode::Add, _) if by > 0 => [least, most - by],
        (Opcode::Add, _) => [least - by, most],
        (Opcode::Sub, _) if by > 0 => [least + by, most],
        (Opcode::Sub, _) => [least, most + by],
        _ if by == -1 => [-most, most],
        _ if by > 0 => [least / by, most / by],
        _ => [most / by, least / by],
    };
    ConstantRange::inclusive(first, last, bits)
}

#[test]
fn the_operands_without_overflow_are_exactly_those_whose_result_fits() {
    use cranelift_entity::EntityRef;
    for (opcode, is_signed) in
        [Opcode::Add, Opcode::Sub, Opcode::Mul].into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let numbers = if is_signed { -16..16 } else { 0..32 };
        for right in numbers.clone() {
            let safe =
                without_overflow(Overflowing { call: InstId::new(0), opcode, is_signed }, Int::new(right, 5));
            for left in numbers.clone() {
                let result = match opcode {
                    Opcode::Add => left + right,
                    Opcode::Sub => left - right,
                    _ => left * right,
                };
                assert_eq!(safe.contains(left), numbers.contains(&result), "{left} {opcode:?} {right}");
            }
        }
    }
}
