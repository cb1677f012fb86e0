//! Checks what `Facts` says of random 3-bit arithmetic against every input, with an evaluator of its own.

use std::collections::HashMap;
use std::fmt::Write;

use fastrand::Rng;

use super::term::Scope;
use super::tracking::Probe;
use super::{Facts, Simplified};
use crate::analysis::{Cfg, Dominators};
use crate::ir::{Flag, Function, InstId, Opcode, Value, wrap_signed};
use crate::random::{for_each_seed, parse};

const OPERATORS: &str = "add,add nuw,add nsw,sub,sub nuw,sub nsw,mul,mul nuw,mul nsw,shl,shl nuw,shl nsw,\
    lshr,lshr exact,ashr,ashr exact,udiv,udiv exact,sdiv,urem,srem,and,and,or,or,xor,xor";
const PREDICATES: &str = "eq,ne,ult,ule,ugt,uge,slt,sle,sgt,sge";

/// The parameters, and the numbers that their attributes allow.
const HEADER: &str = "i3 %v0, i3 range(i3 0, 2) %v1, i3 range(i3 -4, -1) %v2";
const INPUTS: [std::ops::Range<i128>; 3] = [-4..4, 0..2, -4..-1];

fn random_function(rng: &mut Rng) -> String {
    let mut text = format!("define void @f({HEADER}) {{\n");
    let pick = |rng: &mut Rng, list: &'static str| rng.choice(list.split(',').collect::<Vec<_>>()).unwrap();
    for index in 3..12 {
        let [a, b, c, d] = [0, 4, 2, 2].map(|odds_of_constant| match rng.u8(..10) < odds_of_constant {
            true => rng.i8(-4..4).to_string(),
            false => format!("%v{}", rng.usize(..index)),
        });
        writeln!(text, "%c{index} = icmp {} i3 {a}, {b}", pick(rng, PREDICATES)).unwrap();
        writeln!(text, "%b{index} = {} i1 %c{index}, %c{}", pick(rng, "and,or,xor"), rng.usize(3..=index))
            .unwrap();
        match rng.u8(..5) {
            0 => writeln!(text, "%v{index} = select i1 %c{index}, i3 {c}, i3 {d}"),
            _ => writeln!(text, "%v{index} = {} i3 {c}, {b}", pick(rng, OPERATORS)),
        }
        .unwrap();
    }
    text + "ret void }"
}

/// Signed numbers. A value that is missing is poison.
struct Evaluation<'a> {
    function: &'a Function,
    values: HashMap<Value, i128>,
}

impl Evaluation<'_> {
    fn get(&self, value: Value) -> Option<i128> {
        self.function.splat_value(value).or(self.values.get(&value).copied())
    }

    fn compute(&self, id: InstId) -> Option<i128> {
        use Opcode::*;
        let inst = self.function.inst(id);
        let operand = |index| self.get(self.function.operands(id).nth(index)?);
        if inst.opcode == Select {
            return operand(if operand(0)? != 0 { 1 } else { 2 });
        }
        let (left, right) = (operand(0)?, operand(1)?);
        let (unsigned_left, unsigned_right) = (left & 7, right & 7);
        let amount = Some(unsigned_right).filter(|&amount| amount < 3);
        let unless_inexact = |lost: i128| (lost == 0 || !inst.has_flag(Flag::EXACT)).then_some(());
        let unless_wrapping = |signed: i128, unsigned: i128| {
            let wraps = (inst.has_flag(Flag::NSW) && !(-4..4).contains(&signed))
                || (inst.has_flag(Flag::NUW) && !(0..8).contains(&unsigned));
            (!wraps).then_some(signed)
        };
        let result = match inst.opcode {
            Add => unless_wrapping(left + right, unsigned_left + unsigned_right)?,
            Sub => unless_wrapping(left - right, unsigned_left - unsigned_right)?,
            Mul => unless_wrapping(left * right, unsigned_left * unsigned_right)?,
            Shl => unless_wrapping(left << amount?, unsigned_left << amount?)?,
            LShr => unless_inexact(left % (1 << amount?)).and(Some(unsigned_left >> amount?))?,
            AShr => unless_inexact(left % (1 << amount?)).and(Some(left >> amount?))?,
            SDiv | SRem if (left, right) == (-4, -1) => return None,
            UDiv => unless_inexact(unsigned_left.checked_rem(unsigned_right)?)
                .map(|()| unsigned_left / unsigned_right)?,
            SDiv => left.checked_div(right)?,
            URem => unsigned_left.checked_rem(unsigned_right)?,
            SRem => left.checked_rem(right)?,
            And => left & right,
            Or => left | right,
            Xor => left ^ right,
            _ => {
                let predicate = inst.predicate()?;
                let order =
                    if predicate.is_signed() { left.cmp(&right) } else { unsigned_left.cmp(&unsigned_right) };
                -i128::from(predicate.holds(Some(order)))
            }
        };
        Some(wrap_signed(result, 3))
    }
}

fn on_every_input<'a>(function: &'a Function, insts: &[InstId]) -> Vec<Evaluation<'a>> {
    let [first, second, third] = INPUTS;
    let mut evaluations = Vec::new();
    for (x, y) in first.flat_map(|x| second.clone().map(move |y| (x, y))) {
        for z in third.clone() {
            let values = function.params.keys().map(Value::Param).zip([x, y, z]).collect();
            let mut evaluation = Evaluation { function, values };
            for &inst in insts {
                let result = evaluation.compute(inst);
                evaluation.values.extend(result.map(|result| (Value::Inst(inst), result)));
            }
            // After a division that fails, and before it too, anything may be assumed.
            let mut divisions = insts.iter().filter(|&&inst| function.opcode(inst).is_division());
            if divisions.all(|&inst| evaluation.get(Value::Inst(inst)).is_some()) {
                evaluations.push(evaluation);
            }
        }
    }
    evaluations
}

#[test]
fn all_that_is_known_of_a_value_is_true_on_every_input() {
    let mut simplified_count = 0;
    for_each_seed(random_function, |text, _| {
        let (module, function) = parse(text);
        let dominators = Dominators::of(&Cfg::of(&function));
        let facts = Facts { module: &module, function: &function, dominators: Some(&dominators) };
        let mut insts: Vec<_> = function.insts(function.entry()).collect();
        insts.pop();
        let evaluations = on_every_input(&function, &insts);
        for inst in insts {
            let (value, name) = (Value::Inst(inst), function.inst(inst).name_text());
            let (bits, is_non_zero) = (facts.known_bits(value).unwrap(), facts.is_non_zero(value));
            let scope = Scope::new(facts);
            let ranges =
                [false, true].map(|is_signed| scope.term(value).range(is_signed, Probe::default()).unwrap());
            let simplified = facts.simplify_by_rule(inst);
            simplified_count += usize::from(simplified.is_some());
            for evaluation in &evaluations {
                let Some(actual) = evaluation.get(value) else { continue };
                assert!(bits.admits(actual), "the known bits of %{name} exclude {actual}");
                assert!(ranges.iter().all(|it| it.contains(actual)), "a range of %{name} lacks {actual}");
                assert!(!is_non_zero || actual != 0, "%{name} can be zero");
                let Some((simplified, rule)) = &simplified else { continue };
                let claimed = match simplified {
                    Simplified::Value(other) => evaluation.get(*other),
                    Simplified::Constant(constant) => constant.splat_value(),
                };
                assert_eq!(claimed, Some(actual), "%{name} is simplified because {rule}");
            }
        }
    });
    assert!(simplified_count > 0);
}
