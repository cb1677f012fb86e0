//! Operations that work lane by lane, and the quick ops for the common ones.

use super::Compiler;
use crate::interp::code::{Computation, Narrow, Op, Place};
use crate::interp::number::{FloatOp, Format, IntOp, Operation};
use crate::interp::stop::Go;
use crate::ir::{Opcode, Predicate};

/// A vector up to this length gets a quick op for each lane.
const UNROLLED: usize = 16;

impl Compiler<'_> {
    /// Computes the instruction's result from its first operands, at most `count` of them.
    pub(super) fn apply(&mut self, operation: Operation, count: usize) -> Go {
        let result = self.place(self.result())?;
        let operands = self.operand_places(count)?;
        self.compute(operation, result, &operands);
        Ok(())
    }

    pub(super) fn operand_places(&mut self, count: usize) -> Go<Vec<Place>> {
        let present = (0..count).take_while(|&index| self.operand(index).is_ok()).count();
        (0..present).map(|index| self.operand_place(index)).collect()
    }

    pub(super) fn compute_int(&mut self, op: IntOp, result: Place, operands: &[Place]) {
        self.compute(Operation::Int(op), result, operands);
    }

    pub(super) fn compute(&mut self, operation: Operation, result: Place, operands: &[Place]) {
        let computation = Computation { operation, result, operands: operands.into() };
        let is_narrow = operands.iter().chain([&result]).all(|place| place.lanes.scalar.bits <= 64);
        let lanes = (is_narrow && computation.lanes() <= UNROLLED).then(|| 0..computation.lanes());
        let ops: Option<Vec<_>> =
            lanes.and_then(|lanes| lanes.map(|lane| self.quick(&computation, lane)).collect());
        let Some(ops) = ops else { return self.emit(Op::Compute(computation.into())) };
        for op in ops {
            self.emit(op);
        }
    }

    fn quick(&mut self, computation: &Computation, lane: usize) -> Option<Op> {
        let operand = |index: usize| Some(computation.operands.get(index)?.lane(lane).slot);
        let to = computation.result.lane(lane).slot;
        let a = operand(0)?;
        let from = computation.operands[0].lanes.scalar;
        let bits = computation.result.lanes.scalar.bits;
        match computation.operation {
            Operation::Int(IntOp::Binary(opcode)) => binary(opcode, Narrow { to, a, b: operand(1)?, bits }),
            Operation::Int(IntOp::Compare(predicate)) => {
                compare(predicate, Narrow { to, a, b: operand(1)?, bits: from.bits })
            }
            Operation::Int(IntOp::Select) => {
                Some(Op::Select { to, condition: a, yes: operand(1)?, no: operand(2)? })
            }
            Operation::Int(IntOp::Resize { signed: true }) => {
                Some(Op::SignExtend { to, from: a, from_bits: from.bits, bits })
            }
            Operation::Int(IntOp::Resize { .. }) if bits >= from.bits => Some(Op::Move { to, from: a }),
            Operation::Int(IntOp::Resize { .. }) => Some(Op::Add(Narrow { to, a, b: self.literal(0), bits })),
            Operation::Float(FloatOp::Binary(opcode)) if from.format == Some(Format::Double) => {
                Some(Op::Double { opcode, to, a, b: operand(1)? })
            }
            _ => None,
        }
    }
}

fn binary(opcode: Opcode, operands: Narrow) -> Option<Op> {
    let op = match opcode {
        Opcode::Add => Op::Add,
        Opcode::Sub => Op::Sub,
        Opcode::Mul => Op::Mul,
        Opcode::And => Op::And,
        Opcode::Or => Op::Or,
        Opcode::Xor => Op::Xor,
        Opcode::Shl => Op::Shl,
        Opcode::LShr => Op::LShr,
        Opcode::AShr => Op::AShr,
        _ => return None,
    };
    Some(op(operands))
}

fn compare(predicate: Predicate, operands: Narrow) -> Option<Op> {
    use Predicate::*;
    let op = match predicate {
        Eq => Op::Equal,
        Ne => Op::NotEqual,
        Ult | Ugt => Op::Below,
        Ule | Uge => Op::BelowOrEqual,
        Slt | Sgt => Op::Less,
        Sle | Sge => Op::LessOrEqual,
        _ => return None,
    };
    let is_swapped = matches!(predicate, Ugt | Uge | Sgt | Sge);
    Some(op(if is_swapped { Narrow { a: operands.b, b: operands.a, ..operands } } else { operands }))
}
