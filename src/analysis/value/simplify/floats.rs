//! Arithmetic on floats and comparisons of them, by the kinds of value that the operands may be.

use std::cmp::Ordering;

use super::{Answer, Operation, Query};
use crate::analysis::value::fold::Real;
use crate::analysis::value::idioms::{Comparison, unanimous};
use crate::analysis::value::term::Term;
use crate::analysis::value::tracking::Classes;
use crate::ir::{Flag, Opcode};

impl Query {
    pub(super) fn float_arithmetic<'a>(self, operation: Operation<'_, 'a>) -> Answer<'a> {
        let &[left, right] = operation.operands else { return None };
        self.with_nan(operation.flags, operation.operands).or_else(|| self.identity(operation)).or_else(
            || {
                let constant = right.real()?;
                let classes = left.classes(self.probe()) & Classes::allowed_by(operation.flags);
                let with_sign = |is_negative| {
                    Some(left.made(left.folder().of_real(left.ty(), constant.with_sign(is_negative))?))
                };
                let is_zero = constant.with_sign(false).is(0.0);
                match operation.opcode {
                    Opcode::FAdd | Opcode::FSub if is_zero && !classes.contains(Classes::MINUS_ZERO) => {
                        left.because("adding zero changes only minus zero, which its operand never is")
                    }
                    opcode @ (Opcode::FAdd | Opcode::FSub)
                        if operation.flags.contains(Flag::NNAN)
                            && Classes::INFINITE.contains(Classes::of(constant)) =>
                    {
                        with_sign(constant.is_negative() == (opcode == Opcode::FAdd))?
                            .because("an infinity outweighs any number")
                    }
                    Opcode::FMul if is_zero && !classes.intersects(Classes::NAN | Classes::INFINITE) => {
                        let is_negative = match operation.flags.contains(Flag::NSZ) {
                            true => false,
                            false => Classes::PLUS.contains(classes).then_some(constant.is_negative())?,
                        };
                        with_sign(is_negative)?.because("zero times a finite number is zero")
                    }
                    _ => None,
                }
            },
        )
    }

    /// An operand that is a NaN, or may be taken for one.
    pub(super) fn with_nan<'a>(self, flags: Flag, operands: &[Term<'a>]) -> Answer<'a> {
        operands.iter().find_map(|&operand| {
            let classes = if self.is_undef(operand) {
                Classes::NAN | Classes::INFINITE
            } else {
                Classes::of(operand.real()?)
            };
            if !Classes::allowed_by(flags).contains(classes) {
                return operand.poison().because("an operand is what its flags rule out");
            }
            let nan = match operand.real() {
                Some(real) => operand
                    .folder()
                    .of_real(operand.ty(), real.is_nan().then(|| real.binary(Opcode::FAdd, real))?),
                None => operand.folder().of_f64(operand.ty(), f64::NAN),
            };
            operand.made(nan?).because("an operand is a NaN, or may be taken for one")
        })
    }

    /// Tries each order in which the operands can stand.
    pub(super) fn compare_floats(self, asked: Comparison<'_>) -> Answer<'_> {
        use Ordering::*;
        let Comparison { predicate, left, right, flags } = asked;
        let classes = |term: Term<'_>| term.classes(self.probe()) & Classes::allowed_by(flags);
        let mut orders = match right.real() {
            _ if self.is_undef(right) => vec![None],
            Some(bound) if bound.is_nan() => vec![None],
            Some(bound) => orders_against(classes(left), bound),
            None if left == right => vec![Some(Equal), None],
            None => vec![Some(Less), Some(Equal), Some(Greater), None],
        };
        if !(classes(left) | classes(right)).intersects(Classes::NAN) && orders.len() > 1 {
            orders.retain(Option::is_some);
        }
        for (name, beyond) in [("minnum", Less), ("maxnum", Greater)] {
            let limit = left.calls(name).then(|| left.operand(1).real()?.order(right.real()?)).flatten();
            if limit == Some(beyond) {
                orders = vec![limit];
            }
        }
        let answer = unanimous(orders.into_iter().map(|order| predicate.holds(order)));
        asked.is(answer, "every value that its operands can have gives that answer")
    }
}

/// How a value of these classes can stand to `bound`.
fn orders_against(classes: Classes, bound: Real) -> Vec<Option<Ordering>> {
    let zeros = Classes::MINUS_ZERO | Classes::PLUS_ZERO;
    let ranks =
        [Classes::MINUS_INFINITY, Classes::MINUS_FINITE, zeros, Classes::PLUS_FINITE, Classes::PLUS_INFINITY];
    let own = ranks.iter().position(|rank| rank.intersects(Classes::of(bound)));
    let mut orders = vec![None];
    for (index, rank) in ranks.into_iter().enumerate().filter(|(_, rank)| classes.intersects(*rank)) {
        orders.push(Some(Some(index).cmp(&own)));
        if Some(index) == own && rank.intersects(Classes::MINUS_FINITE | Classes::PLUS_FINITE) {
            orders.extend([Some(Ordering::Less), Some(Ordering::Greater)]);
        }
    }
    orders
}
