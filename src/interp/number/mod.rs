//! What each operation computes, for scalars of any type and lane by lane for vectors.

mod float;
mod integer;
mod math;

use smallvec::SmallVec;

pub use self::float::{FloatOp, Format, host_arithmetic};
pub use self::integer::{IntOp, to_words};

use super::stop::{Go, unsupported};
use crate::ir::{Opcode, Predicate};

pub type Words = SmallVec<[u64; 2]>;

/// A pointer is an integer here.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Scalar {
    pub bits: u32,
    pub format: Option<Format>,
}

impl Scalar {
    pub const fn int(bits: u32) -> Self {
        Self { bits, format: None }
    }

    pub fn float(format: Format) -> Self {
        Self { bits: format.bits(), format: Some(format) }
    }

    pub fn words(self) -> usize {
        self.bits.div_ceil(64) as usize
    }
}

/// The low `bits` of a word, from 1 to 64.
pub fn low_bits(word: u64, bits: u32) -> u64 {
    word & u64::MAX >> (64 - bits)
}

pub fn sign_extend(word: u64, bits: u32) -> i64 {
    (word << (64 - bits)) as i64 >> (64 - bits)
}

#[derive(Clone, Copy)]
pub enum Operation {
    Int(IntOp),
    Float(FloatOp),
}

impl Operation {
    /// Of an instruction or a constant expression that works lane by lane.
    pub fn of(opcode: Opcode, predicate: Option<Predicate>) -> Go<Self> {
        use Opcode::*;
        let to_int = |signed| FloatOp::ToInt { signed, round: rustc_apfloat::Round::TowardZero };
        Ok(match (opcode, predicate) {
            (ICmp, Some(predicate)) => Self::Int(IntOp::Compare(predicate)),
            (FCmp, Some(predicate)) => Self::Float(FloatOp::Compare(predicate)),
            (Select, _) => Self::Int(IntOp::Select),
            (FNeg, _) => Self::Float(FloatOp::Negate),
            (FPTrunc | FPExt, _) => Self::Float(FloatOp::Convert),
            (FPToUI | FPToSI, _) => Self::Float(to_int(opcode == FPToSI)),
            (UIToFP | SIToFP, _) => Self::Float(FloatOp::FromInt { signed: opcode == SIToFP }),
            _ if opcode.is_cast() => Self::Int(IntOp::Resize { signed: opcode == SExt }),
            _ if opcode.is_float_binary() => Self::Float(FloatOp::Binary(opcode)),
            _ if opcode.is_binary() => Self::Int(IntOp::Binary(opcode)),
            _ => return Err(unsupported(format!("'{}' here", opcode.keyword()))),
        })
    }

    pub fn apply(self, inputs: &Inputs, result: Scalar) -> Go<Words> {
        match self {
            Self::Int(op) => integer::apply(op, inputs, result.bits),
            Self::Float(op) => float::apply(op, inputs, result),
        }
    }
}

/// One scalar operand.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub words: &'a [u64],
    pub scalar: Scalar,
}

/// Operands that an operation does not have are `Input::NONE`.
pub type Inputs<'a> = [Input<'a>; 3];

impl Input<'_> {
    pub const NONE: Self = Self { words: &[0], scalar: Scalar::int(1) };
}
