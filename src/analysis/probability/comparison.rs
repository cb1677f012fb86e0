//! Guesses from what a branch compares: pointers differ, integers are not zero or negative,
//! strings differ, floats differ and are numbers.

use super::{Chance, Probability, Row, Rule};
use crate::ir::{BlockId, Function, InstId, Module, Opcode, Predicate, Value, wrap_unsigned};

/// A rule, and whether it expects the comparison to hold.
type Guess = (Rule, bool);

pub fn row(module: &Module, function: &Function, block: BlockId) -> Option<Row> {
    let compare = function.branch_condition(block)?.as_inst()?;
    let predicate = function.inst(compare).predicate()?;
    let (rule, holds) = if function.opcode(compare) == Opcode::FCmp {
        float_guess(predicate)?
    } else if module.types.is_pointer(function.type_of(function.operand(compare, 0))) {
        (Rule::Pointer, differs(predicate)?)
    } else {
        integer_guess(module, function, compare, predicate)?
    };
    let [likely, unlikely] = rule.odds().map(u64::from);
    let weights = if holds { [likely, unlikely] } else { [unlikely, likely] };
    Some(
        weights
            .map(|weight| Chance { probability: Probability::ratio(weight, likely + unlikely), rule })
            .into(),
    )
}

fn differs(predicate: Predicate) -> Option<bool> {
    matches!(predicate, Predicate::Eq | Predicate::Ne).then_some(predicate == Predicate::Ne)
}

fn float_guess(predicate: Predicate) -> Option<Guess> {
    match predicate {
        // LLVM asks whether `x == x` holds for every x. Because of NaN, it takes `oeq` for an inequality.
        Predicate::Oeq | Predicate::One | Predicate::Une => Some((Rule::FloatEquality, true)),
        Predicate::Ueq => Some((Rule::FloatEquality, false)),
        Predicate::Ord => Some((Rule::NotANumber, true)),
        Predicate::Uno => Some((Rule::NotANumber, false)),
        _ => None,
    }
}

fn integer_guess(
    module: &Module,
    function: &Function,
    compare: InstId,
    predicate: Predicate,
) -> Option<Guess> {
    let left = function.operand(compare, 0);
    let bits = module.types.int_width(function.type_of(left))?;
    let right = int_behind_bitcast(function, function.operand(compare, 1))?;
    let mask = function
        .defined_by(left, Opcode::And)
        .and_then(|and| int_behind_bitcast(function, function.operand(and, 1)));
    if mask.is_some_and(|mask| wrap_unsigned(mask, bits).is_power_of_two()) {
        // Nothing is known about one bit.
        return None;
    }
    if function.defined_by(left, Opcode::Call).is_some_and(|call| compares_strings(module, function, call)) {
        return Some((Rule::StringComparison, differs(predicate)?));
    }
    let right = if bits == 1 { right.abs() } else { right };
    let holds = match (predicate, right) {
        (Predicate::Eq, 0 | -1) | (Predicate::Slt, 0 | 1) => false,
        (Predicate::Ne | Predicate::Sgt, 0 | -1) => true,
        _ => return None,
    };
    Some((Rule::Zero, holds))
}

/// Constant hoisting hides a constant behind a `bitcast`.
fn int_behind_bitcast(function: &Function, value: Value) -> Option<i128> {
    function.int_value(
        function.defined_by(value, Opcode::BitCast).map_or(value, |cast| function.operand(cast, 0)),
    )
}

/// LLVM goes by the name alone, whatever type the function is declared with.
fn compares_strings(module: &Module, function: &Function, call: InstId) -> bool {
    const FAMILY: [&str; 6] = ["strcmp", "strncmp", "strcasecmp", "strncasecmp", "memcmp", "bcmp"];
    function.callee(call).is_some_and(|name| FAMILY.contains(&name.text().trim_start_matches("\\01")))
        && module.call_matches_callee(function, call)
}
