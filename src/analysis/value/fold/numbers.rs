//! Folds plain numbers, and needs little else.
//!
//! It knows integers of up to 128 bits and their splats, `float` and `double`, and what LLVM makes of `undef`
//! and `poison`. For anything else it gives nothing.

use std::cmp::Ordering;

use crate::ir::{Constant, ConstantKind, Module, Opcode, Predicate, TypeId, Types, wrap_unsigned};

/// The width of an integer type, or of a vector's lanes, if it is one that is folded.
pub fn foldable_width(types: &Types, ty: TypeId) -> Option<u32> {
    types.int_width(types.scalar(ty)).filter(|&bits| bits <= 128)
}

pub fn binary(types: &Types, opcode: Opcode, left: &Constant, right: &Constant) -> Option<Constant> {
    let ty = left.ty;
    if left.is_poison() || right.is_poison() {
        return Some(Constant::poison(ty));
    }
    if opcode.is_float_binary() {
        return floats(types, opcode, left, right);
    }
    let bits = foldable_width(types, ty)?;
    if left.is_undefined() || right.is_undefined() {
        return with_undef(types, opcode, left, right);
    }
    Some(match integers(opcode, left.splat_value()?, right.splat_value()?, bits) {
        Some(value) => Constant::int(types, ty, value),
        None => Constant::poison(ty),
    })
}

/// Nothing if the result is poison.
pub fn integers(opcode: Opcode, left: i128, right: i128, bits: u32) -> Option<i128> {
    use Opcode::*;
    let [unsigned_left, unsigned_right] = [left, right].map(|value| wrap_unsigned(value, bits));
    let shift = (unsigned_right < bits.into()).then_some(unsigned_right);
    Some(match opcode {
        // The most negative number has no opposite.
        SDiv | SRem if right == -1 && unsigned_left == 1 << (bits - 1) => return None,
        Add => left.wrapping_add(right),
        Sub => left.wrapping_sub(right),
        Mul => left.wrapping_mul(right),
        UDiv => unsigned_left.checked_div(unsigned_right)?.cast_signed(),
        URem => unsigned_left.checked_rem(unsigned_right)?.cast_signed(),
        SDiv => left.checked_div(right)?,
        SRem => left.checked_rem(right)?,
        Shl => left << shift?,
        LShr => (unsigned_left >> shift?).cast_signed(),
        AShr => left >> shift?,
        And => left & right,
        Or => left | right,
        Xor => left ^ right,
        _ => unreachable!("{} is no operation on two integers", opcode.keyword()),
    })
}

/// LLVM takes `undef` for whichever number makes the result simplest.
fn with_undef(types: &Types, opcode: Opcode, left: &Constant, right: &Constant) -> Option<Constant> {
    use Opcode::*;
    let ty = left.ty;
    let other = if left.is_undefined() { right } else { left };
    let number = if other.is_undefined() { None } else { Some(other.splat_value()?) };
    let is_one = *other == Constant::int(types, ty, 1);
    Some(match (opcode, number) {
        _ if (opcode.is_division() || opcode.is_shift()) && right.is_undefined() => Constant::poison(ty),
        (UDiv | SDiv | URem | SRem, Some(0)) => Constant::poison(ty),
        (Xor, None) => Constant::zero(types, ty),
        (Add | Sub | Xor, _) | (_, None) | (And, Some(-1)) | (Or | Shl | LShr | AShr, Some(0)) => {
            Constant::undef(ty)
        }
        (UDiv | SDiv, _) if is_one => Constant::undef(ty),
        (Mul, Some(factor)) if factor & 1 == 1 => Constant::undef(ty),
        (Or, _) => Constant::int(types, ty, -1),
        _ => Constant::zero(types, ty),
    })
}

fn floats(types: &Types, opcode: Opcode, left: &Constant, right: &Constant) -> Option<Constant> {
    use ConstantKind::{Float, Undef};
    let ty = left.ty;
    let bits = types.float_kind(ty).map(|kind| kind.bits).filter(|bits| matches!(bits, 32 | 64))?;
    let (left, right) = match (&left.kind, &right.kind) {
        (&Float(left), &Float(right)) => (f64::from_bits(left), f64::from_bits(right)),
        (Undef, Undef) => return Some(Constant::undef(ty)),
        // This is how a negation used to be written.
        (&Float(left), Undef) if opcode == Opcode::FSub && left == (-0.0f64).to_bits() => {
            return Some(Constant::undef(ty));
        }
        (Undef, Float(_)) | (Float(_), Undef) => return Some(Constant::float(ty, f64::NAN)),
        _ => return None,
    };
    let result = match opcode {
        Opcode::FAdd => left + right,
        Opcode::FSub => left - right,
        Opcode::FMul => left * right,
        Opcode::FDiv => left / right,
        _ => left % right,
    };
    Some(match bits {
        // The sign of a new NaN depends on the processor.
        _ if result.is_nan() => Constant::float(ty, f64::NAN),
        // A `double` is so much more precise that rounding twice does no harm.
        32 => Constant::float(ty, f64::from(result as f32)),
        _ => Constant::float(ty, result),
    })
}

