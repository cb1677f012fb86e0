//! The intrinsics that vectorisers make.

use super::Compiler;
use super::intrinsics::lane_wise;
use crate::interp::code::{Masked, Op, Place};
use crate::interp::number::{IntOp, Operation, Scalar};
use crate::interp::shape::Lanes;
use crate::interp::stop::{Go, unsupported};
use crate::ir::{Opcode, Predicate};

impl Compiler<'_> {
    /// Says whether it knows the name.
    pub(super) fn vector_intrinsic(&mut self, name: &str) -> Go<bool> {
        match name.split('.').collect::<Vec<_>>()[..] {
            ["vector", "reduce", "v2", how, ..] | ["vector", "reduce", how, ..] => self.reduce(how)?,
            ["vector", "reverse", ..] => {
                let vector = self.operand_place(0)?;
                self.gather((0..vector.lanes.count).rev().map(|lane| vector.lane(lane)))?;
            }
            ["vector", "extract", ..] => {
                let vector = self.operand_place(0)?;
                let start = self.lane_number(1)?;
                let count = self.place(self.result())?.lanes.count;
                self.gather((start..start + count).map(|lane| vector.lane(lane)))?;
            }
            ["vector", "insert", ..] => {
                let vector = self.operand_place(0)?;
                let part = self.operand_place(1)?;
                let start = self.lane_number(2)?;
                let within = |lane: usize| lane.checked_sub(start).filter(|&lane| lane < part.lanes.count);
                let pick = |lane| within(lane).map_or(vector.lane(lane), |lane| part.lane(lane));
                self.gather((0..vector.lanes.count).map(pick))?;
            }
            ["stepvector", ..] => {
                let result = self.place(self.result())?;
                let steps = self.steps(result.lanes.count);
                self.compute_int(IntOp::Resize { signed: false }, result, &[steps]);
            }
            ["get", "active", "lane", "mask", ..] => {
                let result = self.place(self.result())?;
                let base = self.operand_place(0)?;
                let end = self.operand_place(1)?;
                let steps = self.steps(result.lanes.count);
                let indices = self.temporary(steps.lanes);
                self.compute_int(IntOp::Binary(Opcode::Add), indices, &[base, steps]);
                self.compute_int(IntOp::Compare(Predicate::Ult), result, &[indices, end]);
            }
            ["masked", how @ ("load" | "gather" | "expandload"), ..] => {
                self.masked(false, how == "expandload")?
            }
            ["masked", how @ ("store" | "scatter" | "compressstore"), ..] => {
                self.masked(true, how == "compressstore")?
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// From the first lane to the last, which is the order that floats need.
    fn reduce(&mut self, how: &str) -> Go {
        let name = match how {
            "fmax" => "maxnum",
            "fmin" => "minnum",
            _ => how.trim_start_matches('f'),
        };
        let operation = match Opcode::from_keyword(how) {
            Some(opcode) => Operation::of(opcode, None)?,
            None => lane_wise(name, "").ok_or_else(|| unsupported(format!("a reduction by '{how}'")))?,
        };
        let result = self.place(self.result())?;
        let first = self.operand_place(0)?;
        self.gather([first.lane(0)].into_iter())?;
        let rest = match self.operand(1) {
            Ok(vector) => self.place(vector)?,
            Err(_) => Place { lanes: Lanes { count: first.lanes.count - 1, ..first.lanes }, ..first.lane(1) },
        };
        if rest.lanes.count > 0 {
            self.compute(operation, result, &[result, rest]);
        }
        Ok(())
    }

    fn masked(&mut self, is_store: bool, is_compressed: bool) -> Go {
        // Before LLVM 22 an alignment stands among them, so some are counted from the end.
        let last = self.operand_places(4)?.len().max(2) - 1;
        let (value, addresses, mask) = if is_store {
            (self.operand(0)?, self.operand_place(1)?, self.operand_place(last)?)
        } else {
            self.copy_operand(last)?;
            (self.result(), self.operand_place(0)?, self.operand_place(last - 1)?)
        };
        let lane = self.shape(self.program.module.types.scalar(self.function.type_of(value)))?;
        let masked = Masked { is_store, value: self.place(value)?, mask, addresses, is_compressed, lane };
        self.emit(Op::Masked(masked.into()));
        Ok(())
    }

    /// 0, 1, 2 and so on.
    fn steps(&mut self, count: usize) -> Place {
        let slot = self.add_constant(&(0..count as u64).collect::<Vec<_>>());
        Place { slot, lanes: Lanes { scalar: Scalar::int(64), count } }
    }

    fn lane_number(&self, operand: usize) -> Go<usize> {
        let number = self.function.int_value(self.operand(operand)?).and_then(|it| u16::try_from(it).ok());
        number.map(usize::from).ok_or_else(|| unsupported("this lane number"))
    }
}
