//! What a `select` can give: either arm, as far as the condition lets that arm be chosen.

use super::Solver;
use crate::analysis::value::{ConstantRange, Lattice};
use crate::ir::{BlockId, Flag, Function, InstId, Opcode, Predicate, Value};

/// How many operations deep a condition is searched for `undef`.
const MAX_DEPTH: u32 = 5;

impl Solver<'_> {
    pub fn select(&mut self, select: InstId, block: BlockId) -> Option<Lattice> {
        let (module, function) = (self.facts.module, self.facts.function);
        let [condition, yes, no] = [0, 1, 2].map(|index| function.operand(select, index));
        let mut if_true = self.in_block(yes, block, select)?.lattice;
        let mut if_false = self.in_block(no, block, select)?.lattice;
        if let Some(bits) = if_true.range().or(if_false.range()).map(ConstantRange::bits) {
            let ranges = [&if_true, &if_false].map(|arm| arm.as_range(module, bits, false));
            if let Some(range) =
                extreme(function, select, ranges).or_else(|| magnitude(function, select, ranges))
            {
                return Some(Lattice::of_range(range, if_true.may_be_undef() || if_false.may_be_undef()));
            }
        }
        if self.is_never_undef(condition) {
            if_true = if_true.intersect(&self.stated_by(yes, condition, true));
            if_false = if_false.intersect(&self.stated_by(no, condition, false));
        }
        if_true.merge(module, &if_false);
        Some(if_true)
    }

    /// A condition on `undef` may hold for one choice of it, while the arm takes another.
    pub fn is_never_undef(&self, condition: Value) -> bool {
        self.has_no_undef(condition, MAX_DEPTH)
    }

    /// Poison does no harm here, so an operation's flags do not matter.
    fn has_no_undef(&self, value: Value, depth: u32) -> bool {
        let function = self.facts.function;
        let computes = |opcode: Opcode| {
            opcode.is_binary() || opcode.is_cast() || matches!(opcode, Opcode::ICmp | Opcode::FCmp)
        };
        let operation = value.as_inst().filter(|&inst| depth > 0 && computes(function.opcode(inst)));
        self.facts.is_well_defined(value, None)
            || operation
                .is_some_and(|inst| function.operands(inst).all(|it| self.has_no_undef(it, depth - 1)))
    }
}

fn comparison(function: &Function, select: InstId) -> Option<(Predicate, [Value; 2])> {
    let compare = function.defined_by(function.operand(select, 0), Opcode::ICmp)?;
    Some((function.inst(compare).predicate()?, [0, 1].map(|index| function.operand(compare, index))))
}

/// Of `a < b ? a : b` and its kin.
fn extreme(function: &Function, select: InstId, [one, other]: [ConstantRange; 2]) -> Option<ConstantRange> {
    use Predicate::*;
    let [yes, no] = [1, 2].map(|index| function.operand(select, index));
    let predicate = match comparison(function, select)? {
        (predicate, compared) if compared == [yes, no] => predicate,
        (predicate, compared) if compared == [no, yes] => predicate.swapped(),
        _ => return None,
    };
    match predicate {
        Slt | Sle | Ult | Ule => Some(one.min(other, predicate.is_signed())),
        Sgt | Sge | Ugt | Uge => Some(one.max(other, predicate.is_signed())),
        _ => None,
    }
}

/// Of `x < 0 ? -x : x`, or with the arms the other way around.
fn magnitude(function: &Function, select: InstId, ranges: [ConstantRange; 2]) -> Option<ConstantRange> {
    let (predicate, [x, bound]) = comparison(function, select)?;
    let tests_for_negative = match (predicate, function.splat_value(bound)?) {
        (Predicate::Slt, 0 | 1) => true,
        (Predicate::Sgt, 0 | -1) | (Predicate::Sge, 0 | 1) => false,
        _ => return None,
    };
    let arms = [1, 2].map(|index| function.operand(select, index));
    let plain = arms.iter().position(|&arm| arm == x)?;
    let negation = function.defined_by(arms[1 - plain], Opcode::Sub)?;
    if function.splat_value(function.operand(negation, 0)) != Some(0) || function.operand(negation, 1) != x {
        return None;
    }
    let magnitude = ranges[plain].abs(false);
    let zero = ConstantRange::single(0, magnitude.bits());
    Some(if tests_for_negative == (plain == 1) {
        magnitude
    } else {
        zero.binary(Opcode::Sub, Flag::empty(), magnitude)
    })
}
