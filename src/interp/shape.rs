//! How a value lies in registers and in memory.
//!
//! In registers it is a run of 64-bit words: each scalar has words of its own, the lowest first, with the
//! spare bits clear. Lanes and fields follow one another.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::memory::Memory;
use super::number::{Format, Scalar};
use super::stop::{Go, Stop, unsupported};
use crate::ir::{Module, Type, TypeId};

/// The widest integer that LLVM allows just fits.
const MAX_WORDS: u64 = 1 << 17;

/// A scalar, or a vector of them. In memory the lanes are packed bit to bit.
#[derive(Clone, Copy)]
pub struct Lanes {
    pub scalar: Scalar,
    pub count: usize,
}

#[derive(Default)]
pub struct Shape {
    pub words: usize,
    /// What a load or a store touches.
    pub bytes: u64,
    /// Each with its offset in memory.
    parts: Vec<(u64, Lanes)>,
}

#[derive(Default)]
pub struct Shapes(RefCell<FxHashMap<TypeId, Rc<Shape>>>);

impl Shapes {
    pub fn of(&self, module: &Module, ty: TypeId) -> Go<Rc<Shape>> {
        if let Some(known) = self.0.borrow().get(&ty) {
            return Ok(known.clone());
        }
        let types = &module.types;
        let mut shape = Shape::default();
        let mut add = |offset: u64, part: &Shape| {
            shape.parts.extend(part.parts.iter().map(|&(inner, lanes)| (offset + inner, lanes)));
            shape.words += part.words;
            shape.bytes = offset + part.bytes;
            if shape.words as u64 > MAX_WORDS { Err(too_large(module, ty)) } else { Ok(()) }
        };
        match types.structure(ty) {
            Type::Void | Type::Token | Type::Metadata | Type::Label => {}
            Type::Struct { fields, .. } => {
                for (&field, offset) in fields.iter().zip(field_offsets(module, ty)?) {
                    add(offset, &*self.of(module, field)?)?;
                }
            }
            &Type::Array { length, element } => {
                size_of(module, ty)?;
                let stride = size_of(module, element)?;
                let element = self.of(module, element)?;
                let length = if element.words == 0 { 0 } else { length };
                for at in 0..length {
                    add(at * stride, &element)?;
                }
            }
            _ => {
                let lanes = Lanes::of(module, ty)?;
                add(
                    0,
                    &Shape { words: lanes.words(), bytes: lanes.bytes() as u64, parts: vec![(0, lanes)] },
                )?;
            }
        }
        Ok(self.0.borrow_mut().entry(ty).or_insert(Rc::new(shape)).clone())
    }
}

impl Shape {
    pub fn load(&self, memory: &Memory, address: u64, words: &mut [u64]) -> Go {
        memory.read(address, self.bytes).map(|bytes| self.decode(bytes, words, memory.is_big_endian))
    }

    pub fn store(&self, memory: &mut Memory, address: u64, words: &[u64]) -> Go {
        let is_big_endian = memory.is_big_endian;
        memory.write(address, self.bytes).map(|bytes| self.encode(words, bytes, is_big_endian))
    }

    fn decode(&self, bytes: &[u8], mut words: &mut [u64], is_big_endian: bool) {
        for &(offset, lanes) in &self.parts {
            let (part, rest) = words.split_at_mut(lanes.words());
            part.fill(0);
            let bytes = &bytes[offset as usize..];
            lanes.each_piece(is_big_endian, |byte, low, word, shift, mask| {
                part[word] |= u64::from(bytes[byte] >> low & mask) << shift;
            });
            words = rest;
        }
    }

    pub fn encode(&self, mut words: &[u64], bytes: &mut [u8], is_big_endian: bool) {
        for &(offset, lanes) in &self.parts {
            let bytes = &mut bytes[offset as usize..][..lanes.bytes()];
            bytes.fill(0);
            lanes.each_piece(is_big_endian, |byte, low, word, shift, mask| {
                bytes[byte] |= ((words[word] >> shift) as u8 & mask) << low;
            });
            words = &words[lanes.words()..];
        }
    }

