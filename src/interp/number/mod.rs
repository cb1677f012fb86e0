//! What each operation computes, for scalars of any type and lane by lane for vectors.

mod float;
mod integer;

use smallvec::SmallVec;

pub use self::float::{FloatOp, Format, host_arithmetic};
pub use self::integer::{IntOp, to_words};
use super::code::Slot;
use super::shape::Lanes;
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

/// A scalar or a vector in registers.
#[derive(Clone, Copy)]
pub struct Place {
    pub slot: Slot,
    pub lanes: Lanes,
}

impl Place {
    /// A scalar stands for every lane, and so does a vector's last for those that it lacks.
    pub fn lane(self, index: usize) -> Self {
        let skipped = index.min(self.lanes.count - 1) * self.lanes.scalar.words();
        Self { slot: self.slot + skipped as Slot, lanes: Lanes { count: 1, ..self.lanes } }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.slot as usize..self.slot as usize + self.lanes.words()
    }
}

/// An operation on each lane. With a scalar result that is also an operand, it reduces a vector.
pub struct Computation {
    pub operation: Operation,
    pub result: Place,
    pub operands: SmallVec<[Place; 3]>,
}

impl Computation {
    pub fn lanes(&self) -> usize {
        self.operands.iter().fold(self.result.lanes.count, |most, operand| most.max(operand.lanes.count))
    }

    pub fn run(&self, registers: &mut [u64]) -> Go {
        for lane in 0..self.lanes() {
            let mut inputs = [Input::NONE; 3];
            for (input, operand) in inputs.iter_mut().zip(&self.operands) {
                *input =
                    Input { words: &registers[operand.lane(lane).range()], scalar: operand.lanes.scalar };
            }
            let words = self.operation.apply(&inputs, self.result.lanes.scalar)?;
            registers[self.result.lane(lane).range()].iter_mut().zip(words).for_each(|(to, word)| *to = word);
        }
        Ok(())
    }
}
