//! Joins an addition or a subtraction with the compare that tests it for overflow.
//!
//! The machine sets its carry flag anyway, so the pair is one instruction.

use crate::edit::Edit;
use crate::ir::{Detail, Function, InstId, Instruction, Opcode, Predicate, Type, Types, Value, wrap_signed};
use crate::passes::codegen_prepare::placement::induction::{is_increment, stepped_phi};
use crate::passes::codegen_prepare::{Hook, Restart, State, Transform, why};

pub const TRANSFORM: Transform =
    Transform { name: "overflow", hook: Hook::Inst(|opcode| opcode == Opcode::ICmp, run) };

/// Arithmetic whose carry or borrow a compare computes.
#[derive(Clone, Copy)]
struct Pair {
    compare: InstId,
    /// An `add`, a `sub`, or the `xor` of `~a < b`, which tests `a + b` without computing it.
    math: InstId,
    operands: [Value; 2],
    is_addition: bool,
}

fn run(edit: &mut Edit<'_>, state: &mut State, compare: InstId) -> bool {
    let function = edit.function();
    let ty = function.type_of(function.operand(compare, 0));
    let Some(bits) = edit.module().types.int_width(ty) else { return false };
    let carry = carry_from_result(function, compare).or_else(|| carry_from_operand(function, compare));
    let pairs = [carry, borrow(function, compare, bits)];
    let Some(pair) = pairs.into_iter().flatten().find(|&pair| can_join(edit, state, pair)) else {
        return false;
    };
    edit.step(|edit| {
        let call = join(edit, pair, bits);
        let (flag, name) = if pair.is_addition { ("carry", "uadd") } else { ("borrow", "usub") };
        why!(compare, call, flag, name, math = pair.math; "Join {math} and {compare}",
            "{compare} computes the {flag} of {math}, which the machine sets anyway. \
             {call} = {name}.with.overflow now gives both.")
    });
    state.restart = Some(Restart::Block);
    true
}

fn operands(function: &Function, inst: InstId) -> [Value; 2] {
    [0, 1].map(|index| function.operand(inst, index))
}

/// The compare's predicate and operands, with `a > b` read as `b < a`.
fn upright(function: &Function, compare: InstId) -> Option<(Predicate, Value, Value)> {
    let [left, right] = operands(function, compare);
    Some(match function.inst(compare).predicate()? {
        Predicate::Ugt => (Predicate::Ult, right, left),
        predicate => (predicate, left, right),
    })
}

/// `a + b < a`, `~a < b` and `a + 1 == 0`.
fn carry_from_result(function: &Function, compare: InstId) -> Option<Pair> {
    let is = |value, int| function.int_value(value) == Some(int);
    let (predicate, left, right) = upright(function, compare)?;
    let (result, other) =
        if predicate == Predicate::Eq && is(left, 0) { (right, left) } else { (left, right) };
    let math = result.as_inst().filter(|&math| function.opcode(math).is_binary())?;
    let [a, b] = operands(function, math);
    let operands = match (predicate, function.opcode(math)) {
        (Predicate::Ult, Opcode::Add) if other == a || other == b => [a, b],
        (Predicate::Eq, Opcode::Add) if is(other, 0) && (is(a, 1) || is(b, 1)) => [a, b],
        (Predicate::Ult, Opcode::Xor) if function.has_one_use(result) && is(b, -1) => [a, other],
        (Predicate::Ult, Opcode::Xor) if function.has_one_use(result) && is(a, -1) => [b, other],
        _ => return None,
    };
    Some(Pair { compare, math, operands, is_addition: true })
}

/// `a == -1` beside `a + 1`, and `a != 0` beside `a + -1`.
fn carry_from_operand(function: &Function, compare: InstId) -> Option<Pair> {
    let [value, limit] = operands(function, compare);
    let step = match (function.inst(compare).predicate()?, function.int_value(limit)?) {
        _ if value.is_constant() => return None,
        (Predicate::Eq, -1) => 1,
        (Predicate::Ne, 0) => -1,
        _ => return None,
    };
    let math = function.uses(value).map(|at| at.user).find(|&user| {
        function.opcode(user) == Opcode::Add
            && function.operand(user, 0) == value
            && function.int_value(function.operand(user, 1)) == Some(step)
    })?;
    Some(Pair { compare, math, operands: operands(function, math), is_addition: true })
}

