//! The range of an instruction's result, from the ranges of its operands.

use super::{Fact, Solver, Source};
use crate::analysis::patterns::{Overflowing, overflowing};
use crate::analysis::value::fold::{self, foldable_width};
use crate::analysis::value::{ConstantRange, Lattice, Simplified};
use crate::ir::{BlockId, Constant, Flag, InstId, Opcode, Types, Value};

impl Solver<'_> {
    pub fn result_of(&mut self, inst: InstId, block: BlockId) -> Option<Fact> {
        let (types, function) = (&self.facts.module.types, self.facts.function);
        let (opcode, ty) = (function.opcode(inst), function.inst(inst).ty);
        let result = Value::Inst(inst);
        let source = Source::Operation(result);
        if opcode == Opcode::Select {
            return Some(Fact { lattice: self.select(inst, block)?, source });
        }
        if types.is_pointer(ty) && self.facts.is_non_null(result, inst) {
            let is_promised = matches!(opcode, Opcode::Load | Opcode::Call | Opcode::Invoke);
            let source = if is_promised { Source::Promise(result) } else { source };
            return Some(Fact { lattice: Lattice::NotConstant(Constant::zero(types, ty)), source });
        }
        let Some(bits) = foldable_width(types, ty) else { return Some(Fact::NOTHING) };
        let range = match opcode {
            Opcode::Trunc | Opcode::ZExt | Opcode::SExt => match self.width(function.operand(inst, 0)) {
                Some(_) => self.operand_range(inst, 0, block).map(|range| self.cast(inst, range, bits))?,
                None => ConstantRange::full(bits),
            },
            _ if opcode.is_binary() => self.binary(inst, opcode, function.inst(inst).flags.known, block)?,
            Opcode::ExtractValue => match overflowing(function, result, 0) {
                Some(Overflowing { call, opcode, .. }) => self.binary(call, opcode, Flag::empty(), block)?,
                None => return self.extracted(inst, block),
            },
            Opcode::InsertElement => return Some(Fact { lattice: self.with_lane(inst, block)?, source }),
            _ => return self.called(inst, block),
        };
        Some(Fact::of_range(range, source))
    }

    pub fn width(&self, value: Value) -> Option<u32> {
        foldable_width(&self.facts.module.types, self.facts.function.type_of(value))
    }

    pub fn cast(&self, inst: InstId, operand: ConstantRange, bits: u32) -> ConstantRange {
        let cast = self.facts.function.inst(inst);
        if cast.opcode == Opcode::Trunc && cast.has_flag(Flag::NUW) {
            operand.truncate_unsigned(bits)
        } else {
            operand.cast(cast.opcode, bits)
        }
    }

    /// The operand has a width.
    fn operand_range(&mut self, inst: InstId, index: usize, block: BlockId) -> Option<ConstantRange> {
        let operand = self.facts.function.operand(inst, index);
        let bits = self.width(operand).expect("an integer");
        Some(self.in_block(operand, block, inst)?.lattice.as_range(self.facts.module, bits, false))
    }

    fn binary(&mut self, inst: InstId, opcode: Opcode, flags: Flag, block: BlockId) -> Option<ConstantRange> {
        let [left, right] = [0, 1].map(|index| self.facts.function.operand(inst, index));
        let left_range = self.operand_range(inst, 0, block)?;
        if let Some(cases) = self.cases(right, left, left_range) {
            let [yes, no] = cases.map(|[chosen, left]| left.binary(opcode, flags, chosen));
            return Some(yes.union(no));
        }
        let right_range = self.operand_range(inst, 1, block)?;
        if let Some(cases) = self.cases(left, right, right_range) {
            let [yes, no] = cases.map(|[chosen, right]| chosen.binary(opcode, flags, right));
            return Some(yes.union(no));
        }
        Some(left_range.binary(opcode, flags, right_range))
    }

    /// If `choice` selects between two constants: each of them, with the range that `other` then has.
    fn cases(
        &mut self,
        choice: Value,
        other: Value,
        range: ConstantRange,
    ) -> Option<[[ConstantRange; 2]; 2]> {
        let (module, function) = (self.facts.module, self.facts.function);
        let select = function.defined_by(choice, Opcode::Select)?;
        let [condition, yes, no] = [0, 1, 2].map(|index| function.operand(select, index));
        let arms = [(true, function.constant(yes)?), (false, function.constant(no)?)];
        self.is_never_undef(condition).then(|| {
            arms.map(|(outcome, arm)| {
                let narrowed =
                    self.stated_by(other, condition, outcome).as_range(module, range.bits(), false);
                [fold::range_of(module, arm, range.bits()), range.intersect(narrowed)]
            })
        })
    }

    fn extracted(&mut self, inst: InstId, block: BlockId) -> Option<Fact> {
        match self.facts.simplify(inst) {
            Some(Simplified::Value(value)) => self.in_block(value, block, inst),
            Some(Simplified::Constant(constant)) => Some(Fact {
                lattice: Lattice::of_constant(&self.facts.module.types, &constant),
                source: Source::Operation(Value::Inst(inst)),
            }),
            None => Some(Fact::NOTHING),
        }
    }

    fn with_lane(&mut self, insert: InstId, block: BlockId) -> Option<Lattice> {
        let function = self.facts.function;
        let mut lanes = self.in_block(function.operand(insert, 1), block, insert)?.lattice;
        let others = self.in_block(function.operand(insert, 0), block, insert)?.lattice;
        if matches!(lanes, Lattice::Constant(_)) {
            return Some(Lattice::Overdefined);
        }
        lanes.merge(self.facts.module, &others);
        Some(lanes)
    }

    fn called(&mut self, inst: InstId, block: BlockId) -> Option<Fact> {
        let function = self.facts.function;
        let stated = self.stated(Value::Inst(inst));
        let count = function.operands(inst).len().saturating_sub(1);
        let name = function.intrinsic(inst).filter(|name| ConstantRange::follows_intrinsic(name));
        // Only `abs`, `ctlz` and `cttz` have a flag. A call that is declared otherwise says nothing.
        let is_well_formed = |name: &&str| {
            let flagged = |index| index == 1 && (name.starts_with("abs") || name.starts_with("ct"));
            let due = |index| if flagged(index) { Types::BOOL } else { function.inst(inst).ty };
            (0..count).all(|index| function.type_of(function.operand(inst, index)) == due(index))
        };
        let Some(name) = name.filter(is_well_formed) else { return Some(stated) };
        let arguments: Option<Vec<_>> =
            (0..count).map(|index| self.operand_range(inst, index, block)).collect();
        let computed = ConstantRange::intrinsic(name, &arguments?)
            .map_or(Fact::NOTHING, |range| Fact::of_range(range, Source::Operation(Value::Inst(inst))));
        Some(computed.and(stated))
    }
}
