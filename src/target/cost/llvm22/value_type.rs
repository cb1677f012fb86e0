//! Numbers, pointers and vectors of them, as plain values that are cheap to halve and to widen.

use crate::ir::{FloatKind, Module, Type, TypeId, Types};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Int,
    Pointer,
    /// With its keyword.
    Float(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValueType {
    pub class: Class,
    /// Of one lane.
    pub bits: u32,
    /// One for a scalar.
    pub lanes: u64,
    pub is_vector: bool,
    pub is_scalable: bool,
}

impl ValueType {
    pub const FLOAT: Self = Self { class: Class::Float("float"), ..Self::int(32) };
    pub const DOUBLE: Self = Self { class: Class::Float("double"), ..Self::int(64) };

    pub const fn int(bits: u32) -> Self {
        Self { class: Class::Int, bits, lanes: 1, is_vector: false, is_scalable: false }
    }

    pub fn pointer(module: &Module) -> Self {
        Self { class: Class::Pointer, ..Self::int(module.data_layout.pointer_bits() as u32) }
    }

    fn float(kind: FloatKind) -> Self {
        Self { class: Class::Float(kind.keyword), ..Self::int(kind.bits) }
    }

    /// Nothing for an aggregate, `void` and the like.
    pub fn of(module: &Module, ty: TypeId) -> Option<Self> {
        let scalar = match *module.types.get(module.types.scalar(ty)) {
            Type::Int(bits) | Type::Byte(bits) => Self::int(bits),
            Type::Float(kind) => Self::float(kind),
            Type::Pointer { .. } => Self::pointer(module),
            _ => return None,
        };
        Some(match module.types.shape(ty) {
            Some((lanes, is_scalable)) => Self { is_scalable, ..scalar.with_lanes(lanes.max(1)) },
            None => scalar,
        })
    }

    /// Reads `i32`, `v4f32` or `nxv2p0`, as in the name of an intrinsic.
    pub fn parse(name: &str) -> Option<Self> {
        let is_scalable = name.starts_with("nxv");
        let Some(rest) = name.strip_prefix(if is_scalable { "nxv" } else { "v" }) else {
            return Self::parse_scalar(name);
        };
        let (lanes, scalar) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        Some(Self { is_scalable, ..Self::parse_scalar(scalar)?.with_lanes(lanes.parse().ok()?) })
    }

    fn parse_scalar(name: &str) -> Option<Self> {
        let keyword = match name.split_at(name.find(|c: char| c.is_ascii_digit())?) {
            ("i", bits) => return bits.parse().ok().map(Self::int),
            ("p", _) => return Some(Self { class: Class::Pointer, ..Self::int(64) }),
            ("f", "16") => "half",
            ("bf", "16") => "bfloat",
            ("f", "32") => "float",
            ("f", "64") => "double",
            ("f", "80") => "x86_fp80",
            ("f", "128") => "fp128",
            ("ppcf", "128") => "ppc_fp128",
            _ => return None,
        };
        FloatKind::from_keyword(keyword).map(Self::float)
    }

    /// A pointer becomes an integer.
    pub fn id(self, types: &Types) -> TypeId {
        let element = types.intern(match self.class {
            Class::Float(keyword) => Type::Float(FloatKind { keyword, bits: self.bits }),
            Class::Int | Class::Pointer => Type::Int(self.bits),
        });
        if self.is_vector {
            types.intern(Type::Vector { length: self.lanes, element, scalable: self.is_scalable })
        } else {
            element
        }
    }

    pub fn scalar(self) -> Self {
        Self { class: self.class, ..Self::int(self.bits) }
    }

    pub fn with_lanes(self, lanes: u64) -> Self {
        Self { lanes, is_vector: true, ..self }
    }

    /// The same shape, of integers.
    pub fn with_ints(self, bits: u32) -> Self {
        Self { class: Class::Int, bits, ..self }
    }

    pub fn halved(self) -> Self {
        self.with_lanes(self.lanes / 2)
    }

    /// In bits.
    pub fn size(self) -> u64 {
        self.lanes.saturating_mul(self.bits.into())
    }

    /// Of a vector too, as is `is_float`.
    pub fn is_int(self) -> bool {
        self.class == Class::Int
    }

    pub fn is_float(self) -> bool {
        matches!(self.class, Class::Float(_))
    }
}
