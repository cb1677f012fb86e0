//! LLVM's `LazyValueInfo`: what a value can be in a block or on an edge, given the branches on the way there.
//!
//! Nothing is computed ahead. A question walks back from its place towards the value's definition, and each
//! answer on the way is kept. Answers depend on what was asked before, so a pass that is to agree with LLVM asks
//! its questions in LLVM's order.

mod assumptions;
mod cache;
mod comparisons;
mod conditions;
mod edges;
mod fact;
mod local;
mod operations;
mod selects;
mod solver;

use self::assumptions::Assumptions;
use self::cache::Cache;
pub use self::fact::{Fact, Source};
use self::solver::Solver;
use super::effects::Effects;
use super::value::Facts;
use crate::ir::{BlockId, Function, InstId, Value};

pub struct LazyValues {
    cache: Cache,
    assumptions: Assumptions,
}

impl LazyValues {
    pub fn new(function: &Function) -> Self {
        Self { cache: Cache::default(), assumptions: Assumptions::of(function) }
    }

    fn solver<'a>(&'a mut self, facts: Facts<'a>) -> Solver<'a> {
        Solver::new(facts, &mut self.cache, &self.assumptions)
    }

    /// What is assumed in the block of `at` counts too, if it holds there.
    pub fn on_edge(
        &mut self,
        facts: Facts<'_>,
        value: Value,
        edge: [BlockId; 2],
        at: Option<InstId>,
    ) -> Fact {
        self.solver(facts).settle(|solver| solver.on_edge(value, edge, at))
    }

    pub fn at(&mut self, facts: Facts<'_>, value: Value, at: InstId) -> Fact {
        let block = facts.function.block_of(at).expect("a placed instruction");
        self.solver(facts).settle(|solver| solver.in_block(value, block, at))
    }

    /// Only from what is promised of `value`, and from the block of `at` itself.
    pub fn locally_at(&mut self, facts: Facts<'_>, value: Value, at: InstId) -> Fact {
        let mut solver = self.solver(facts);
        let stated = solver.constant(value).unwrap_or_else(|| match value {
            Value::Inst(_) => solver.stated(value),
            _ => Fact::NOTHING,
        });
        solver.with_assumptions(value, stated, Some(at))
    }

    /// Asks questions that leave no trace in later answers.
    pub fn aside<T>(&mut self, ask: impl FnOnce(&mut Self) -> T) -> T {
        let kept = std::mem::take(&mut self.cache);
        let answer = ask(self);
        self.cache = kept;
        answer
    }

    pub fn has_guards(&self) -> bool {
        self.assumptions.has_guards
    }

    pub fn forget_block(&mut self, block: BlockId) {
        self.cache.take_block(block);
    }

    /// For a value of which less is promised than before.
    pub fn forget_value(&mut self, inst: InstId) {
        self.cache.forget_value(inst);
    }

    /// `upper` and its successor `lower` have become `merged`, which is one of the two.
    pub fn merge_blocks(&mut self, facts: Facts<'_>, [upper, lower]: [BlockId; 2], merged: BlockId) {
        self.cache.take_block(upper);
        let goes_on = |inst| Effects::of(facts.module, facts.function, inst).always_continues();
        // What held in the lower block holds from the top only if control is sure to get there.
        if let Some(known) = self.cache.take_block(lower)
            && facts.function.insts(merged).all(goes_on)
        {
            self.cache.put_block(merged, known);
        }
        self.assumptions.regroup(facts.function, &[upper, lower]);
    }

    /// Some of the code of `block` has moved to another.
    pub fn split_block(&mut self, function: &Function, block: BlockId) {
        self.cache.forget_accesses(block);
        self.assumptions.regroup(function, &[block]);
    }

    /// An edge into `block` is about to go to its successor `to`. More may then be known in and beyond `block`.
    pub fn thread_edge(&mut self, function: &Function, block: BlockId, to: BlockId) {
        self.cache.reconsider_overdefined(function, block, to);
    }
}
