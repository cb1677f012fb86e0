//! Calls of intrinsics.

use std::cmp::Ordering;

use super::{Answer, FUEL, Operation, Query};
use crate::analysis::value::ConstantRange;
use crate::analysis::value::idioms::{Extreme, with_signedness};
use crate::analysis::value::term::Term;
use crate::analysis::value::tracking::Classes;
use crate::ir::{Flag, Opcode, Predicate, Types, Use};

const ROUNDINGS: [&str; 7] = ["floor", "ceil", "trunc", "rint", "nearbyint", "round", "roundeven"];

impl Query {
    pub(super) fn call<'a>(self, operation: Operation<'_, 'a>) -> Answer<'a> {
        let (model, (&callee, arguments)) = (operation.model?, operation.operands.split_last()?);
        let inst = model.inst()?;
        if model.function().inst(inst).call()?.tail == "musttail" || operation.ty == Types::VOID {
            return None;
        }
        if callee.is_undefined() || (callee.is_zero() && callee.null_is_no_object()) {
            return model.poison().because("it calls no function");
        }
        let name = model.intrinsic()?;
        if arguments.iter().any(|argument| argument.is_poison())
            && model.facts().passes_poison_on(Use::new(inst, 0))
        {
            return model.poison().because("an argument is poison");
        }
        let base = name.split('.').next()?;
        self.identity(operation).or_else(|| match (arguments, Extreme::order_of(name)) {
            (&[left, right], Some(order)) => self.extreme(Extreme { order, operands: [left, right] }),
            (&[], _) if base == "vscale" => {
                let only = model.facts().vscale_range(model.width()?).single_element()?;
                model.number(only).because("the function states just one vscale")
            }
            (&[operand], _) => self.unary_call(base, operation.flags, operand),
            (&[left, right], _) => self.binary_call(base, model, left, right),
            (&[high, low, amount], _) if matches!(base, "fshl" | "fshr") => {
                let is_whole = amount.int().is_some_and(|it| it.unsigned() % u128::from(it.bits()) == 0);
                is_whole.then(|| {
                    if base == "fshl" { high } else { low }.because("it shifts by a multiple of its width")
                })?
            }
            _ if matches!(base, "fma" | "fmuladd") => self.with_nan(Flag::empty(), arguments),
            _ => None,
        })
    }

    fn unary_call<'a>(self, base: &str, flags: Flag, operand: Term<'a>) -> Answer<'a> {
        let probe = self.probe();
        let is_whole = || {
            ROUNDINGS.iter().any(|it| operand.calls(it))
                || matches!(operand.opcode(), Some(Opcode::SIToFP | Opcode::UIToFP))
        };
        let inverses = [["exp", "log"], ["exp2", "log2"], ["exp10", "log10"]];
        let is_undone = || {
            inverses.iter().any(|&[one, other]| {
                (base == one && operand.calls(other)) || (base == other && operand.calls(one))
            })
        };
        match base {
            "fabs" | "canonicalize" if operand.calls(base) => {
                operand.because("doing that twice changes nothing")
            }
            "fabs" if Classes::PLUS.contains(operand.classes(probe)) => {
                operand.because("its operand is never negative")
            }
            "ctpop" if operand.is_power_of_two(false, probe) => {
                operand.number(1).because("a power of two has one bit set")
            }
            "ctpop" if operand.known_bits(probe)?.max().unsigned() <= 1 => {
                operand.because("its operand is 0 or 1")
            }
            _ if ROUNDINGS.contains(&base) && is_whole() => operand.because("its operand has no fraction"),
            _ if flags.contains(Flag::REASSOC) && is_undone() => {
                operand.operand(0).because("it undoes the call before it")
            }
            _ => None,
        }
    }

    fn binary_call<'a>(self, base: &str, model: Term<'a>, left: Term<'a>, right: Term<'a>) -> Answer<'a> {
        match base {
            "scmp" | "ucmp" => {
                let orders = [
                    (Predicate::Eq, Ordering::Equal),
                    (Predicate::Ugt, Ordering::Greater),
                    (Predicate::Ult, Ordering::Less),
                ];
                let query = Self { fuel: FUEL, ..self };
                let (_, order) = orders
                    .into_iter()
                    .find(|&(it, _)| query.holds(with_signedness(it, base == "scmp"), left, right))?;
                model.width().and(model.number(order as i128).because("the order of its operands is known"))
            }
            "ptrmask" => {
                let kept = right.int()?;
                left.known_bits(self.probe())?
                    .max()
                    .is_subset_of(kept)
                    .then(|| left.because("the bits that it clears are clear"))?
            }
            "minnum" | "maxnum" | "minimum" | "maximum" => {
                [(left, right), (right, left)].into_iter().find_map(|(one, other)| {
                    let ignores_nan =
                        base.ends_with("num") && other.real().is_some_and(|real| real.class() == 1);
                    let never_wins = other.real().is_some_and(|real| {
                        real.is(if base.starts_with("min") { f64::INFINITY } else { f64::NEG_INFINITY })
                    }) && (base.ends_with("mum") || model.has(Flag::NNAN));
                    let has_it = one.calls(base) && one.operands().take(2).any(|operand| operand == other);
                    (one == other || self.is_undef(other) || ignores_nan || never_wins || has_it)
                        .then(|| one.because("its other operand cannot change the result"))?
                })
            }
            _ => None,
        }
    }

    fn extreme<'a>(self, Extreme { order, operands: [left, right] }: Extreme<'a>) -> Answer<'a> {
        const BECAUSE: &str = "that operand always wins";
        let [left, right] = if left.is_constant() { [right, left] } else { [left, right] };
        let extreme = Extreme { order, operands: [left, right] };
        if self.is_undef(right) {
            let limits = ConstantRange::full(left.width()?).bounds(order.is_signed());
            return left
                .number(limits[usize::from(extreme.is_max())].signed())
                .because("undef may be the value that always wins");
        }
        let query = Self { fuel: FUEL, ..self.without_undef() };
        let has_same_operands = |one: Term<'a>, other: Term<'a>| {
            let (inner, rival) = (one.extreme().filter(|inner| inner.order == order)?, other.extreme()?);
            (inner.beside(rival.operands[0]) == Some(rival.operands[1])).then_some(())
        };
        let wins = |&(one, other): &(Term<'a>, Term<'a>)| {
            has_same_operands(one, other).is_some() || query.holds(order, one, other)
        };
        [(left, right), (right, left)].into_iter().find(wins)?.0.because(BECAUSE)
    }
}
