//! Conversions.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Folder, Real, foldable_width, numbers};
use crate::ir::{Constant, Opcode, Type, TypeId};

impl Folder<'_> {
    pub fn cast(self, opcode: Opcode, operand: &Constant, to: TypeId) -> Option<Constant> {
        let types = self.types();
        if operand.ty == to && opcode == Opcode::BitCast {
            return Some(operand.clone());
        }
        if operand.is_undefined() || (operand.is_zero() && opcode != Opcode::AddrSpaceCast) {
            return numbers::cast(types, opcode, operand, to);
        }
        match (types.shape(operand.ty), types.shape(to)) {
            (None, None) => self.cast_scalar(opcode, operand, to),
            (from, into) if from == into => {
                self.lanewise(to, &[operand], |lanes, ty| self.cast(opcode, &lanes[0], ty))
            }
            _ => self.with_bits(to, self.bits(operand)?),
        }
    }

    fn cast_scalar(self, opcode: Opcode, operand: &Constant, to: TypeId) -> Option<Constant> {
        use Opcode::*;
        let format = self.types().float_kind(to);
        let inner = |opcode| {
            let expression = self.0.expression(operand).filter(|expression| expression.opcode == opcode)?;
            Some(&expression.operands[0])
        };
        let folded = match opcode {
            Trunc | ZExt | SExt => self.big(operand, opcode == SExt).and_then(|value| self.of_big(to, value)),
            FPTrunc | FPExt => return self.of_real(to, self.real(operand)?.converted(format?)?),
            UIToFP | SIToFP => {
                return self.of_real(to, Real::from_int(format?, self.int(operand)?, opcode == SIToFP)?);
            }
            FPToUI | FPToSI => {
                let (int, fits) =
                    self.real(operand)?.to_int(foldable_width(self.types(), to)?, opcode == FPToSI);
                return Some(if fits { self.number(to, int.signed()) } else { Constant::poison(to) });
            }
            PtrToInt | PtrToAddr => {
                self.numeric_address(operand).and_then(|it| self.of_big(to, it.unsigned().into()))
            }
            IntToPtr => self.addressed(operand).filter(|pointer| pointer.ty == to).cloned(),
            BitCast => self.bits(operand).and_then(|bits| self.with_bits(to, bits)),
            _ => inner(AddrSpaceCast).filter(|pointer| pointer.ty == to).cloned(),
        };
        folded.or_else(|| match (opcode, inner(PtrToInt)) {
            (ZExt | SExt, _) => None,
            (Trunc, Some(pointer)) => Some(self.cast_expression(PtrToInt, pointer, to)),
            _ => Some(self.cast_expression(opcode, operand, to)),
        })
    }

    pub(super) fn cast_expression(self, opcode: Opcode, operand: &Constant, to: TypeId) -> Constant {
        let text = format!("{} ({} to {})", opcode.keyword(), self.typed(operand), self.types().text(to));
        Constant::compound(to, text.into())
    }

    /// Of a number or a vector of them. An undefined lane counts as zero.
    pub(super) fn bits(self, constant: &Constant) -> Option<BigInt> {
        match self.types().get(constant.ty) {
            _ if constant.is_undefined() => Some(0.into()),
            Type::Float(_) => Some(self.real(constant)?.bits.into()),
            Type::Vector { element, .. } => {
                let width = self.bits_of(*element)?;
                let mut lanes = self.elements(constant)?;
                if !self.0.data_layout.is_big_endian() {
                    lanes.reverse();
                }
                lanes.iter().try_fold(BigInt::ZERO, |high, lane| Some(high << width | self.bits(lane)?))
            }
            _ => self.big(constant, false),
        }
    }

    /// The constant of type `ty` that has these bits.
    pub(super) fn with_bits(self, ty: TypeId, bits: BigInt) -> Option<Constant> {
        let low = |bits: BigInt, width: u64| bits & !(BigInt::from(-1) << width);
        match *self.types().get(ty) {
            Type::Float(format) => {
                self.of_real(ty, Real::from_bits(format, low(bits, format.bits.into()).to_u128()?)?)
            }
            Type::Vector { element, .. } => {
                let width = self.bits_of(element)?;
                let indices = 0..self.elements(&Constant::poison(ty))?.len() as u64;
                let lanes = indices.map(|index| self.with_bits(element, &bits >> (index * width)));
                let mut lanes: Vec<_> = lanes.collect::<Option<_>>()?;
                if self.0.data_layout.is_big_endian() {
                    lanes.reverse();
                }
                Some(self.aggregate(ty, lanes))
            }
            Type::Pointer { .. } => self.pointer_at(ty, low(bits, self.bits_of(ty)?).to_i128()?),
            _ => self.of_big(ty, bits),
        }
    }
}