    /// The same bits as a value of another shape.
    pub fn bitcast(&self, words: &[u64], to: &Self, is_big_endian: bool) -> Vec<u64> {
        let mut bytes = vec![0; self.bytes.max(to.bytes) as usize];
        let mut result = vec![0; to.words];
        self.encode(words, &mut bytes, is_big_endian);
        to.decode(&bytes, &mut result, is_big_endian);
        result
    }
}

impl Lanes {
    pub fn of(module: &Module, ty: TypeId) -> Go<Self> {
        let types = &module.types;
        let refused = || unsupported(format!("the type {} here", types.text(ty)));
        let scalar = match types.get(types.scalar(ty)) {
            Type::Int(bits) | Type::Byte(bits) => Scalar::int(*bits),
            Type::Pointer { .. } => Scalar::int(module.data_layout.pointer_bits() as u32),
            Type::Float(kind) => Scalar::float(Format::named(kind.keyword).ok_or_else(refused)?),
            _ => return Err(refused()),
        };
        match types.shape(ty).unwrap_or((1, false)) {
            (0, _) | (_, true) => Err(refused()),
            (count, _) if count.saturating_mul(scalar.words() as u64) > MAX_WORDS => {
                Err(too_large(module, ty))
            }
            (count, _) => Ok(Self { scalar, count: count as usize }),
        }
    }

    pub fn words(self) -> usize {
        self.count * self.scalar.words()
    }

    pub fn bytes(self) -> usize {
        (self.count * self.scalar.bits as usize).div_ceil(8)
    }

    /// Cuts the value into whole bytes if it can, or else into bits. `visit` gets each piece's byte and its
    /// shift there, its word and its shift there, and its mask.
    fn each_piece(self, is_big_endian: bool, mut visit: impl FnMut(usize, usize, usize, usize, u8)) {
        let bits = self.scalar.bits as usize;
        let words = self.scalar.words();
        let last_byte = self.bytes() - 1;
        let (step, mask) = if bits.is_multiple_of(8) { (8, 0xff) } else { (1, 1) };
        for lane in 0..self.count {
            let start = bits * if is_big_endian { self.count - 1 - lane } else { lane };
            for bit in (0..bits).step_by(step) {
                let byte = (start + bit) / 8;
                let byte = if is_big_endian { last_byte - byte } else { byte };
                visit(byte, (start + bit) % 8, lane * words + bit / 64, bit % 64, mask);
            }
        }
    }
}

pub fn size_of(module: &Module, ty: TypeId) -> Go<u64> {
    module.data_layout.size_of(&module.types, ty).ok_or_else(|| without_size(module, ty))
}

pub fn align_of(module: &Module, ty: TypeId) -> u64 {
    module.data_layout.align_of(&module.types, ty).unwrap_or(1)
}

pub fn field_offsets(module: &Module, ty: TypeId) -> Go<Vec<u64>> {
    size_of(module, ty)?;
    module.data_layout.field_offsets(&module.types, ty).ok_or_else(|| without_size(module, ty))
}

/// What one index of a `getelementptr` does.
pub enum Stride {
    /// It counts elements of this size.
    Scale(u64),
    /// It names the field at this offset.
    Field(u64),
}

/// `indices` has the value of each index that is constant.
pub fn strides(
    module: &Module,
    element: TypeId,
    indices: impl Iterator<Item = Option<u64>>,
) -> Go<Vec<Stride>> {
    let types = &module.types;
    let mut within = None;
    let stride = |index: Option<u64>| {
        let member = within.map_or(Some(element), |ty| types.member(ty, index.unwrap_or(u64::MAX)));
        let member = member.ok_or_else(|| unsupported("an index that names no member"))?;
        match within.replace(member).filter(|&ty| matches!(types.structure(ty), Type::Struct { .. })) {
            Some(ty) => Ok(Stride::Field(field_offsets(module, ty)?[index.unwrap_or(0) as usize])),
            None if index == Some(0) => Ok(Stride::Field(0)),
            None => size_of(module, member).map(Stride::Scale),
        }
    };
    indices.map(stride).collect()
}

fn without_size(module: &Module, ty: TypeId) -> Box<Stop> {
    unsupported(format!("{}, which has no fixed size", module.types.text(ty)))
}

fn too_large(module: &Module, ty: TypeId) -> Box<Stop> {
    unsupported(format!("a value as large as {} outside memory", module.types.text(ty)))
}
