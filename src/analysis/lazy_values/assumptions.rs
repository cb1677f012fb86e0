//! What a block says about a value by itself: with `llvm.assume`, with guards, and by using a pointer.

use std::iter::successors;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Fact, Solver, Source};
use crate::analysis::alias::{strip_in_bounds_offsets, underlying_object};
use crate::analysis::patterns::negated;
use crate::analysis::value::{Facts, Lattice};
use crate::ir::{BlockId, Constant, Function, InstId, Opcode, Predicate, Slot, Value};

/// Those that the function had at first. LLVM does not learn of copies.
pub struct Assumptions {
    by_block: FxHashMap<BlockId, Vec<Assumption>>,
    pub has_guards: bool,
}

struct Assumption {
    call: InstId,
    /// It is found only from these, or from what has replaced them everywhere.
    subjects: Vec<Value>,
}

impl Assumptions {
    pub fn of(function: &Function) -> Self {
        let mut assumptions = Self { by_block: FxHashMap::default(), has_guards: false };
        for block in function.blocks() {
            for inst in function.insts(block) {
                match function.intrinsic(inst) {
                    Some("assume") => {
                        let subjects = subjects(function, function.operand(inst, 0));
                        assumptions
                            .by_block
                            .entry(block)
                            .or_default()
                            .push(Assumption { call: inst, subjects });
                    }
                    name => assumptions.has_guards |= name == Some("experimental.guard"),
                }
            }
        }
        assumptions
    }

    /// Code has moved out of these blocks.
    pub fn regroup(&mut self, function: &Function, blocks: &[BlockId]) {
        let moved: Vec<_> = blocks.iter().filter_map(|block| self.by_block.remove(block)).flatten().collect();
        for assumption in moved {
            if let Some(block) = function.block_of(assumption.call) {
                self.by_block.entry(block).or_default().push(assumption);
            }
        }
    }
}

impl Solver<'_> {
    /// Adds what the block of `at` says. Without a place, it is where `value` is defined.
    pub fn with_assumptions(&mut self, value: Value, mut fact: Fact, at: Option<InstId>) -> Fact {
        let (facts, assumptions) = (self.facts, self.assumptions);
        let function = facts.function;
        let Some(at) = at.or(value.as_inst()) else { return fact };
        let Some(block) = function.block_of(at).filter(|_| !value.is_constant()) else { return fact };
        let source = Source::Assumption(block);
        let not_null = || Lattice::NotConstant(Constant::zero(&facts.module.types, function.type_of(value)));

        let listed = assumptions.by_block.get(&block).into_iter().flatten();
        for &Assumption { call: assume, ref subjects } in
            listed.filter(|it| function.block_of(it.call) == Some(block))
        {
            let condition = function.operand(assume, 0);
            if subjects.iter().any(|&subject| function.survivor(subject) == Some(value))
                && facts.holds_at(assume, at)
            {
                fact = fact.and(Fact { lattice: self.stated_by(value, condition, true), source });
            } else if bundle_rules_out_null(function, assume, value) && facts.holds_at(assume, at) {
                fact = fact.and(Fact { lattice: not_null(), source });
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
            return Fact { lattice: not_null(), source: Source::Access(block) };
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

/// The values that LLVM files an assumed condition under. It looks only a step or two into it.
fn subjects(function: &Function, condition: Value) -> Vec<Value> {
    use Opcode::*;
    let mut subjects = Vec::from_iter([condition].into_iter().chain(negated(function, condition)));
    if let Some(compare) = function.defined_by(condition, ICmp) {
        let [left, right] = [0, 1].map(|index| function.operand(compare, index));
        let predicate = function.inst(compare).predicate().expect("a comparison");
        let is_seen_through = |&inner: &InstId| match function.opcode(inner) {
            Add => !matches!(predicate, Predicate::Eq | Predicate::Ne),
            Or => true,
            And => !predicate.is_signed(),
            _ => function.calls_intrinsic(inner, "ctpop"),
        };
        let inner = left.as_inst().filter(|_| function.int_value(right).is_some()).filter(is_seen_through);
        subjects.extend([left, right]);
        subjects.extend(inner.into_iter().flat_map(|inner| function.operands(inner)));
    }
    let cast = |&value: &Value| function.defined_by(value, Trunc).or(function.defined_by(value, PtrToInt));
    let uncast: Vec<_> = subjects.iter().filter_map(cast).map(|cast| function.operand(cast, 0)).collect();
    [subjects, uncast].concat()
}

/// As `[ "nonnull"(ptr %p) ]` does.
fn bundle_rules_out_null(function: &Function, assume: InstId, pointer: Value) -> bool {
    let Some(call) = function.inst(assume).call() else { return false };
    let mut operands = function.operands(assume).skip(call.argument_attributes.len());
    call.bundles.iter().any(|(tag, count)| {
        let operands: Vec<_> = operands.by_ref().take(*count).collect();
        match (tag.trim_matches('"'), &operands[..]) {
            ("nonnull", &[subject]) => subject == pointer,
            ("dereferenceable", &[subject, bytes]) => {
                subject == pointer && function.int_value(bytes).is_some_and(|bytes| bytes != 0)
            }
            _ => false,
        }
    })
}
