//! The common identities of integers and their splats, such as `x + 0` and `x ^ x`.

use std::cmp::Ordering;

use super::fold::{self, foldable_width};
use super::{Facts, Simplified};
use crate::ir::{Constant, InstId, Opcode, Predicate, Value, wrap_unsigned};

impl Facts<'_> {
    /// Of a binary operation, a cast or an `icmp` with an operand that is not constant.
    pub(super) fn apply_identity(self, id: InstId) -> Option<Simplified> {
        let types = &self.module.types;
        let inst = self.function.inst(id);
        let left = self.function.operands(id).next()?;
        let right = self.function.operands(id).next_back()?;
        foldable_width(types, inst.ty).and(foldable_width(types, self.function.type_of(left)))?;
        let is_poison = |value| self.function.constant(value).is_some_and(Constant::is_poison);
        match inst.opcode {
            opcode if !opcode.is_binary() && !opcode.is_cast() && opcode != Opcode::ICmp => None,
            _ if is_poison(left) || is_poison(right) => Some(Simplified::Constant(Constant::poison(inst.ty))),
            Opcode::ICmp => {
                let answer = self.compare(inst.predicate()?, left, right)?;
                Some(Simplified::Constant(Constant::int(types, inst.ty, answer.into())))
            }
            opcode if opcode.is_cast() => self.undone_cast(id).map(Simplified::Value),
            opcode => self.simplify_binary(opcode, left, right),
        }
    }

    /// What a binary operation would be equal to, whether or not an instruction computes it.
    pub fn simplify_binary(self, opcode: Opcode, left: Value, right: Value) -> Option<Simplified> {
        let folded = match (self.function.constant(left), self.function.constant(right)) {
            (Some(left), Some(right)) => fold::binary(&self.module.types, opcode, left, right),
            _ => None,
        };
        match folded {
            Some(constant) => Some(Simplified::Constant(constant)),
            None if opcode.is_commutative() && left.is_constant() => self.binary(opcode, right, left),
            None => self.binary(opcode, left, right),
        }
    }

    /// Whether an unsigned division by `divisor` leaves all of `dividend` over.
    fn is_own_remainder(self, dividend: Value, divisor: Value) -> bool {
        let earlier = self.function.defined_by(dividend, Opcode::URem);
        earlier.is_some_and(|remainder| self.function.operand(remainder, 1) == divisor)
            || self.compare(Predicate::Ult, dividend, divisor) == Some(true)
            || self.known_bits(dividend).max() < self.known_bits(divisor).ones
    }

    fn binary(self, opcode: Opcode, left: Value, right: Value) -> Option<Simplified> {
        use Opcode::*;
        let types = &self.module.types;
        let ty = self.function.type_of(left);
        let bits = foldable_width(types, ty)?;
        let int = |value| Simplified::Constant(Constant::int(types, ty, value));
        Some(match (opcode, self.function.splat_value(left), self.function.splat_value(right)) {
            (UDiv | SDiv | URem | SRem, _, Some(0)) => Simplified::Constant(Constant::poison(ty)),
            (Shl | LShr | AShr, _, Some(amount)) if wrap_unsigned(amount, bits) >= bits.into() => {
                Simplified::Constant(Constant::poison(ty))
            }
            (Add | Sub | Or | Xor | Shl | LShr | AShr, _, Some(0))
            | (Mul | UDiv | SDiv, _, Some(1))
            | (And, _, Some(-1))
            | (UDiv | SDiv | URem | SRem | Shl | LShr | AShr, Some(0), _)
            | (AShr, Some(-1), _) => Simplified::Value(left),
            (Mul | And, _, Some(0)) | (Or, _, Some(-1)) => Simplified::Value(right),
            (URem | SRem, _, Some(1)) | (SRem, _, Some(-1)) => int(0),
            (URem, ..) if self.is_own_remainder(left, right) => Simplified::Value(left),
            (URem | SRem | UDiv | SDiv, ..) if self.function.is_undefined(left) => int(0),
            _ if left != right => return None,
            (And | Or, ..) => Simplified::Value(left),
            (Sub | Xor | URem | SRem, ..) => int(0),
            (UDiv | SDiv, ..) => int(1),
            _ => return None,
        })
    }

    /// The value that a cast leaves as it is, or brings back.
    fn undone_cast(self, cast: InstId) -> Option<Value> {
        let function = self.function;
        let operand = function.operand(cast, 0);
        let original = match function.opcode(cast) {
            Opcode::BitCast => operand,
            Opcode::Trunc => {
                function.operand(operand.as_inst().filter(|&inst| function.is_extension(inst))?, 0)
            }
            _ => return None,
        };
        (function.type_of(original) == function.inst(cast).ty).then_some(original)
    }

    fn compare(self, predicate: Predicate, left: Value, right: Value) -> Option<bool> {
        if left == right {
            return Some(predicate.holds(Some(Ordering::Equal)));
        }
        self.range(left)?.compare(predicate, self.range(right)?)
    }
}
