//! Constants: the text that is printed, and as much of the meaning as passes need.

use smol_str::{SmolStr, ToSmolStr, format_smolstr};

use super::{LazyParts, Metadata, Name, Type, TypeId, Types};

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
    /// A float that is not written as a `double`.
    WideFloat,
    Null,
    /// The `zeroinitializer` of a type that no other kind has a zero for, or the token `none`.
    Zero,
    Undef,
    Poison,
    Global(Name),
    /// An argument of type `metadata`. A value named in it is not a use of that value.
    Metadata(Metadata),
    /// An aggregate, a constant expression or inline assembly. `Module::parts` takes it apart.
    Compound(LazyParts),
}

impl Constant {
    /// `ty` is an integer type or a vector of them. The value is cut to its width.
    pub fn int(types: &Types, ty: TypeId, value: i128) -> Self {
        let element = types.scalar(ty);
        let value = wrap_signed(value, types.int_width(element).expect("an integer type"));
        let digits = if element == Types::BOOL { (value != 0).to_smolstr() } else { value.to_smolstr() };
        let (kind, text) = match value {
            _ if element == ty => (ConstantKind::Int(value), digits),
            0 => (ConstantKind::Splat(0), "zeroinitializer".into()),
            _ => (ConstantKind::Splat(value), format_smolstr!("splat ({} {digits})", types.text(element))),
        };
        Self { ty, kind, text }
    }

    /// All bits clear.
    pub fn zero(types: &Types, ty: TypeId) -> Self {
        let (kind, text) = match types.get(ty) {
            _ if types.is_int(types.scalar(ty)) => return Self::int(types, ty, 0),
            Type::Pointer { .. } => (ConstantKind::Null, "null"),
            Type::Float(kind) if kind.bits <= 64 => (ConstantKind::Float(0), "0.000000e+00"),
            Type::Float(_) => (ConstantKind::Float(0), "zeroinitializer"),
            _ => (ConstantKind::Zero, "zeroinitializer"),
        };
        Self { ty, kind, text: text.into() }
    }

    /// `ty` is `float` or `double`, and holds `value` exactly.
    pub fn float(ty: TypeId, value: f64) -> Self {
        // LLVM writes six decimals if they are exact, and the exponent with a sign and two digits.
        let decimal = format!("{value:.6e}");
        let text = match decimal.split_once('e').map(|(digits, exponent)| (digits, exponent.parse::<i32>())) {
            Some((digits, Ok(exponent))) if decimal.parse() == Ok(value) => {
                format_smolstr!("{digits}e{exponent:+03}")
            }
            _ => format_smolstr!("0x{:X}", value.to_bits()),
        };
        Self { ty, kind: ConstantKind::Float(value.to_bits()), text }
    }

    /// A constant expression or an aggregate that is written `text`.
    pub fn compound(ty: TypeId, text: SmolStr) -> Self {
        Self { ty, kind: ConstantKind::Compound(LazyParts::default()), text }
    }

    pub fn poison(ty: TypeId) -> Self {
        Self { ty, kind: ConstantKind::Poison, text: "poison".into() }
    }

    pub fn undef(ty: TypeId) -> Self {
        Self { ty, kind: ConstantKind::Undef, text: "undef".into() }
    }

    pub fn is_zero(&self) -> bool {
        use ConstantKind::*;
        matches!(self.kind, Int(0) | Splat(0) | Float(0) | Null | Zero)
    }

    pub fn is_compound(&self) -> bool {
        matches!(self.kind, ConstantKind::Compound(_))
    }

    /// The name of the global that it is.
    pub fn global(&self) -> Option<&Name> {
        if let ConstantKind::Global(name) = &self.kind { Some(name) } else { None }
    }

    /// An integer, or the integer in every lane of a vector.
    pub fn splat_value(&self) -> Option<i128> {
        match self.kind {
            ConstantKind::Int(value) | ConstantKind::Splat(value) => Some(value),
            _ => None,
        }
    }

    pub fn is_poison(&self) -> bool {
        self.kind == ConstantKind::Poison
    }

    /// `undef` or `poison`.
    pub fn is_undefined(&self) -> bool {
        matches!(self.kind, ConstantKind::Undef | ConstantKind::Poison)
    }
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
