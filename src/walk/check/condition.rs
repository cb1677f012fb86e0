//! What a branch or a select tests, in a form that survives the ways in which passes respell a condition.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::ir::{Function, InstId, Opcode, Predicate, Value};
use crate::view::Identity;

/// Of the values that a condition is made of, and of the negations around it.
const MOST_PARTS: usize = 24;

/// `x >= 5`, `!(x < 5)` and `x > 4` are one `question`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Test {
    pub question: u64,
    pub is_negated: bool,
}

/// Names values so that the other side of a step finds them.
#[derive(Clone, Copy)]
pub struct Values<'a> {
    pub function: &'a Function,
    /// Only for a print in a dump.
    pub identity: Option<&'a Identity>,
}

pub fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

/// The same whatever the order. A sum of hashes would not do, since this hash is nearly linear.
pub fn hash_of_set(items: impl Iterator<Item = u64>) -> u64 {
    let mut items: SmallVec<[u64; 4]> = items.collect();
    items.sort_unstable();
    hash(items)
}

impl Values<'_> {
    pub fn key(self, inst: InstId) -> InstId {
        self.identity.map_or(inst, |identity| identity.key(inst))
    }

    pub fn id(self, value: Value) -> u64 {
        match value {
            Value::Inst(inst) => hash(Value::Inst(self.key(inst))),
            _ => self.function.constant(value).map_or_else(|| hash(value), |constant| hash(&constant.text)),
        }
    }

    /// An instruction that is rewritten under its old name is another value.
    fn meaning(self, value: Value) -> u64 {
        let Value::Inst(inst) = value else { return self.id(value) };
        let operands = hash_of_set(self.function.operands(inst).map(|operand| self.id(operand)));
        hash((self.id(value), self.function.opcode(inst) as u8, operands))
    }

    pub fn test(self, mut condition: Value) -> Test {
        let mut is_negated = false;
        for _ in 0..MOST_PARTS {
            let Some((inner, negates)) = self.unwrapped(condition) else { break };
            (condition, is_negated) = (inner, is_negated != negates);
        }
        let plain = || Test { question: self.meaning(condition), is_negated: false };
        let test = condition.as_inst().and_then(|inst| self.comparison(inst)).unwrap_or_else(plain);
        Test { is_negated: test.is_negated != is_negated, ..test }
    }

    /// The operand of a `freeze` or a `not`, and whether it is negated.
    fn unwrapped(self, value: Value) -> Option<(Value, bool)> {
        let function = self.function;
        let inst = value.as_inst()?;
        match function.opcode(inst) {
            Opcode::Freeze => Some((function.operand(inst, 0), false)),
            Opcode::Xor => (0..2)
                .find(|&index| function.int_value(function.operand(inst, index)) == Some(-1))
                .map(|index| (function.operand(inst, 1 - index), true)),
            _ => None,
        }
    }

    fn comparison(self, inst: InstId) -> Option<Test> {
        use Predicate::*;
        let function = self.function;
        let (opcode, mut predicate) = (function.opcode(inst), function.inst(inst).predicate()?);
        let [mut left, mut right] = [0, 1].map(|index| function.operand(inst, index));
        let rank = |value: Value| (value.is_constant(), self.id(value));
        if rank(left) > rank(right) {
            (left, right, predicate) = (right, left, predicate.swapped());
        }
        let mut limit = function.int_value(right);
        if let (Some(limit), Some(strict)) = (
            &mut limit,
            [(Sle, Slt), (Ule, Ult), (Sgt, Sge), (Ugt, Uge)].iter().find(|pair| pair.0 == predicate),
        ) {
            (*limit, predicate) = (limit.wrapping_add(1), strict.1);
        }
        let positive = predicate.min(predicate.inverse(opcode));
        let right = limit.map_or_else(|| self.meaning(right), hash);
        Some(Test {
            question: hash((positive as u8, self.meaning(left), right)),
            is_negated: positive != predicate,
        })
    }

    /// Itself first, then the conditions that it joins, and the values that they compare.
    pub fn parts(self, condition: Value) -> SmallVec<[u64; 4]> {
        let function = self.function;
        let mut parts = SmallVec::new();
        let mut pending = vec![condition];
        while let Some(value) = pending.pop().filter(|_| parts.len() < MOST_PARTS) {
            parts.extend((!value.is_constant()).then(|| self.id(value)));
            let Value::Inst(inst) = value else { continue };
            let is_logic = function.inst(inst).ty == function.type_of(condition);
            match function.opcode(inst) {
                Opcode::And | Opcode::Or | Opcode::Xor | Opcode::Select | Opcode::Freeze if is_logic => {
                    pending.extend(function.operands(inst));
                }
                Opcode::ICmp | Opcode::FCmp => {
                    parts
                        .extend(function.operands(inst).filter(|it| !it.is_constant()).map(|it| self.id(it)));
                }
                _ => {}
            }
        }
        parts
    }

    /// What a copy of the condition has in common with it. The copy of `%cmp` is `%cmp.1` or `%cmp12`.
    pub fn look(self, condition: Value) -> u64 {
        let Value::Inst(id) = condition else { return self.id(condition) };
        let inst = self.function.inst(id);
        let stem = inst.name_text().split(|c: char| c == '.' || c.is_ascii_digit()).next();
        let family = |predicate: Predicate| predicate.min(predicate.inverse(inst.opcode)) as u8;
        hash((inst.opcode as u8, inst.predicate().map(family), stem))
    }
}
