//! Constant folding and the common identities, for integers of up to 128 bits and their splats.

use super::{Facts, Simplified};
use crate::ir::{Constant, ConstantKind, InstId, Opcode, Predicate, Value, wrap_signed, wrap_unsigned};

/// The result of an operation, before it has a type.
enum Folded {
    Int(i128),
    Value(Value),
    Poison,
}

impl Facts<'_> {
    pub(super) fn simplify_integers(self, id: InstId) -> Option<Simplified> {
        let (types, inst) = (&self.module.types, self.function.inst(id));
        let width = |ty| types.int_width(types.scalar(ty)).filter(|&bits| bits <= 128);
        let (left, right) = (self.function.operands(id).next()?, self.function.operands(id).next_back()?);
        let bits = width(inst.ty).and(width(self.function.type_of(left)))?;
        let is_poison = |value| self.kind(value) == Some(&ConstantKind::Poison);
        let folded = match inst.opcode {
            opcode if !opcode.is_binary() && !opcode.is_cast() && opcode != Opcode::ICmp => return None,
            _ if is_poison(left) || is_poison(right) => Folded::Poison,
            Opcode::ICmp => Folded::Int(self.compare(inst.predicate()?, left, right, bits)?.into()),
            opcode if opcode.is_cast() => self.cast(id, left, bits)?,
            opcode if opcode.is_commutative() && left.is_constant() => {
                self.binary(opcode, right, left, bits)?
            }
            opcode => self.binary(opcode, left, right, bits)?,
        };
        Some(match folded {
            Folded::Int(value) => Simplified::Constant(Constant::int(types, inst.ty, value)),
            Folded::Value(value) => Simplified::Value(value),
            Folded::Poison => Simplified::Constant(Constant::poison(inst.ty)),
        })
    }

    fn binary(self, opcode: Opcode, left: Value, right: Value, bits: u32) -> Option<Folded> {
        use Opcode::*;
        Some(match (opcode, self.function.splat_value(left), self.function.splat_value(right)) {
            (UDiv | SDiv | URem | SRem, _, Some(0)) => Folded::Poison,
            (Shl | LShr | AShr, _, Some(amount)) if wrap_unsigned(amount, bits) >= bits.into() => {
                Folded::Poison
            }
            (_, Some(left), Some(right)) => fold(opcode, left, right, bits)?,
            (Add | Sub | Or | Xor | Shl | LShr | AShr, _, Some(0))
            | (Mul | UDiv | SDiv, _, Some(1))
            | (And, _, Some(-1))
            | (UDiv | SDiv | URem | SRem | Shl | LShr | AShr, Some(0), _)
            | (AShr, Some(-1), _) => Folded::Value(left),
            (Mul | And, _, Some(0)) | (Or, _, Some(-1)) => Folded::Value(right),
            (URem | SRem, _, Some(1)) | (SRem, _, Some(-1)) => Folded::Int(0),
            _ if left != right => return None,
            (And | Or, ..) => Folded::Value(left),
            (Sub | Xor | URem | SRem, ..) => Folded::Int(0),
            (UDiv | SDiv, ..) => Folded::Int(1),
            _ => return None,
        })
    }

    fn cast(self, cast: InstId, operand: Value, bits: u32) -> Option<Folded> {
        let (function, ty) = (self.function, self.function.inst(cast).ty);
        match (function.opcode(cast), function.splat_value(operand)) {
            (Opcode::BitCast, _) => (function.type_of(operand) == ty).then_some(Folded::Value(operand)),
            (Opcode::ZExt, Some(value)) => Some(Folded::Int(wrap_unsigned(value, bits) as i128)),
            (_, Some(value)) => Some(Folded::Int(value)),
            (Opcode::Trunc, None) => {
                let extension = [Opcode::ZExt, Opcode::SExt]
                    .into_iter()
                    .find_map(|kind| function.defined_by(operand, kind))?;
                let narrow = function.operand(extension, 0);
                (function.type_of(narrow) == ty).then_some(Folded::Value(narrow))
            }
            _ => None,
        }
    }

    /// An operand that is no constant may be any number. The answer is known if its extremes agree.
    fn compare(self, predicate: Predicate, left: Value, right: Value, bits: u32) -> Option<bool> {
        let lowest = if predicate.is_signed() { wrap_signed(1 << (bits - 1), bits) } else { 0 };
        let extremes = |value| self.function.splat_value(value).map_or([lowest, !lowest], |int| [int; 2]);
        let ([left_low, left_high], [right_low, right_high]) = (extremes(left), extremes(right));
        if left == right {
            return Some(holds(predicate, 0, 0));
        }
        if matches!(predicate, Predicate::Eq | Predicate::Ne)
            && (left_low != left_high || right_low != right_high)
        {
            return None;
        }
        let answer = holds(predicate, left_low, right_high);
        (answer == holds(predicate, left_high, right_low)).then_some(answer)
    }
}

/// Sign extension keeps both the signed and the unsigned order.
fn holds(predicate: Predicate, left: i128, right: i128) -> bool {
    use Predicate::*;
    let order = if predicate.is_signed() { left.cmp(&right) } else { (left as u128).cmp(&(right as u128)) };
    match predicate {
        Eq => order.is_eq(),
        Ne => order.is_ne(),
        Sgt | Ugt => order.is_gt(),
        Sge | Uge => order.is_ge(),
        Slt | Ult => order.is_lt(),
        _ => order.is_le(),
    }
}

/// A divisor is not zero, and a shift is in range.
fn fold(opcode: Opcode, left: i128, right: i128, bits: u32) -> Option<Folded> {
    use Opcode::*;
    let [unsigned_left, unsigned_right] = [left, right].map(|value| wrap_unsigned(value, bits));
    Some(Folded::Int(match opcode {
        SDiv | SRem if right == -1 && unsigned_left == 1 << (bits - 1) => return Some(Folded::Poison),
        Add => left.wrapping_add(right),
        Sub => left.wrapping_sub(right),
        Mul => left.wrapping_mul(right),
        UDiv => (unsigned_left / unsigned_right) as i128,
        URem => (unsigned_left % unsigned_right) as i128,
        SDiv => left / right,
        SRem => left % right,
        Shl => left << unsigned_right,
        LShr => (unsigned_left >> unsigned_right) as i128,
        AShr => left >> unsigned_right,
        And => left & right,
        Or => left | right,
        Xor => left ^ right,
        _ => return None,
    }))
}
