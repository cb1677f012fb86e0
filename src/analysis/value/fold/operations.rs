//! Binary operations, comparisons and `select`.

use std::cmp::Ordering;

use num_bigint::{BigInt, Sign};
use num_traits::{ToPrimitive, Zero};

use super::{Folder, numbers, same};
use crate::ir::{Constant, ConstantKind, Opcode, Predicate, TypeId, Types};

impl Folder<'_> {
    pub fn binary(self, opcode: Opcode, left: &Constant, right: &Constant) -> Option<Constant> {
        if self.types().shape(left.ty).is_some() && !left.is_poison() && !right.is_poison() {
            return self
                .lanewise(left.ty, &[left, right], |lanes, _| self.binary(opcode, &lanes[0], &lanes[1]));
        }
        if let Some((one, other)) = self.real(left).zip(self.real(right)) {
            return self.of_real(left.ty, one.binary(opcode, other));
        }
        numbers::binary(self.types(), opcode, left, right).or_else(|| match opcode.is_float_binary() {
            true if left.is_undefined() && right.is_undefined() => Some(left.clone()),
            true if left.is_undefined() || right.is_undefined() => self.of_f64(left.ty, f64::NAN),
            true => None,
            false => self.wide_binary(opcode, left, right).or_else(|| self.symbolic(opcode, left, right)),
        })
    }

    /// An integer of any width, read as signed or as unsigned.
    pub(super) fn big(self, constant: &Constant, is_signed: bool) -> Option<BigInt> {
        let value = match constant.kind {
            ConstantKind::Int(value) => value.into(),
            ConstantKind::WideInt => self.0.wide_bits(constant)?,
            _ => return None,
        };
        Some(wrap(value, self.types().int_width(constant.ty)?, is_signed))
    }

    pub(super) fn of_big(self, ty: TypeId, value: BigInt) -> Option<Constant> {
        let value = wrap(value, self.types().int_width(ty)?, true);
        Some(match value.to_i128() {
            Some(small) => self.number(ty, small),
            None => Constant { ty, kind: ConstantKind::WideInt, text: value.to_string().into() },
        })
    }

    /// Of integers of more than 128 bits.
    fn wide_binary(self, opcode: Opcode, left: &Constant, right: &Constant) -> Option<Constant> {
        use Opcode::*;
        let is_signed = matches!(opcode, SDiv | SRem | AShr);
        let (one, other) = (self.big(left, is_signed)?, self.big(right, is_signed)?);
        let bits = self.types().int_width(left.ty)?;
        let amount = other.to_u32().filter(|&amount| amount < bits);
        let result = match opcode {
            _ if (opcode.is_division() && other.is_zero()) || (opcode.is_shift() && amount.is_none()) => {
                return Some(Constant::poison(left.ty));
            }
            Add => one + other,
            Sub => one - other,
            Mul => one * other,
            UDiv | SDiv => one / other,
            URem | SRem => one % other,
            Shl => one << amount?,
            LShr | AShr => one >> amount?,
            And => one & other,
            Or => one | other,
            _ => one ^ other,
        };
        self.of_big(left.ty, result)
    }

    /// With an operand that only the linker knows. A sum, a difference and an `xor` remain as expressions.
    fn symbolic(self, opcode: Opcode, left: &Constant, right: &Constant) -> Option<Constant> {
        use Opcode::*;
        let is_symbol = |constant| self.0.expression(constant).is_some();
        if opcode.is_commutative() && !is_symbol(left) && is_symbol(right) {
            return self.symbolic(opcode, right, left);
        }
        if let Some(distance) = self.distance(left, right).filter(|_| opcode == Sub) {
            return Some(self.number(left.ty, distance));
        }
        match (opcode, right.splat_value()) {
            _ if !is_symbol(left) && !is_symbol(right) => None,
            (Add | Sub | Xor, _) if left.is_undefined() || right.is_undefined() => {
                Some(Constant::undef(left.ty))
            }
            (Add | Sub | Xor | Or | Shl | LShr | AShr, Some(0))
            | (Mul | UDiv | SDiv, Some(1))
            | (And, Some(-1)) => Some(left.clone()),
            (And | Mul, Some(0)) | (Or, Some(-1)) => Some(right.clone()),
            (And, Some(mask)) => {
                let alignment = self.0.stated_alignment(self.addressed(left)?.global()?)?;
                (0..alignment.into()).contains(&mask).then(|| self.number(left.ty, 0))
            }
            (Add | Sub | Xor, _) => {
                let text = format!("{} ({}, {})", opcode.keyword(), self.typed(left), self.typed(right));
                Some(Constant::compound(left.ty, text.into()))
            }
            _ => None,
        }
    }

    /// An `icmp` or an `fcmp`.
    pub fn compare(self, predicate: Predicate, left: &Constant, right: &Constant) -> Option<Constant> {
        let ty = self.types().shaped_like(left.ty, Types::BOOL);
        if left.is_undefined() || right.is_undefined() {
            return numbers::compare(self.0, predicate, left, right);
        }
        if ty != Types::BOOL {
            return self
                .lanewise(ty, &[left, right], |lanes, _| self.compare(predicate, &lanes[0], &lanes[1]));
        }
        let is_signed = predicate.is_signed();
        let order = if self.types().is_float(left.ty) {
            self.real(left)?.order(self.real(right)?)
        } else if let Some((one, other)) = self.int(left).zip(self.int(right)) {
            Some(one.order(other, is_signed))
        } else if let Some((one, other)) = self.big(left, is_signed).zip(self.big(right, is_signed)) {
            Some(one.cmp(&other))
        } else if same(left, right) {
            Some(Ordering::Equal)
        } else {
            Some(self.order_of_addresses(predicate, left, right)?)
        };
        Some(self.number(ty, predicate.holds(order).into()))
    }

    pub fn select(self, [condition, yes, no]: [&Constant; 3]) -> Option<Constant> {
        let is_never_poison =
            |arm: &Constant| !arm.text.contains("poison") && self.0.expression(arm).is_none();
        let chosen = match condition.kind {
            ConstantKind::Int(taken) | ConstantKind::Splat(taken) => {
                if taken == 0 {
                    no
                } else {
                    yes
                }
            }
            ConstantKind::Poison => return Some(Constant::poison(yes.ty)),
            ConstantKind::Undef => {
                if yes.is_undefined() {
                    yes
                } else {
                    no
                }
            }
            _ if self.types().shape(condition.ty).is_some() => {
                return self
                    .lanewise(yes.ty, &[condition, yes, no], |it, _| self.select([&it[0], &it[1], &it[2]]));
            }
            _ if same(yes, no) || yes.is_poison() || (yes.is_undefined() && is_never_poison(no)) => no,
            _ if no.is_poison() || (no.is_undefined() && is_never_poison(yes)) => yes,
            _ => return None,
        };
        Some(chosen.clone())
    }

    /// An `fneg`.
    pub fn negate(self, operand: &Constant) -> Option<Constant> {
        self.lanewise(operand.ty, &[operand], |lanes, ty| match &lanes[0] {
            lane if lane.is_undefined() => Some(lane.clone()),
            lane => self.of_real(ty, self.real(lane)?.negated()),
        })
    }
}

fn wrap(value: BigInt, bits: u32, is_signed: bool) -> BigInt {
    if value.bits() < bits.into() && (is_signed || value.sign() != Sign::Minus) {
        return value;
    }
    let modulus = BigInt::from(1) << bits;
    let low: BigInt = value & (&modulus - 1);
    if is_signed && low.bit((bits - 1).into()) { low - modulus } else { low }
}
