//! The calls of `llvm.assume`, by block, each with the values that it may say something about.

use rustc_hash::FxHashMap;

use crate::analysis::patterns::negated;
use crate::ir::{BlockId, Function, InstId, Opcode, Predicate, Value};

/// Those that the function had at first. LLVM does not learn of copies.
pub struct Assumptions {
    by_block: FxHashMap<BlockId, Vec<Assumption>>,
    pub has_guards: bool,
}

pub struct Assumption {
    pub call: InstId,
    /// It is found only from these, or from what has replaced them everywhere.
    pub subjects: Vec<Value>,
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

    /// Some may have been erased.
    pub fn in_block(&self, block: BlockId) -> &[Assumption] {
        self.by_block.get(&block).map_or(&[], Vec::as_slice)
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
