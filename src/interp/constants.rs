//! The values of constants, once globals have addresses.

use smallvec::smallvec;

use super::code::Slot;
use super::number::{Computation, Operation, Place, Words, low_bits, sign_extend, to_words};
use super::program::Program;
use super::shape::{Lanes, Stride, field_offsets, size_of, strides};
use super::stop::{Go, unsupported};
use crate::ir::values::{Expression, Form, Structured};
use crate::ir::{Opcode, Type, TypeId};

impl Program {
    /// As it lies in registers.
    pub fn evaluate(&self, constant: &Structured) -> Go<Words> {
        let size = self.shapes.of(&self.module, constant.ty)?.words;
        let lanes = || Lanes::of(&self.module, constant.ty);
        let words: Words = match &constant.form {
            Form::Zero => smallvec![0; size],
            Form::Bits(value) => to_words(value, lanes()?.scalar.bits),
            Form::Double(value) => {
                lanes()?.scalar.format.map(|it| it.round_double(*value)).unwrap_or_default()
            }
            Form::Bytes(bytes) => bytes.iter().map(|&byte| byte.into()).collect(),
            Form::Global(name) => {
                smallvec![
                    self.address_of(name).ok_or_else(|| unsupported(format!("the address of @{name}")))?
                ]
            }
            Form::BlockAddress { function, block } => {
                let address = self.named_block_address(function, block);
                smallvec![address.ok_or_else(|| unsupported(format!(
                    "the address of %{block}, no block of @{function}"
                )))?]
            }
            Form::Elements(elements) => elements.iter().try_fold(Words::new(), |mut words, element| {
                self.evaluate(element).map(|more| words.extend(more)).map(|()| words)
            })?,
            Form::Splat(lane) => self.evaluate(lane)?.repeat(lanes()?.count).into(),
            Form::Expression(expression) => self.expression(expression, constant.ty)?,
        };
        if words.len() != size {
            return Err(unsupported(format!("this constant as a {}", self.module.types.text(constant.ty))));
        }
        Ok(words)
    }

    /// `bytes` are zero, and at least as many as the constant has.
    pub fn write_constant(&self, constant: &Structured, bytes: &mut [u8]) -> Go {
        let module = &self.module;
        let mut write_at = |offset: u64, element| self.write_constant(element, &mut bytes[offset as usize..]);
        match (&constant.form, module.types.structure(constant.ty)) {
            (Form::Zero, _) => {}
            (Form::Bytes(text), _) => bytes[..text.len()].copy_from_slice(text),
            (Form::Elements(elements), &Type::Array { element, .. }) => {
                let stride = size_of(module, element)?;
                (0..).zip(elements).try_for_each(|(index, element)| write_at(index * stride, element))?;
            }
            (Form::Elements(fields), Type::Struct { .. }) => {
                let offsets = field_offsets(module, constant.ty)?;
                offsets.into_iter().zip(fields).try_for_each(|(offset, field)| write_at(offset, field))?;
            }
            _ => {
                let shape = self.shapes.of(module, constant.ty)?;
                shape.encode(&self.evaluate(constant)?, bytes, module.data_layout.is_big_endian());
            }
        }
        Ok(())
    }

    fn expression(&self, expression: &Expression, ty: TypeId) -> Go<Words> {
        let module = &self.module;
        let (mut registers, mut operands) = (Vec::new(), Vec::new());
        for operand in &expression.operands {
            operands.push(Place { slot: registers.len() as Slot, lanes: Lanes::of(module, operand.ty)? });
            registers.extend(self.evaluate(operand)?);
        }
        let result = Place { slot: registers.len() as Slot, lanes: Lanes::of(module, ty)? };
        if let Some(element) = expression.element {
            return self.element_address(element, &operands, &registers, result.lanes);
        }
        if expression.opcode == Opcode::BitCast {
            let (from, to) =
                (self.shapes.of(module, expression.operands[0].ty)?, self.shapes.of(module, ty)?);
            return Ok(from.bitcast(&registers, &to, module.data_layout.is_big_endian()).into());
        }
        registers.resize(result.range().end, 0);
        let operation = Operation::of(expression.opcode, expression.predicate)?;
        Computation { operation, result, operands: operands.into() }.run(&mut registers)?;
        Ok(registers[result.range()].into())
    }

    fn element_address(
        &self,
        element: TypeId,
        operands: &[Place],
        registers: &[u64],
        result: Lanes,
    ) -> Go<Words> {
        let address = |lane| {
            let value = |place: &Place| {
                sign_extend(registers[place.lane(lane).slot as usize], place.lanes.scalar.bits.min(64)) as u64
            };
            let indices = operands[1..].iter().map(value);
            let strides = strides(&self.module, element, indices.clone().map(Some))?;
            let offsets = strides.into_iter().zip(indices).map(|(stride, index)| match stride {
                Stride::Scale(scale) => index.wrapping_mul(scale),
                Stride::Field(offset) => offset,
            });
            Ok(low_bits(offsets.fold(value(&operands[0]), u64::wrapping_add), result.scalar.bits.min(64)))
        };
        (0..result.count).map(address).collect()
    }
}
