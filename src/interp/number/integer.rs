//! Integers of any width. Each operation is done exactly, in a type that is wide enough, and then cut.

use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive};
use smallvec::smallvec;

use super::{Input, Inputs, Words};
use crate::interp::stop::{Go, StopKind};
use crate::ir::{Opcode, Predicate};

#[derive(Clone, Copy)]
pub enum IntOp {
    Binary(Opcode),
    Compare(Predicate),
    Select,
    Resize {
        signed: bool,
    },
    /// The first operand if the predicate holds, or else the second: a minimum or a maximum.
    Prefer(Predicate),
    Abs,
    ThreeWay {
        signed: bool,
    },
    Overflows {
        opcode: Opcode,
        signed: bool,
    },
    Saturating {
        opcode: Opcode,
        signed: bool,
    },
    FunnelLeft,
    FunnelRight,
    CountOnes,
    LeadingZeros,
    TrailingZeros,
    /// Reverses the order of groups of so many bits.
    Reverse(u32),
}

trait Exact:
    Clone
    + Ord
    + Signed
    + ToPrimitive
    + From<u64>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    fn read(words: &[u64]) -> Self;
    fn write(self, bits: u32) -> Words;
    fn times(self, other: Self) -> Self;
}

/// For up to 64 bits.
impl Exact for i128 {
    fn read(words: &[u64]) -> Self {
        words[0].into()
    }

    fn write(self, bits: u32) -> Words {
        smallvec![super::low_bits(self as u64, bits)]
    }

    /// An unsigned product can reach the sign. Its low bits are still right, and it is still out of range.
    fn times(self, other: Self) -> Self {
        self.wrapping_mul(other)
    }
}

impl Exact for BigInt {
    fn read(words: &[u64]) -> Self {
        from_words(words)
    }

    fn write(self, bits: u32) -> Words {
        to_words(&self, bits)
    }

    fn times(self, other: Self) -> Self {
        self * other
    }
}

/// Read as unsigned.
pub fn from_words(words: &[u64]) -> BigInt {
    BigUint::new(words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect()).into()
}

/// The low `bits`, in two's complement.
pub fn to_words(value: &BigInt, bits: u32) -> Words {
    if let Some(small) = value.to_i128().filter(|_| bits <= 64) {
        return small.write(bits);
    }
    let mut words: Words = (value & (power::<BigInt>(bits) - 1u8)).iter_u64_digits().collect();
    words.resize(bits.div_ceil(64) as usize, 0);
    words
}

impl Input<'_> {
    pub fn integer(self, signed: bool) -> BigInt {
        read(self, signed)
    }
}

pub fn apply(op: IntOp, inputs: &Inputs, bits: u32) -> Go<Words> {
    if bits <= 64 && inputs.iter().all(|input| input.words.len() == 1) {
        Ok(exact::<i128>(op, inputs, bits)?.write(bits))
    } else {
        Ok(exact::<BigInt>(op, inputs, bits)?.write(bits))
    }
}

