//! What a block says about a value by itself: with `llvm.assume`, with guards, and by using a pointer.

use std::iter::successors;

use rustc_hash::FxHashSet;

use super::assumptions::Assumption;
use super::{Fact, Solver, Source};
use crate::analysis::alias::{strip_in_bounds_offsets, underlying_object};
use crate::analysis::value::{Facts, Lattice};
use crate::ir::{BlockId, Constant, InstId, Opcode, Slot, Value};

impl Solver<'_> {
    /// Adds what the block of `at` says. Without a place, it is where `value` is defined.
    pub fn with_assumptions(&mut self, value: Value, mut fact: Fact, at: Option<InstId>) -> Fact {
        let (facts, assumptions) = (self.facts, self.assumptions);
        let function = facts.function;
        let Some(at) = at.or(value.as_inst()) else { return fact };
        let Some(block) = function.block_of(at).filter(|_| !value.is_constant()) else { return fact };
        let source = Source::Assumption(block);

        let listed = assumptions.in_block(block).iter();
        for &Assumption { call: assume, ref subjects } in
            listed.filter(|it| function.block_of(it.call) == Some(block))
        {
            let condition = function.operand(assume, 0);
            if subjects.iter().any(|&subject| function.survivor(subject) == Some(value))
                && facts.holds_at(assume, at)
            {
                fact = fact.and(Fact { lattice: self.stated_by(value, condition, true), source });
            }
        }
        if assumptions.has_guards {
            let earlier = successors(function.previous_inst(at), |&inst| function.previous_inst(inst));
            for guard in earlier.filter(|&inst| function.calls_intrinsic(inst, "experimental.guard")) {
                fact = fact
                    .and(Fact { lattice: self.stated_by(value, function.operand(guard, 0), true), source });
            }
        }
        if fact.lattice.is_overdefined() && at == function.terminator(block) && self.is_accessed(value, block)
        {
            let null = Constant::zero(&facts.module.types, function.type_of(value));
            return Fact { lattice: Lattice::NotConstant(null), source: Source::Access(block) };
        }
        fact
    }

    fn is_accessed(&mut self, pointer: Value, block: BlockId) -> bool {
        let facts = self.facts;
        let Facts { module, function, .. } = facts;
        let find = || match module.has_attribute(&function.attributes, "null_pointer_is_valid") {
            true => FxHashSet::default(),
            false => function.insts(block).flat_map(|inst| needed_pointers(facts, inst)).collect(),
        };
        module.types.address_space(function.type_of(pointer)) == Some(0)
            && self.cache.accessed(block, find).contains(&strip_in_bounds_offsets(function, pointer))
    }
}

/// The pointers that `inst` cannot do with if they are null.
fn needed_pointers(Facts { module, function, .. }: Facts<'_>, inst: InstId) -> Vec<Value> {
    let operand = |index| function.operand(inst, index);
    let is_plain = |pointer: &Value| module.types.address_space(function.type_of(*pointer)) == Some(0);
    let calls = |name| function.calls_intrinsic(inst, name);
    let accessed = match (function.opcode(inst), function.inst(inst).call()) {
        (Opcode::Load, _) => 0..1,
        (Opcode::Store, _) => 1..2,
        (_, Some(call)) if calls("memset") || calls("memcpy") || calls("memmove") => {
            let does_nothing = call.argument_attributes.len() < 4
                || function.int_value(operand(2)).is_none_or(|length| length == 0)
                || function.int_value(operand(3)) != Some(0);
            0..if does_nothing { 0 } else { 2 }
        }
        (_, Some(call)) => {
            let is_needed = |&index: &usize| {
                let has = |key| module.call_has(function, inst, Slot::Argument(index), key);
                is_plain(&operand(index)) && (has("dereferenceable") || (has("nonnull") && has("noundef")))
            };
            let arguments = (0..call.argument_attributes.len()).filter(is_needed).map(operand);
            return arguments.map(|pointer| strip_in_bounds_offsets(function, pointer)).collect();
        }
        _ => 0..0,
    };
    accessed
        .map(operand)
        .filter(is_plain)
        .map(|pointer| underlying_object(module, function, pointer))
        .collect()
}
