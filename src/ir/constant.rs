//! Constants: the text that is printed, and as much of the meaning as passes need.

use smol_str::{SmolStr, ToSmolStr, format_smolstr};

use super::{Metadata, Name, Type, TypeId, Types};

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
            _ => (ConstantKind::Other, "zeroinitializer"),
        };
        Self { ty, kind, text: text.into() }
    }

    pub fn poison(ty: TypeId) -> Self {
        Self { ty, kind: ConstantKind::Poison, text: "poison".into() }
    }

    pub fn undef(ty: TypeId) -> Self {
        Self { ty, kind: ConstantKind::Undef, text: "undef".into() }
    }

    pub fn is_zero(&self) -> bool {
        use ConstantKind::*;
        matches!(self.kind, Int(0) | Splat(0) | Float(0) | Null) || self.text == "zeroinitializer"
    }

    /// The same bits as another type: an integer as a `float` or a `double`, or the other way round.
    pub fn with_bits_as(&self, types: &Types, ty: TypeId) -> Option<Self> {
        let float = |number: f64| {
            let (bits, decimal) = (number.to_bits(), format!("{number:.6e}"));
            // LLVM writes six decimals if they are exact, and the exponent with a sign and two digits.
            let exact = decimal.split_once('e').filter(|_| decimal.parse() == Ok(number));
            let text =
                match exact.and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
                    Some((digits, exponent)) => format_smolstr!("{digits}e{exponent:+03}"),
                    None => format_smolstr!("0x{bits:X}"),
                };
            Self { ty, kind: ConstantKind::Float(bits), text }
        };
        // A conversion between `float` and `double` may change the bits of a NaN.
        let single = |number: f32| Some(number).filter(|number| !number.is_nan());
        Some(match (&self.kind, types.text(self.ty), types.text(ty)) {
            _ if self.is_undefined() => Self { ty, ..self.clone() },
            _ if self.is_zero() => Self::zero(types, ty),
            (&ConstantKind::Int(bits), _, "double") => float(f64::from_bits(bits as u64)),
            (&ConstantKind::Int(bits), _, "float") => float(single(f32::from_bits(bits as u32))?.into()),
            (&ConstantKind::Float(bits), "double", "i64") => Self::int(types, ty, bits.into()),
            (&ConstantKind::Float(bits), "float", "i32") => {
                Self::int(types, ty, single(f64::from_bits(bits) as f32)?.to_bits().into())
            }
            _ => return None,
        })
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
