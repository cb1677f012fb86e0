//! The values of constants, once globals have addresses.

use smallvec::smallvec;

use super::code::{Computation, Place, Slot};
use super::number::{Operation, Words, low_bits, sign_extend, to_words};
use super::program::Program;
use super::shape::{Lanes, Stride, field_offsets, size_of, strides};
use super::stop::{Go, StopKind, unsupported};
use crate::ir::{Constant, ConstantKind, Expression, Name, Opcode, Parts, Type, TypeId};

impl Program {
    /// As it lies in registers. Zero will do for `undef` and `poison`.
    pub fn evaluate(&self, constant: &Constant) -> Go<Words> {
        let size = self.shapes.of(&self.module, constant.ty)?.words;
        let lanes = || Lanes::of(&self.module, constant.ty);
        let incomputable =
            || StopKind::Unsupported.because(format!("the value '{}' cannot be computed", constant.text));
        let words: Words = match &constant.kind {
            ConstantKind::Null | ConstantKind::Zero | ConstantKind::Undef | ConstantKind::Poison => {
                smallvec![0; size]
            }
            &ConstantKind::Int(value) => to_words(&value.into(), lanes()?.scalar.bits),
            &ConstantKind::Splat(value) => {
                to_words(&value.into(), lanes()?.scalar.bits).repeat(lanes()?.count).into()
            }
            ConstantKind::WideInt | ConstantKind::WideFloat => {
                to_words(&self.module.wide_bits(constant).ok_or_else(incomputable)?, lanes()?.scalar.bits)
            }
            &ConstantKind::Float(bits) => {
                let format = lanes()?.scalar.format;
                format.map(|format| format.round_double(f64::from_bits(bits))).unwrap_or_default()
            }
            ConstantKind::Global(name) => self.global_address(name)?,
            ConstantKind::Metadata(_) => return Err(incomputable()),
            ConstantKind::Compound(_) => self.assemble(self.parts(constant)?, constant.ty)?,
        };
        if words.len() != size {
            return Err(unsupported(format!("this constant as a {}", self.module.types.text(constant.ty))));
        }
        Ok(words)
    }

    /// `bytes` are zero, and at least as many as the constant has.
    pub fn write_constant(&self, constant: &Constant, bytes: &mut [u8]) -> Go {
        let module = &self.module;
        if constant.is_zero() || constant.is_undefined() {
            return Ok(());
        }
        let parts = constant.is_compound().then(|| self.parts(constant)).transpose()?;
        match (parts, module.types.structure(constant.ty)) {
            (Some(Parts::Bytes(text)), _) => bytes[..text.len()].copy_from_slice(text),
            (Some(Parts::Elements(elements)), &Type::Array { element, .. }) => {
                let stride = size_of(module, element)? as usize;
                for (index, element) in elements.iter().enumerate() {
                    self.write_constant(element, &mut bytes[index * stride..])?;
                }
            }
            (Some(Parts::Elements(fields)), Type::Struct { .. }) => {
                for (offset, field) in field_offsets(module, constant.ty)?.into_iter().zip(fields) {
                    self.write_constant(field, &mut bytes[offset as usize..])?;
                }
            }
            _ => {
                let shape = self.shapes.of(module, constant.ty)?;
                shape.encode(&self.evaluate(constant)?, bytes, module.data_layout.is_big_endian());
            }
        }
        Ok(())
    }

    fn parts<'c>(&self, constant: &'c Constant) -> Go<&'c Parts> {
        self.module.parts(constant).map_err(|cause| StopKind::Unsupported.because(cause))
    }

    fn assemble(&self, parts: &Parts, ty: TypeId) -> Go<Words> {
        match parts {
            Parts::Bytes(bytes) => Ok(bytes.iter().map(|&byte| byte.into()).collect()),
            Parts::Function(name) => self.global_address(name),
            Parts::BlockAddress { function, block } => match self.named_block_address(function, block) {
                Some(address) => Ok(smallvec![address]),
                None => Err(unsupported(format!("the address of %{block}, no block of @{function}"))),
            },
            Parts::Elements(elements) => {
                let mut words = Words::new();
                for element in elements {
                    words.extend(self.evaluate(element)?);
                }
                Ok(words)
            }
            Parts::Splat(lane) => Ok(self.evaluate(lane)?.repeat(Lanes::of(&self.module, ty)?.count).into()),
            Parts::Expression(expression) => self.expression(expression, ty),
        }
    }

    fn global_address(&self, name: &Name) -> Go<Words> {
        match self.address_of(name) {
            Some(address) => Ok(smallvec![address]),
            None => Err(unsupported(format!("the address of @{name}"))),
        }
    }

    fn expression(&self, expression: &Expression, ty: TypeId) -> Go<Words> {
        let module = &self.module;
        let mut registers = Vec::new();
        let mut operands = Vec::new();
        for operand in &expression.operands {
            operands.push(Place { slot: registers.len() as Slot, lanes: Lanes::of(module, operand.ty)? });
            registers.extend(self.evaluate(operand)?);
        }
        let result = Place { slot: registers.len() as Slot, lanes: Lanes::of(module, ty)? };
        if let Some(element) = expression.element {
            return self.element_address(element, &operands, &registers, result.lanes);
        }
        if expression.opcode == Opcode::BitCast {
            let from = self.shapes.of(module, expression.operands[0].ty)?;
            let to = self.shapes.of(module, ty)?;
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
