//! What the outcome of an `icmp` says about a value that it compares, or that it compares something made from.

use super::Solver;
use super::conditions::Reach;
use crate::analysis::patterns::plus_constant;
use crate::analysis::value::{ConstantRange, Int, KnownBits, Lattice};
use crate::ir::{Function, InstId, Opcode, Predicate, Value};

impl Solver<'_> {
    pub fn given_comparison(
        &mut self,
        value: Value,
        compare: InstId,
        outcome: bool,
        reach: Reach,
    ) -> Option<Lattice> {
        let (module, function) = (self.facts.module, self.facts.function);
        let [left, right] = [0, 1].map(|index| function.operand(compare, index));
        let written = function.inst(compare).predicate().expect("a comparison");
        let predicate = if outcome { written } else { written.inverse(Opcode::ICmp) };
        match (function.constant(right).filter(|_| left == value), predicate) {
            (Some(constant), Predicate::Eq) => return Some(Lattice::of_constant(&module.types, constant)),
            (Some(constant), Predicate::Ne) => return Some(Lattice::all_but(&module.types, constant)),
            _ => {}
        }
        let Some(bits) = self.width(value).filter(|_| module.types.is_int(function.type_of(value))) else {
            return Some(Lattice::Overdefined);
        };

        for (side, predicate, other) in [(left, predicate, right), (right, predicate.swapped(), left)] {
            let Some(offset) = offset_of(function, side, value, predicate) else { continue };
            let bound = match function.int_value(other) {
                Some(number) => ConstantRange::single(number, bits),
                None if reach == Reach::Constants => ConstantRange::full(bits),
                None => {
                    let block = function.block_of(compare).expect("a placed instruction");
                    self.in_block(other, block, compare)?.lattice.as_range(module, bits, false)
                }
            };
            let allowed = ConstantRange::allowed_by(predicate, bound);
            return Some(Lattice::of_range(allowed.offset(offset.wrapping_neg()), false));
        }

        let by_result = || {
            let operation = left.as_inst().filter(|&it| function.operands(it).next() == Some(value))?;
            let result = Int::new(function.int_value(right)?, self.width(left)?);
            operand_given_result(function, operation, predicate, result, bits)
        };
        let range = by_result().or_else(|| self.difference_given(value, predicate, [left, right], bits));
        Some(range.map_or(Lattice::Overdefined, |range| Lattice::of_range(range, false)))
    }

    /// `a - b` is zero just if `a == b`, for addresses too.
    fn difference_given(
        &self,
        value: Value,
        predicate: Predicate,
        [left, right]: [Value; 2],
        bits: u32,
    ) -> Option<ConstantRange> {
        let function = self.facts.function;
        let difference = function.defined_by(value, Opcode::Sub)?;
        let is_whole = self.facts.module.data_layout.pointer_bits() == u64::from(bits);
        let terms = [0, 1].map(|index| {
            let term = function.operand(difference, index);
            let address = function.defined_by(term, Opcode::PtrToInt).filter(|_| is_whole);
            address.map_or(term, |cast| function.operand(cast, 0))
        });
        (matches!(predicate, Predicate::Eq | Predicate::Ne)
            && (terms == [left, right] || terms == [right, left]))
        .then(|| ConstantRange::exactly(predicate, 0, bits))
    }
}

/// The `k` for which `side predicate x` implies `value + k predicate x`.
fn offset_of(function: &Function, side: Value, value: Value, predicate: Predicate) -> Option<i128> {
    let combines = |opcode| {
        function
            .defined_by(side, opcode)
            .is_some_and(|it| function.operands(it).any(|operand| operand == value))
    };
    match (plus_constant(function, side), plus_constant(function, value), predicate) {
        _ if side == value => Some(0),
        (Some((base, added)), ..) if base == value => Some(added),
        (_, Some((base, added)), _) if base == side => Some(added.wrapping_neg()),
        // An `or` is never less than its operands, and an `and` never more.
        (.., Predicate::Ult | Predicate::Ule) if combines(Opcode::Or) => Some(0),
        (.., Predicate::Ugt | Predicate::Uge) if combines(Opcode::And) => Some(0),
        _ => None,
    }
}

/// The range of the first operand of `operation`, which has `bits` bits, if `operation predicate result` holds.
fn operand_given_result(
    function: &Function,
    operation: InstId,
    predicate: Predicate,
    result: Int,
    bits: u32,
) -> Option<ConstantRange> {
    let results = ConstantRange::exactly(predicate, result.signed(), result.bits());
    let second = || Some(Int::new(function.int_value(function.operand(operation, 1))?, bits));
    match (function.opcode(operation), predicate) {
        (Opcode::Call, _) if function.calls_intrinsic(operation, "ctpop") => {
            let [fewest, most] = results.unsigned_bounds().map(|count| count.min(bits.into()) as u32);
            Some(ConstantRange::between(Int::low_ones(fewest, bits), Int::high_ones(most, bits)))
        }
        (Opcode::And, Predicate::Eq) => {
            Some(ConstantRange::of_known_bits(KnownBits::of_masked(result, second()?), false))
        }
        (Opcode::And, Predicate::Ne) => {
            Some(ConstantRange::masked_not_equal(second()?.signed(), result.signed(), bits))
        }
        // Neither can make a number greater.
        (Opcode::URem | Opcode::Trunc, _) if !results.is_empty() => {
            Some(ConstantRange::inclusive(results.unsigned_bounds()[0].cast_signed(), -1, bits))
        }
        (Opcode::AShr, _) if predicate.is_signed() => before_shift(predicate, result, second()?.amount()),
        _ => None,
    }
}

/// `x >> by < c` just if `x < c << by`, provided that shifting `c` loses nothing.
fn before_shift(predicate: Predicate, result: Int, by: u32) -> Option<ConstantRange> {
    let bits = result.bits();
    let limit = match predicate {
        Predicate::Slt | Predicate::Sge => result,
        _ if result == Int::signed_max(bits) => return None,
        _ => result.next(),
    };
    let shifted = limit.with(limit.signed().checked_shl(by).filter(|_| by < bits)?);
    // No shifted number is below the least one, though LLVM's range for that case is the full one.
    if shifted.ashr(by) != limit || shifted.is_signed_min() {
        return None;
    }
    let below = ConstantRange::between(Int::signed_min(bits), shifted.previous());
    Some(if matches!(predicate, Predicate::Slt | Predicate::Sle) { below } else { below.inverse() })
}