fn exact<N: Exact>(op: IntOp, &[a, b, c]: &Inputs, result_bits: u32) -> Go<N> {
    let bits = a.scalar.bits;
    let unsigned = |input| read::<N>(input, false);
    let count = |count: u32| N::from(count.into());
    let rotation = || (unsigned(c) % count(bits)).to_u32().unwrap_or(0);
    let is_set = |bit: u32| a.words[bit as usize / 64] >> (bit % 64) & 1 == 1;
    Ok(match op {
        IntOp::Binary(opcode) => {
            binary(opcode, a, b, matches!(opcode, Opcode::SDiv | Opcode::SRem | Opcode::AShr))?
        }
        IntOp::Compare(predicate) => count(holds::<N>(predicate, a, b).into()),
        IntOp::Select => unsigned(if is_set(0) { b } else { c }),
        IntOp::Resize { signed } => read(a, signed),
        IntOp::Prefer(predicate) => unsigned(if holds::<N>(predicate, a, b) { a } else { b }),
        IntOp::Abs => read::<N>(a, true).abs(),
        IntOp::ThreeWay { signed } => (read::<N>(a, signed) - read(b, signed)).signum(),
        IntOp::Overflows { opcode, signed } => {
            let value = binary::<N>(opcode, a, b, signed)?;
            count((saturate(value.clone(), bits, signed) != value).into())
        }
        IntOp::Saturating { opcode, signed } => saturate(binary(opcode, a, b, signed)?, result_bits, signed),
        IntOp::FunnelLeft => unsigned(a) << rotation() | unsigned(b) >> (bits - rotation()),
        IntOp::FunnelRight => unsigned(a) << (bits - rotation()) | unsigned(b) >> rotation(),
        IntOp::CountOnes => count(a.words.iter().map(|word| word.count_ones()).sum()),
        IntOp::LeadingZeros => {
            let top = a.words.iter().rposition(|&word| word != 0);
            count(bits.saturating_sub(top.map_or(0, |at| 64 * at as u32 + a.words[at].ilog2() + 1)))
        }
        IntOp::TrailingZeros => {
            let bottom = a.words.iter().position(|&word| word != 0);
            count(bottom.map_or(bits, |at| 64 * at as u32 + a.words[at].trailing_zeros()))
        }
        IntOp::Reverse(group) => {
            let mut words: Words = smallvec![0; a.words.len()];
            let groups = bits / group;
            for bit in (0..groups * group).filter(|&bit| is_set(bit)) {
                let to = (groups - 1 - bit / group) * group + bit % group;
                words[to as usize / 64] |= 1 << (to % 64);
            }
            N::read(&words)
        }
    })
}

fn binary<N: Exact>(opcode: Opcode, left: Input, right: Input, signed: bool) -> Go<N> {
    use Opcode::*;
    let a = read::<N>(left, signed);
    let b = read::<N>(right, signed);
    let bits = left.scalar.bits;
    if opcode.is_division() && b.is_zero() {
        return Err(StopKind::DivisionByZero.because("division by zero"));
    }
    if opcode.is_division() && b == -N::one() && a == -power::<N>(bits - 1) {
        return Err(StopKind::Undefined.because(format!("the smallest i{bits} divided by -1 overflows")));
    }
    // A longer shift is poison, for which any value will do.
    let distance = || b.to_u32().filter(|&distance| distance < bits).unwrap_or(0);
    Ok(match opcode {
        Add => a + b,
        Sub => a - b,
        Mul => a.times(b),
        UDiv | SDiv => a / b,
        URem | SRem => a % b,
        Shl => a << distance(),
        LShr | AShr => a >> distance(),
        And => a & b,
        Or => a | b,
        _ => a ^ b,
    })
}

fn holds<N: Exact>(predicate: Predicate, a: Input, b: Input) -> bool {
    use Predicate::*;
    let order = read::<N>(a, predicate.is_signed()).cmp(&read(b, predicate.is_signed()));
    match predicate {
        Eq => order.is_eq(),
        Sgt | Ugt => order.is_gt(),
        Sge | Uge => order.is_ge(),
        Slt | Ult => order.is_lt(),
        Sle | Ule => order.is_le(),
        _ => order.is_ne(),
    }
}

fn read<N: Exact>(input: Input, signed: bool) -> N {
    let value = N::read(input.words);
    let bits = input.scalar.bits;
    if signed && value >= power(bits - 1) { value - power(bits) } else { value }
}

pub(super) fn saturate_big(value: BigInt, bits: u32, signed: bool) -> Words {
    saturate(value, bits, signed).write(bits)
}

fn saturate<N: Exact>(value: N, bits: u32, signed: bool) -> N {
    let end = power::<N>(bits - u32::from(signed));
    value.clamp(if signed { -end.clone() } else { N::zero() }, end - N::one())
}

fn power<N: Exact>(exponent: u32) -> N {
    N::one() << exponent
}
