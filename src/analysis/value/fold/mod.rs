//! The constant folder: what an operation gives if all its operands are constants.
//!
//! `Folder` knows all kinds of constant. The free functions know only plain numbers, and are all that the
//! page's first module holds. The interpreter has arithmetic of its own, and so can check both.

mod addresses;
mod aggregates;
mod calls;
mod casts;
mod instructions;
mod loads;
mod math;
mod numbers;
mod operations;
mod real;

pub use self::calls::checked_operation;
#[cfg(test)]
pub use self::numbers::integers;
pub use self::numbers::{binary, cast, compare, foldable_width};
pub use self::real::Real;
use super::{ConstantRange, Int};
use crate::ir::{Constant, ConstantKind, Flag, Module, TypeId, Types, lexer};

#[derive(Clone, Copy)]
pub struct Folder<'a>(pub &'a Module);

impl<'a> Folder<'a> {
    fn types(self) -> &'a Types {
        &self.0.types
    }

    /// Of a scalar.
    fn int(self, constant: &Constant) -> Option<Int> {
        let ConstantKind::Int(value) = constant.kind else { return None };
        Some(Int::new(value, foldable_width(self.types(), constant.ty)?))
    }

    fn number(self, ty: TypeId, value: i128) -> Constant {
        Constant::int(self.types(), ty, value)
    }

    /// Such as `i32 7`.
    fn typed(self, constant: &Constant) -> String {
        format!("{} {}", self.types().text(constant.ty), constant.text)
    }

    /// The size of a number, a pointer or a vector of them, without padding.
    pub fn bits_of(self, ty: TypeId) -> Option<u64> {
        let lane = self.0.data_layout.scalar_bits(self.types(), self.types().scalar(ty))?;
        match self.types().shape(ty) {
            Some((length, is_scalable)) => lane.checked_mul(length).filter(|_| !is_scalable),
            None => Some(lane),
        }
    }

    /// No part of it is `undef` or `poison`, or makes a promise that may be broken.
    pub fn is_well_defined(self, constant: &Constant) -> bool {
        let is_flaw = |word| matches!(word, "undef" | "poison") || Flag::from_word(word).is_some();
        !lexer::tokens(&constant.text).any(|(_, word)| is_flaw(word))
    }
}

/// Whether two constants are one, however each is spelled.
pub fn same(one: &Constant, other: &Constant) -> bool {
    use ConstantKind::{Compound, WideFloat, WideInt};
    let is_only_text = matches!(one.kind, Compound(_) | WideInt | WideFloat);
    one.ty == other.ty && one.kind == other.kind && (!is_only_text || one.text == other.text)
}

/// The range of an integer, or of a vector's lanes that are not poison.
pub fn range_of(module: &Module, constant: &Constant, bits: u32) -> ConstantRange {
    let of_lane = |lane: &Constant| match lane.splat_value() {
        Some(value) => ConstantRange::single(value, bits),
        None => ConstantRange::full(bits),
    };
    match constant.is_compound().then(|| module.lanes(constant)).flatten() {
        Some(lanes) => {
            let defined = lanes.iter().filter(|lane| !lane.is_poison());
            defined.map(of_lane).fold(ConstantRange::empty(bits), ConstantRange::union)
        }
        None => of_lane(constant),
    }
}
