//! What a value can be on an edge: what it can be in the source block, less what would have gone another way.

use super::conditions::Reach;
use super::{Fact, Solver, Source};
use crate::analysis::value::{ConstantRange, Lattice};
use crate::ir::{BlockId, Constant, InstId, Opcode, Value};

impl Solver<'_> {
    pub fn on_edge(&mut self, value: Value, [from, to]: [BlockId; 2], at: Option<InstId>) -> Option<Fact> {
        if value.is_constant() {
            return self.constant(value);
        }
        let function = self.facts.function;
        let terminator = function.terminator(from);
        let lattice = match function.branch_condition(from) {
            Some(condition) => self.after_branch(value, condition, [from, to])?,
            None if function.opcode(terminator) == Opcode::Switch => self
                .after_switch(value, [from, to])
                .map_or(Lattice::Overdefined, |it| Lattice::of_range(it, false)),
            None => Lattice::Overdefined,
        };
        let by_edge = Fact { lattice, source: Source::Edge { from, to } };
        if by_edge.lattice.is_single() {
            return Some(by_edge);
        }
        let before = self.in_block(value, from, terminator)?;
        Some(by_edge.and(self.with_assumptions(value, before, at)))
    }

    fn after_branch(&mut self, value: Value, condition: Value, [from, to]: [BlockId; 2]) -> Option<Lattice> {
        let function = self.facts.function;
        if function.successors(from).all(|target| target == to) {
            return Some(Lattice::Overdefined);
        }
        let outcome = function.successors(from).next() == Some(to);
        if value == condition {
            return Some(Lattice::of_range(ConstantRange::single(outcome.into(), 1), false));
        }
        let lattice = self.given(value, condition, outcome, Reach::Blocks)?;
        let through_operand =
            lattice.is_overdefined().then(|| self.through_operand(value, condition, outcome));
        Some(through_operand.flatten().map_or(lattice, |range| Lattice::of_range(range, false)))
    }

    /// The condition may say nothing of the value, and yet fix what it is computed from.
    fn through_operand(&mut self, value: Value, condition: Value, outcome: bool) -> Option<ConstantRange> {
        let (types, function) = (&self.facts.module.types, self.facts.function);
        let inst = self.foldable(value)?;
        if function.operands(inst).any(|operand| operand == condition) {
            return self.folded(inst, condition, outcome.into());
        }
        if matches!(function.opcode(inst), Opcode::Trunc | Opcode::ZExt | Opcode::SExt) {
            let operand = self.stated_by(function.operand(inst, 0), condition, outcome).range()?;
            return Some(self.cast(inst, operand, self.width(value)?));
        }
        let mut integers = function.operands(inst).filter(|&operand| types.is_int(function.type_of(operand)));
        let (operand, fixed) = integers
            .find_map(|operand| Some((operand, self.stated_by(operand, condition, outcome).integer()?)))?;
        self.folded(inst, operand, fixed)
    }

    fn after_switch(&mut self, value: Value, [from, to]: [BlockId; 2]) -> Option<ConstantRange> {
        let function = self.facts.function;
        let chooser = function.choice(from)?;
        let user = match self.foldable(value) {
            _ if value == chooser => None,
            Some(inst) if function.operands(inst).any(|operand| operand == chooser) => Some(inst),
            _ => return None,
        };
        let bits = self.width(value)?;
        let is_default = function.successors(from).next() == Some(to);
        let mut range = if is_default { ConstantRange::full(bits) } else { ConstantRange::empty(bits) };
        for edge in function.edges(from).skip(1) {
            let case = function.int_value(Value::Const(function.case_of(edge)?))?;
            let result = match user {
                Some(user) => self.folded(user, chooser, case)?,
                None => ConstantRange::single(case, bits),
            };
            match (is_default, function.destination(edge) == to) {
                (false, true) => range = range.union(result),
                // An operation may give the same result for another case.
                (true, false) if user.is_none() => range = range.difference(result),
                _ => {}
            }
        }
        Some(range)
    }

    fn foldable(&self, value: Value) -> Option<InstId> {
        let function = self.facts.function;
        value.as_inst().filter(|&inst| {
            let opcode = function.opcode(inst);
            (opcode.is_cast() || opcode.is_binary() || opcode == Opcode::Freeze)
                && self.facts.module.types.is_int(function.inst(inst).ty)
        })
    }

    /// The result of `inst` where `operand` is `number`, if that is one integer.
    fn folded(&self, inst: InstId, operand: Value, number: i128) -> Option<ConstantRange> {
        let (types, function) = (&self.facts.module.types, self.facts.function);
        let constant = Constant::int(types, function.type_of(operand), number);
        let result = if function.opcode(inst).is_binary() {
            let known =
                [0, 1].map(|index| (function.operand(inst, index) == operand).then(|| constant.clone()));
            self.facts.constant_with(inst, known)
        } else {
            self.facts.fold_with(inst, &[&constant])
        };
        Some(ConstantRange::single(result?.splat_value()?, self.width(Value::Inst(inst))?))
    }
}
