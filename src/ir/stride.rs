//! How far a `getelementptr` goes from its base.

use super::{Constant, Expression, Module, Type, TypeId};

pub struct Stride {
    /// The bytes of all constant indices.
    pub offset: i64,
    /// The operand that is not constant, and its bytes for each unit.
    pub variable: Option<(usize, i64)>,
    /// What lies at the address.
    pub element: TypeId,
}

impl Stride {
    /// `indices` has nothing for an index that is not constant. Two of those are more than any mode holds.
    pub fn of(module: &Module, mut ty: TypeId, indices: impl Iterator<Item = Option<i128>>) -> Option<Self> {
        let types = &module.types;
        let layout = &module.data_layout;
        let mut stride = Self { offset: 0, variable: None, element: ty };
        for (operand, index) in (1..).zip(indices) {
            let outer = ty;
            let index = index.and_then(|index| i64::try_from(index).ok());
            // The first index steps over whole elements; the others go inside.
            if operand > 1 {
                ty = types.member(outer, index.unwrap_or(0) as u64)?;
            }
            let bytes = if operand > 1 && matches!(types.structure(outer), Type::Struct { .. }) {
                layout.field_offset(types, outer, index? as usize)? as i64
            } else {
                let size = layout.size_of(types, ty)? as i64;
                if index.is_none() && size != 0 && stride.variable.replace((operand, size)).is_some() {
                    return None;
                }
                size.wrapping_mul(index.unwrap_or(0))
            };
            stride.offset = stride.offset.wrapping_add(bytes);
        }
        Some(Self { element: ty, ..stride })
    }
}

impl Expression {
    /// How many bytes a constant `getelementptr` goes, if all its indices are plain integers.
    pub(crate) fn offset(&self, module: &Module) -> Option<i64> {
        let stride = Stride::of(module, self.element?, self.operands[1..].iter().map(Constant::splat_value))?;
        stride.variable.is_none().then_some(stride.offset)
    }
}
