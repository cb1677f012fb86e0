//! Loads from a global `constant`.

use num_bigint::{BigInt, Sign};

use super::Folder;
use crate::ir::{Constant, ConstantKind, Opcode, Type, TypeId};
use crate::limits::NESTING;

/// LLVM puts no wider value together from bytes.
const MAX_BYTES: u64 = 32;

impl Folder<'_> {
    pub fn load(self, ty: TypeId, pointer: &Constant) -> Option<Constant> {
        let address = self.address(pointer);
        let target = address.base.global().and_then(|name| self.0.aliasee(name)).map(|it| self.address(it));
        let (base, start) = target.map_or((address.base, 0), |target| (target.base, target.offset));
        self.load_at(ty, base, Some(i128::from(start) + i128::from(address.offset)))
    }

    /// Without an offset, it takes a global whose bytes are all alike.
    pub fn load_at(self, ty: TypeId, global: &Constant, offset: Option<i128>) -> Option<Constant> {
        let contents = self.0.fixed_initializer(global.global()?)?;
        let Some(offset) = offset else { return self.load_uniform(ty, contents) };
        let size = self.size(contents.ty)?;
        u64::try_from(offset)
            .ok()
            .and_then(|offset| self.load_part(ty, contents, offset))
            .or_else(|| (offset >= size.into()).then(|| Constant::poison(ty)))
            .or_else(|| self.load_uniform(ty, contents))
            .or_else(|| self.load_bytes(ty, contents, offset))
    }

    fn size(self, ty: TypeId) -> Option<u64> {
        self.0.data_layout.size_of(self.types(), ty)
    }

    fn load_uniform(self, ty: TypeId, contents: &Constant) -> Option<Constant> {
        let fills_bytes = self.bits_of(contents.ty).is_none_or(|bits| bits % 8 == 0);
        match contents.kind {
            ConstantKind::Undef | ConstantKind::Poison => Some(Constant { ty, ..contents.clone() }),
            _ if contents.is_zero() && fills_bytes => self.size(ty).map(|_| Constant::zero(self.types(), ty)),
            _ => None,
        }
    }

    /// The element of an array or a struct that holds the byte at `offset`, and the offset in that.
    fn part_at(self, whole: &Constant, offset: u64) -> Option<(Constant, u64)> {
        let (index, start) = match *self.types().structure(whole.ty) {
            Type::Array { length, element } => {
                let size = self.size(element)?;
                let index = offset.checked_div(size).filter(|&index| index < length)?;
                (index, index * size)
            }
            _ => {
                let starts = self.0.data_layout.field_offsets(self.types(), whole.ty)?;
                let index = starts.iter().rposition(|&start| start <= offset)?;
                (index as u64, starts[index])
            }
        };
        Some((self.element(whole, index)?, offset - start))
    }

    /// A part that starts at `offset`, and has the type `ty` or its size.
    fn load_part(self, ty: TypeId, contents: &Constant, offset: u64) -> Option<Constant> {
        if offset == 0 && contents.ty == ty {
            return Some(contents.clone());
        }
        let (mut part, mut offset) =
            self.part_at(contents, offset).unwrap_or_else(|| (contents.clone(), offset));
        for _ in 0..NESTING {
            if offset == 0 && part.ty == ty {
                return Some(part);
            }
            let is_covered = offset.checked_add(self.size(ty)?)? <= self.size(part.ty)?;
            match self.load_uniform(ty, &part).filter(|_| is_covered && offset == 0) {
                Some(uniform) => return Some(uniform),
                None => match self.part_at(&part, offset) {
                    Some(inner) => (part, offset) = inner,
                    None => break,
                },
            }
        }
        let is_integral = |ty| !self.0.data_layout.is_non_integral(self.types(), ty);
        let is_whole = offset == 0 && self.bits_of(ty).is_some() && self.bits_of(ty) == self.bits_of(part.ty);
        let holds_pointers = |ty| self.types().is_pointer(self.types().scalar(ty));
        match (holds_pointers(part.ty), holds_pointers(ty)) {
            _ if !is_whole || !is_integral(ty) || !is_integral(part.ty) => None,
            (false, false) => self.cast(Opcode::BitCast, &part, ty),
            (true, _) if self.types().is_int(ty) && self.types().is_pointer(part.ty) => {
                self.cast(Opcode::PtrToInt, &part, ty)
            }
            (_, true) if self.types().is_int(part.ty) && self.types().is_pointer(ty) => {
                self.cast(Opcode::IntToPtr, &part, ty)
            }
            _ => None,
        }
    }

    /// Bytes that lie outside the global, or are padding or undefined, count as zero.
    fn load_bytes(self, ty: TypeId, contents: &Constant, offset: i128) -> Option<Constant> {
        let count = Some(self.bits_of(ty)?.div_ceil(8)).filter(|&count| count <= MAX_BYTES)?;
        if offset <= -i128::from(count) {
            return Some(Constant::poison(ty));
        }
        let size = self.size(contents.ty)?;
        let byte = |position: i128| match u64::try_from(position) {
            Ok(position) if position < size => self.byte_at(contents, position),
            _ => Some(0),
        };
        let mut bytes: Vec<_> = (offset..offset + i128::from(count)).map(byte).collect::<Option<_>>()?;
        if self.0.data_layout.is_big_endian() {
            bytes.reverse();
        }
        self.with_bits(ty, BigInt::from_bytes_le(Sign::Plus, &bytes))
    }

    /// It recurses no deeper than the constant's text nests.
    fn byte_at(self, whole: &Constant, offset: u64) -> Option<u8> {
        if whole.is_zero() || whole.is_undefined() || offset >= self.size(whole.ty)? {
            return Some(0);
        }
        let Some(width) = self.bits_of(whole.ty) else {
            let (part, offset) = self.part_at(whole, offset)?;
            return self.byte_at(&part, offset);
        };
        let bits = self.bits(whole).or_else(|| Some(self.numeric_address(whole)?.unsigned().into()))?;
        let length = (width % 8 == 0).then_some(width / 8)?;
        let index =
            if self.0.data_layout.is_big_endian() { length.checked_sub(offset + 1) } else { Some(offset) };
        Some(index.and_then(|index| bits.to_bytes_le().1.get(index as usize).copied()).unwrap_or(0))
    }
}
