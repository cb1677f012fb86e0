//! Constants: the text that is printed, and as much of the meaning as passes need.

use smol_str::SmolStr;

use super::{Metadata, Name, TypeId};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    pub ty: TypeId,
    pub kind: ConstantKind,
    /// One spelling for each integer, so that equal integers are one constant.
    pub text: SmolStr,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ConstantKind {
    /// Sign-extended: `i8 255` is -1, and so is `i1 true`.
    Int(i128),
    /// An integer that does not fit 128 bits.
    WideInt,
    /// A vector whose elements are all this integer.
    Splat(i128),
    /// The bits of a `double` that holds the value exactly.
    Float(u64),
    Null,
    Undef,
    Poison,
    Global(Name),
    /// An argument of type `metadata`. A value named in it is not a use of that value.
    Metadata(Metadata),
    /// An aggregate, a constant expression, inline assembly, a float wider than `double`.
    Other,
}

/// The low `bits` of `value`, read as signed.
pub fn wrap_signed(value: i128, bits: u32) -> i128 {
    let spare = 128u32.saturating_sub(bits);
    (value << spare) >> spare
}

/// The low `bits` of `value`, read as unsigned.
pub fn wrap_unsigned(value: i128, bits: u32) -> u128 {
    value as u128 & (u128::MAX >> 128u32.saturating_sub(bits))
}