pub fn cast(types: &Types, opcode: Opcode, operand: &Constant, to: TypeId) -> Option<Constant> {
    use Opcode::*;
    match (opcode, &operand.kind) {
        (_, ConstantKind::Poison) => Some(Constant::poison(to)),
        // Not every number of the new type can come of these.
        (ZExt | SExt | UIToFP | SIToFP, ConstantKind::Undef) => Some(Constant::zero(types, to)),
        (_, ConstantKind::Undef) => Some(Constant::undef(to)),
        (AddrSpaceCast, _) => None,
        _ if operand.is_zero() => Some(Constant::zero(types, to)),
        (Trunc | SExt, _) => Some(Constant::int(types, to, operand.splat_value()?)),
        (ZExt, _) => {
            let value = wrap_unsigned(operand.splat_value()?, foldable_width(types, operand.ty)?);
            Some(Constant::int(types, to, value.try_into().ok()?))
        }
        (BitCast, _) => same_bits(types, operand, to),
        _ => None,
    }
}

/// An integer as a `float` or a `double`, or the other way round.
fn same_bits(types: &Types, operand: &Constant, to: TypeId) -> Option<Constant> {
    // A conversion between `float` and `double` may change the bits of a NaN.
    let single = |number: f32| Some(number).filter(|number| !number.is_nan());
    Some(match (&operand.kind, types.text(operand.ty), types.text(to)) {
        _ if operand.ty == to => operand.clone(),
        (&ConstantKind::Int(bits), _, "double") => Constant::float(to, f64::from_bits(bits as u64)),
        (&ConstantKind::Int(bits), _, "float") => {
            Constant::float(to, single(f32::from_bits(bits as u32))?.into())
        }
        (&ConstantKind::Float(bits), "double", "i64") => Constant::int(types, to, bits.into()),
        (&ConstantKind::Float(bits), "float", "i32") => {
            Constant::int(types, to, single(f64::from_bits(bits) as f32)?.to_bits().into())
        }
        _ => return None,
    })
}

/// An `icmp` or an `fcmp`.
pub fn compare(module: &Module, predicate: Predicate, left: &Constant, right: &Constant) -> Option<Constant> {
    let types = &module.types;
    let ty = types.shaped_like(left.ty, Types::BOOL);
    let is_float = types.is_float(types.scalar(left.ty));
    let is_equality = matches!(predicate, Predicate::Eq | Predicate::Ne);
    let order = match (left.is_undefined(), right.is_undefined()) {
        _ if matches!(predicate, Predicate::True | Predicate::False) => None,
        _ if left.is_poison() || right.is_poison() => return Some(Constant::poison(ty)),
        (false, false) => order(module, predicate, left, right)?,
        // `undef` may be a NaN.
        _ if is_float => None,
        (true, true) => return Some(Constant::undef(ty)),
        _ if is_equality => return Some(Constant::undef(ty)),
        _ => Some(Ordering::Equal),
    };
    Some(Constant::int(types, ty, predicate.holds(order).into()))
}

/// An order that gives the right answer for `predicate`, if one is known. A NaN is in no order.
fn order(
    module: &Module,
    predicate: Predicate,
    left: &Constant,
    right: &Constant,
) -> Option<Option<Ordering>> {
    use ConstantKind::{Float, Global, Null};
    use Predicate::{Eq, Ne, Uge, Ult};
    let exists =
        |name| !predicate.is_signed() && module.global(name).is_some_and(|global| !global.is_extern_weak);
    Some(match (&left.kind, &right.kind) {
        (&Float(left), &Float(right)) => f64::from_bits(left).partial_cmp(&f64::from_bits(right)),
        (Null, Null) => Some(Ordering::Equal),
        (Global(_), Null) if matches!(predicate, Uge | Ult) => Some(Ordering::Greater),
        (Global(left), Null) if exists(left) => Some(Ordering::Greater),
        (Null, Global(right)) if exists(right) => Some(Ordering::Less),
        (Global(left), Global(right)) if left == right => Some(Ordering::Equal),
        (Global(left), Global(right)) if exists(left) && exists(right) && matches!(predicate, Eq | Ne) => {
            Some(Ordering::Less)
        }
        _ if predicate.is_signed() => Some(left.splat_value()?.cmp(&right.splat_value()?)),
        // Sign extension keeps the unsigned order too.
        _ => Some(left.splat_value()?.cast_unsigned().cmp(&right.splat_value()?.cast_unsigned())),
    })
}