/// `a < b` beside `a - b`, which may be written `a + -b`. `a == 0` is `a < 1`, and `a != 0` is `0 < a`.
fn borrow(function: &Function, compare: InstId, bits: u32) -> Option<Pair> {
    let (predicate, left, right) = upright(function, compare)?;
    let (a, b, constant) = match (predicate, function.int_value(right)) {
        (Predicate::Ult, constant) => (left, Some(right), constant),
        (Predicate::Eq, Some(0)) => (left, None, Some(wrap_signed(1, bits))),
        (Predicate::Ne, Some(0)) => (right, Some(left), None),
        _ => return None,
    };
    let variable = [Some(a), b].into_iter().flatten().find(|value| !value.is_constant())?;
    let math = function.uses(variable).map(|at| at.user).find(|&user| {
        let opcode = function.opcode(user);
        matches!(opcode, Opcode::Add | Opcode::Sub) && function.operand(user, 0) == a && {
            let amount = function.operand(user, 1);
            let sign = if opcode == Opcode::Add { -1 } else { 1 };
            let taken = function.int_value(amount).map(|int| wrap_signed(int.wrapping_mul(sign), bits));
            opcode == Opcode::Sub && Some(amount) == b || constant.is_some() && taken == constant
        }
    })?;
    Some(Pair { compare, math, operands: operands(function, math), is_addition: false })
}

fn can_join(edit: &mut Edit<'_>, state: &mut State, Pair { compare, math, is_addition, .. }: Pair) -> bool {
    let function = edit.function();
    let is_used = function.uses(Value::Inst(math)).any(|at| at.user != compare);
    if !state.machine.wants_carry(edit.module(), function.inst(math).ty, is_addition, is_used) {
        return false;
    }
    let can_meet = function.block_of(math) == function.block_of(compare)
        || function.has_one_use(Value::Inst(math)) && is_movable_step(edit, math, compare);
    if !can_meet {
        state.refuse(
            edit,
            compare,
            why!(compare, math; "{math} and {compare} stay apart",
                "{compare} tests {math} for overflow, but they are in different blocks. \
                 Joining them could put work on a path that did not need it."),
        );
    }
    can_meet
}

/// A loop counter's step runs on every trip anyway, so it may move to a compare that comes before the latch.
fn is_movable_step(edit: &Edit<'_>, math: InstId, compare: InstId) -> bool {
    let function = edit.function();
    let Some((from, to)) = function.block_of(math).zip(function.block_of(compare)) else { return false };
    if stepped_phi(function, math).is_none() {
        return false;
    }
    let loops = edit.loops();
    let latch = loops.innermost(from).and_then(|id| loops.latch(function, id));
    is_increment(function, loops, math)
        && loops.innermost(from) == loops.innermost(to)
        && latch.is_some_and(|latch| edit.dominators().dominates(to, latch))
}

fn join(edit: &mut Edit<'_>, pair: Pair, bits: u32) -> InstId {
    let Pair { compare, math, operands: [a, mut b], is_addition } = pair;
    let function = edit.function();
    let opcode = function.opcode(math);
    let ty = function.inst(math).ty;
    let is_math_first = opcode != Opcode::Xor
        && function.block_of(math) == function.block_of(compare)
        && function.comes_before(math, compare);
    let first = if is_math_first { math } else { compare };
    if let Some(amount) = function.int_value(b).filter(|_| !is_addition && opcode == Opcode::Add) {
        b = edit.int(ty, amount.wrapping_neg());
    }
    let both = edit.module().types.intern(Type::Struct { fields: vec![ty, Types::BOOL], packed: false });
    let callee = format!("llvm.{}.with.overflow.i{bits}", if is_addition { "uadd" } else { "usub" });
    let call = edit.call_before(first, "", &callee, both, &[a, b]);
    let parts = [(math, "math", ty, 0), (compare, "ov", Types::BOOL, 1)];
    for (old, name, ty, index) in parts.into_iter().skip(usize::from(opcode == Opcode::Xor)) {
        let bare = Instruction::new(Opcode::ExtractValue, ty);
        let extract = Instruction { detail: Detail::Indices(vec![index]), ..bare };
        let part = edit.build_before(first, name, extract, &[Value::Inst(call)]);
        edit.replace_uses(old, Value::Inst(part));
    }
    edit.erase(compare);
    edit.erase(math);
    call
}
