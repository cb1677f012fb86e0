//! A check that a value lies between two bounds takes two instructions, as in `x - 3 < 20`. If the value can pass
//! only one of the bounds, one comparison does.

use super::Rewriter;
use crate::analysis::value::{ConstantRange, Int};
use crate::ir::{Flag, Function, InstId, Opcode, Position, Predicate, Value};
use crate::passes::why::why;

pub fn relax(rewriter: &mut Rewriter<'_, '_>, compare: InstId) -> Option<()> {
    let function = rewriter.edit.function();
    let predicate =
        function.inst(compare).predicate().filter(|_| function.opcode(compare) == Opcode::ICmp)?;
    let shifted = function.operand(compare, 0);
    let inner = rewriter
        .network
        .inst(rewriter.input(compare, 0))
        .filter(|&inner| Some(inner) == shifted.as_inst())?;
    let bits = rewriter.range(compare, 0).filter(|_| function.has_one_use(shifted))?.bits();
    let bound = Int::new(function.splat_value(function.operand(compare, 1))?, bits);
    let passing = passing(function, inner, predicate, bound)?;
    let possible = rewriter.range(inner, 0).filter(|range| !range.is_full())?;

    // The answer for a value that cannot occur may be either.
    let narrowed = passing.exact_intersection(possible);
    let relaxed = passing.inverse().exact_intersection(possible).map(ConstantRange::inverse);
    let mut tests = [narrowed, relaxed].into_iter().flatten().map(ConstantRange::equivalent_compare);
    let (predicate, bound, _) = tests.find(|&(_, _, offset)| offset == 0)?;
    let operand = function.operand(inner, 0);
    let premises = rewriter.premises(inner);
    rewriter.edit.step(|edit| {
        let bound = edit.int(edit.function().type_of(operand), bound);
        let at = Position::before(edit.function(), compare);
        let shorter = edit.compare(at, "", predicate, [operand, bound]);
        edit.copy_location(compare, shorter);
        edit.replace(compare, Value::Inst(shorter));
        why!(compare, operand, premises, bound, passing = passing.to_string(),
            predicate = predicate.keyword(); "Shorten the range check {compare}",
            "The check passes for {passing}. Since {premises}, it is enough to ask for {operand} \
             {predicate} {bound}.")
    });
    Some(())
}

/// The values of the first operand of `inner` for which `inner predicate bound` holds.
fn passing(function: &Function, inner: InstId, predicate: Predicate, bound: Int) -> Option<ConstantRange> {
    let constant = bound.with(function.splat_value(function.operands(inner).nth(1)?)?);
    let is_sum = function.opcode(inner) == Opcode::Add || function.inst(inner).has_flag(Flag::DISJOINT);
    if is_sum {
        return Some(
            ConstantRange::exactly(predicate, bound.signed(), bound.bits()).offset((-constant).signed()),
        );
    }
    let keeps_high_bits = function.opcode(inner) == Opcode::And && (-constant).is_power_of_two();
    let alike = (keeps_high_bits && bound.is_subset_of(constant))
        .then(|| ConstantRange::between(bound, bound | !constant))?;
    match predicate {
        Predicate::Eq => Some(alike),
        Predicate::Ne => Some(alike.inverse()),
        _ => None,
    }
}
