//! Finds edges that defeat themselves. In `if (++n >= MAX) n = 0;` the edge to the reset makes its own
//! condition false in the next iteration, so it is taken at most every other time.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use crate::analysis::Loops;
use crate::ir::{
    BlockId, ConstantKind, Function, Module, Opcode, Predicate, Type, Value, wrap_signed, wrap_unsigned,
};

pub fn successors(module: &Module, function: &Function, loops: &Loops, block: BlockId) -> Vec<BlockId> {
    find(module, function, loops, block).unwrap_or_default()
}

fn find(module: &Module, function: &Function, loops: &Loops, block: BlockId) -> Option<Vec<BlockId>> {
    let around = loops.innermost(block)?;
    let compare = function.branch_condition(block)?.as_inst()?;
    let predicate = function.inst(compare).predicate()?;
    let limit = function.constant(function.operand(compare, 1))?;
    let ty = module.types.get(limit.ty);

    // The condition must be a phi, put through arithmetic with constants.
    let in_loop = |value: Value| {
        value.as_inst().filter(|&i| function.block_of(i).is_some_and(|b| loops.contains(around, b)))
    };
    let mut chain = Vec::new();
    let mut source = in_loop(function.operand(compare, 0))?;
    while function.opcode(source).is_binary() {
        chain.push((function.opcode(source), &function.constant(function.operand(source, 1))?.kind));
        source = in_loop(function.operand(source, 0))?;
    }
    let outcome = |start: &ConstantKind| {
        let result = chain
            .iter()
            .rev()
            .try_fold(start.clone(), |left, &(opcode, right)| fold(opcode, ty, &left, right))?;
        holds(module, predicate, ty, &result, &limit.kind)
    };

    let (if_true, if_false) = (function.successors(block).next()?, function.successors(block).nth(1)?);
    let mut phis = vec![function.defined_by(Value::Inst(source), Opcode::Phi)?];
    let mut seen: FxHashSet<_> = phis.iter().copied().collect();
    let mut found = Vec::new();
    while let Some(phi) = phis.pop() {
        for (value, from) in function.incoming(phi).filter(|&(_, from)| loops.contains(around, from)) {
            phis.extend(function.defined_by(value, Opcode::Phi).filter(|&next| seen.insert(next)));
            let next_time = function.constant(value).and_then(|constant| outcome(&constant.kind));
            if next_time.is_some_and(|taken| from == if taken { if_false } else { if_true }) {
                found.push(from);
            }
        }
    }
    Some(found)
}

fn fold(opcode: Opcode, ty: &Type, left: &ConstantKind, right: &ConstantKind) -> Option<ConstantKind> {
    use ConstantKind::{Float, Int, Undef};
    match (ty, left, right) {
        (&Type::Int(bits), &Int(a), &Int(b)) => Some(Int(wrap_signed(fold_ints(opcode, bits, a, b)?, bits))),
        (&Type::Int(bits), Undef, &Int(other)) => fold_undef(opcode, wrap_unsigned(other, bits), other == -1),
        (&Type::Int(bits), &Int(other), Undef) if opcode.is_commutative() || opcode == Opcode::Sub => {
            fold_undef(opcode, wrap_unsigned(other, bits), other == -1)
        }
        (Type::Int(_), Undef, Undef) if opcode == Opcode::Xor => Some(Int(0)),
        (_, Undef, Undef) if opcode.is_commutative() || opcode.is_float_binary() || opcode == Opcode::Sub => {
            Some(Undef)
        }
        (_, Undef, Float(_)) | (_, Float(_), Undef) => Some(Float(f64::NAN.to_bits())),
        (Type::Float(kind), &Float(a), &Float(b)) => {
            let (a, b) = (f64::from_bits(a), f64::from_bits(b));
            let exact = match opcode {
                Opcode::FAdd => a + b,
                Opcode::FSub => a - b,
                Opcode::FMul => a * b,
                Opcode::FDiv => a / b,
                _ => a % b,
            };
            Some(Float(if kind.bits == 32 { f64::from(exact as f32) } else { exact }.to_bits()))
        }
        _ => None,
    }
}

