//! For which predecessors a comparison of the block has a known result.

use super::{Evidence, Known, Search, Wanted, converted};
use crate::analysis::value::fold::{Folder, foldable_width};
use crate::analysis::value::{ConstantRange, Simplified};
use crate::ir::{BlockId, Constant, InstId, Opcode, Predicate, Types, Value};

impl Search<'_> {
    /// Nothing if it is of no form that is looked into.
    pub(super) fn of_comparison(&mut self, compare: InstId) -> Option<Vec<Known>> {
        let (module, function) = (self.facts.module, self.facts.function);
        let predicate = function.inst(compare).predicate()?;
        let [left, right] = [0, 1].map(|index| function.operand(compare, index));
        let phi = function.defined_by(left, Opcode::Phi).or(function.defined_by(right, Opcode::Phi));
        // Around a loop, the two operands could be of different iterations.
        if let Some(phi) = phi.and_then(|phi| self.own(Value::Inst(phi))).filter(|_| !self.is_header) {
            let known = |(entry, from)| {
                let known = self.with_entries(predicate, [left, right], from)?;
                Some(Known { evidence: known.evidence.through(phi, entry), ..known })
            };
            return Some(function.incoming(phi).filter_map(known).collect());
        }

        let bound = function.constant(right).filter(|_| function.inst(compare).ty == Types::BOOL)?;
        let sources = function.predecessors(self.block);
        if self.own(left).is_none() {
            return Some(
                sources.filter_map(|from| self.compared_on_edge(left, predicate, bound, from)).collect(),
            );
        }
        if let Some((value, passing)) = self.range_check(left, predicate, bound) {
            return Some(sources.filter_map(|from| self.checked_on_edge(value, passing, from)).collect());
        }
        Some(converted(self.of(left, Wanted::Integer), |left| {
            Folder(module).compare(predicate, left, bound).filter(|it| Wanted::Integer.accepts(it))
        }))
    }

    pub(super) fn compared_on_edge(
        &mut self,
        value: Value,
        predicate: Predicate,
        bound: &Constant,
        from: BlockId,
    ) -> Option<Known> {
        let fact = self.fact_on_edge(value, from);
        let constant =
            fact.compare(self.facts.module, predicate, bound).filter(|it| Wanted::Integer.accepts(it))?;
        Some(Known { from, constant, evidence: Evidence::of(value, fact) })
    }

    /// With each phi of the block replaced by its entry for `from`.
    fn with_entries(&mut self, predicate: Predicate, operands: [Value; 2], from: BlockId) -> Option<Known> {
        let function = self.facts.function;
        let [left, right] = operands.map(|operand| function.value_on_entry(operand, self.block, from));
        // An entry that the block itself has computed is of an earlier run than the other operand.
        let is_entry = operands.map(|operand| function.phi_of(self.block, operand).is_some());
        if is_entry != [true; 2] && self.own(left).is_some() && self.own(right).is_some() {
            return None;
        }
        let constant = match self.facts.simplify_compare(predicate, left, right) {
            Some(Simplified::Constant(constant)) => constant,
            Some(Simplified::Value(value)) => function.constant(value)?.clone(),
            None if self.own(left).is_some() => return None,
            None => return self.compared_on_edge(left, predicate, function.constant(right)?, from),
        };
        Wanted::Integer.accepts(&constant).then(|| Known { from, constant, evidence: Evidence::default() })
    }

    /// `x + k < c` is how a test for a range is written. Returns `x`, if it comes from elsewhere, and that range.
    fn range_check(
        &self,
        sum: Value,
        predicate: Predicate,
        bound: &Constant,
    ) -> Option<(Value, ConstantRange)> {
        let function = self.facts.function;
        let add = function.defined_by(sum, Opcode::Add)?;
        let (value, added) = (function.operand(add, 0), function.int_value(function.operand(add, 1))?);
        let bits = foldable_width(&self.facts.module.types, bound.ty)?;
        let passing =
            ConstantRange::exactly(predicate, bound.splat_value()?, bits).offset(added.wrapping_neg());
        self.own(value).is_none().then_some((value, passing))
    }

    fn checked_on_edge(&mut self, value: Value, passing: ConstantRange, from: BlockId) -> Option<Known> {
        let module = self.facts.module;
        let fact = self.fact_on_edge(value, from);
        let range = fact.lattice.as_range(module, passing.bits(), true);
        let passes = passing.includes(range);
        (passes || passing.inverse().includes(range)).then(|| Known {
            from,
            constant: Constant::int(&module.types, Types::BOOL, passes.into()),
            evidence: Evidence::of(value, fact),
        })
    }
}
