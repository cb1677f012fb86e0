//! Instructions that only move bits: copies, bitcasts, and the parts of aggregates and vectors.

use std::ops::Range;

use super::Compiler;
use crate::interp::code::{Op, Place, Slot};
use crate::interp::number::{IntOp, Operation, Scalar};
use crate::interp::shape::Lanes;
use crate::interp::stop::{Go, unsupported};
use crate::ir::{Detail, Opcode, Type};

impl Compiler<'_> {
    pub(super) fn copy(&mut self, to: Slot, from: Range<usize>) {
        match (from.start as Slot, from.len() as u32) {
            (_, 0) => {}
            (from, 1) => self.emit(Op::Move { to, from }),
            (from, words) => self.emit(Op::MoveMany { to, from, words }),
        }
    }

    pub(super) fn copy_operand(&mut self, index: usize) -> Go {
        let to = self.words(self.result())?;
        let from = self.words(self.operand(index)?)?;
        self.copy(to.start as Slot, from.start..from.start + from.len().min(to.len()));
        Ok(())
    }

    pub(super) fn bitcast(&mut self) -> Go {
        let to = self.place(self.result())?;
        let from = self.operand_place(0)?;
        if to.lanes.count == from.lanes.count {
            return self.copy_operand(0);
        }
        let [source, target] =
            [self.operand(0)?, self.result()].map(|it| self.shape(self.function.type_of(it)));
        self.emit(Op::Bitcast { to: to.slot, from: from.slot, shapes: [source?, target?].into() });
        Ok(())
    }

    pub(super) fn select(&mut self) -> Go {
        if self.place(self.result()).is_ok() {
            return self.apply(Operation::Int(IntOp::Select), 3);
        }
        // An aggregate is chosen as a vector of its words would be.
        let result = self.result();
        let yes = self.operand(1)?;
        let no = self.operand(2)?;
        let mut as_words = |value| {
            let words = self.words(value)?;
            Go::Ok(Place {
                slot: words.start as Slot,
                lanes: Lanes { scalar: Scalar::int(64), count: words.len() },
            })
        };
        let result = as_words(result)?;
        let yes = as_words(yes)?;
        let no = as_words(no)?;
        if result.lanes.count > 0 {
            let condition = self.operand_place(0)?;
            self.compute_int(IntOp::Select, result, &[condition, yes, no]);
        }
        Ok(())
    }

    pub(super) fn aggregate_part(&mut self) -> Go {
        let inst = self.function.inst(self.inst);
        let types = &self.program.module.types;
        let Detail::Indices(indices) = &inst.detail else { unreachable!("the reader gives it indices") };
        let to = self.slot(self.result())?;
        let whole = self.operand(0)?;
        let mut ty = self.function.type_of(whole);
        let mut skipped = 0;
        let from = self.slot(whole)? as usize;
        for &index in indices {
            let member = types.member(ty, index.into()).expect("the reader checks indices");
            skipped += match types.structure(ty) {
                Type::Struct { fields, .. } => fields[..index as usize]
                    .iter()
                    .map(|&field| Ok(self.shape(field)?.words))
                    .sum::<Go<_>>()?,
                _ => self.shape(member)?.words * index as usize,
            };
            ty = member;
        }
        if inst.opcode == Opcode::ExtractValue {
            self.copy(to, from + skipped..from + skipped + self.shape(ty)?.words);
        } else {
            self.copy_operand(0)?;
            let part = self.words(self.operand(1)?)?;
            self.copy(to + skipped as Slot, part);
        }
        Ok(())
    }

    pub(super) fn vector_part(&mut self) -> Go {
        let result = self.place(self.result())?;
        let second = self.operand_place(1)?.slot;
        let op = if self.function.opcode(self.inst) == Opcode::ExtractElement {
            Op::Extract { to: result.slot, vector: self.operand_place(0)?.into(), index: second }
        } else {
            self.copy_operand(0)?;
            Op::Insert { vector: result.into(), from: second, index: self.operand_place(2)?.slot }
        };
        self.emit(op);
        Ok(())
    }

    pub(super) fn shuffle(&mut self) -> Go {
        let first = self.operand_place(0)?;
        let second = self.operand_place(1)?;
        let lane = |&index: &u64| match (index as usize).checked_sub(first.lanes.count) {
            None => first.lane(index as usize),
            Some(index) => second.lane(index),
        };
        self.gather(self.constant(self.operand(2)?)?.iter().map(lane))
    }

    /// Makes the result of these lanes.
    pub(super) fn gather(&mut self, lanes: impl Iterator<Item = Place>) -> Go {
        let to = self.words(self.result())?;
        let from: Box<[_]> =
            lanes.flat_map(Place::range).map(|slot| slot as Slot).take(to.len() + 1).collect();
        if from.len() != to.len() {
            return Err(unsupported("a result of this length"));
        }
        self.emit(Op::Gather { to: to.start as Slot, from });
        Ok(())
    }
}