/// LLVM picks the value for `undef` that makes the result simplest.
fn fold_undef(opcode: Opcode, other: u128, is_all_ones: bool) -> Option<ConstantKind> {
    let stays_undef = match opcode {
        Opcode::UDiv | Opcode::SDiv | Opcode::URem | Opcode::SRem if other == 0 => return None,
        Opcode::UDiv | Opcode::SDiv => other == 1,
        Opcode::URem | Opcode::SRem => false,
        Opcode::Or | Opcode::Shl | Opcode::LShr | Opcode::AShr => other == 0,
        Opcode::And => is_all_ones,
        Opcode::Mul => other & 1 == 1,
        _ => true,
    };
    Some(if stays_undef { ConstantKind::Undef } else { ConstantKind::Int(-i128::from(opcode == Opcode::Or)) })
}

/// Nothing if the result is poison.
fn fold_ints(opcode: Opcode, bits: u32, a: i128, b: i128) -> Option<i128> {
    let (ua, ub) = (wrap_unsigned(a, bits), wrap_unsigned(b, bits));
    let shift = u32::try_from(ub).ok().filter(|&shift| shift < bits.min(128));
    Some(match opcode {
        Opcode::Add => a.wrapping_add(b),
        Opcode::Sub => a.wrapping_sub(b),
        Opcode::Mul => a.wrapping_mul(b),
        Opcode::UDiv => ua.checked_div(ub)? as i128,
        Opcode::URem => ua.checked_rem(ub)? as i128,
        Opcode::SDiv => a.checked_div(b)?,
        Opcode::SRem => a.checked_rem(b)?,
        Opcode::Shl => a << shift?,
        Opcode::LShr => (ua >> shift?) as i128,
        Opcode::AShr => a >> shift?,
        Opcode::And => a & b,
        Opcode::Or => a | b,
        _ => a ^ b,
    })
}

fn holds(
    module: &Module,
    predicate: Predicate,
    ty: &Type,
    left: &ConstantKind,
    right: &ConstantKind,
) -> Option<bool> {
    use ConstantKind::{Float, Global, Int, Null, Poison, Undef};
    use Predicate::*;
    let is_signed = matches!(predicate, Sgt | Sge | Slt | Sle);
    let exists = |name| module.global(name).is_some_and(|global| !global.is_extern_weak) && !is_signed;
    // No order means that a NaN is involved.
    let order = match (ty, left, right) {
        (_, Int(a), Int(b)) if is_signed => Some(a.cmp(b)),
        (_, &Int(a), &Int(b)) => Some((a as u128).cmp(&(b as u128))),
        (_, &Float(a), &Float(b)) => f64::from_bits(a).partial_cmp(&f64::from_bits(b)),
        (_, Poison, _) | (_, _, Poison) => return None,
        (Type::Float(_), Undef, _) | (Type::Float(_), _, Undef) => None,
        (_, Undef, Undef) => return None,
        (_, Undef, _) | (_, _, Undef) if !matches!(predicate, Eq | Ne) => Some(Ordering::Equal),
        (_, Global(_), Null) if matches!(predicate, Uge | Ult) => Some(Ordering::Greater),
        (_, Null, Null) => Some(Ordering::Equal),
        (_, Global(a), Global(b)) if a == b => Some(Ordering::Equal),
        (_, Global(a), Global(b)) if exists(a) && exists(b) && matches!(predicate, Eq | Ne) => {
            Some(Ordering::Less)
        }
        (_, Global(a), Null) if exists(a) => Some(Ordering::Greater),
        (_, Null, Global(b)) if exists(b) => Some(Ordering::Less),
        _ => return None,
    };
    let Some(order) = order else {
        return Some(matches!(predicate, Ueq | Une | Ugt | Uge | Ult | Ule | Uno | True));
    };
    Some(match predicate {
        Eq | Oeq | Ueq => order.is_eq(),
        Ne | One | Une => order.is_ne(),
        Sgt | Ugt | Ogt => order.is_gt(),
        Sge | Uge | Oge => order.is_ge(),
        Slt | Ult | Olt => order.is_lt(),
        Sle | Ule | Ole => order.is_le(),
        Ord | True => true,
        Uno | False => false,
    })
}
