//! Finds what a value can be in a block, from what it can be on the edges into it or from its definition.
//!
//! A question that needs an answer which is not yet known puts that question on a stack and gives up, with `None`.
//! It is asked again when the answer is there.

use rustc_hash::FxHashSet;

use super::{Assumptions, Cache, Fact, Source};
use crate::analysis::value::{Facts, Lattice};
use crate::ir::{BlockId, InstId, Opcode, Value};

/// After so many attempts, nothing counts as known of the value that was asked about.
const MAX_ATTEMPTS: usize = 500;

pub struct Solver<'a> {
    pub facts: Facts<'a>,
    pub cache: &'a mut Cache,
    pub assumptions: &'a Assumptions,
    questions: Vec<(Value, BlockId)>,
    open: FxHashSet<(Value, BlockId)>,
}

impl<'a> Solver<'a> {
    pub fn new(facts: Facts<'a>, cache: &'a mut Cache, assumptions: &'a Assumptions) -> Self {
        Self { facts, cache, assumptions, questions: Vec::new(), open: FxHashSet::default() }
    }

    pub fn settle(&mut self, ask: impl Fn(&mut Self) -> Option<Fact>) -> Fact {
        loop {
            match ask(self) {
                Some(fact) => return fact,
                None => self.answer_questions(),
            }
        }
    }

    fn answer_questions(&mut self) {
        let (first_value, first_block) = self.questions[0];
        for _ in 0..MAX_ATTEMPTS {
            let Some(&(value, block)) = self.questions.last() else { return };
            if let Some(fact) = self.attempt(value, block) {
                self.cache.insert(value, block, fact);
                self.questions.pop();
                self.open.remove(&(value, block));
            }
        }
        if !self.questions.is_empty() {
            self.cache.insert(first_value, first_block, Fact::NOTHING);
            self.questions.clear();
            self.open.clear();
        }
    }

    pub fn constant(&self, value: Value) -> Option<Fact> {
        let lattice = Lattice::of_constant(&self.facts.module.types, self.facts.function.constant(value)?);
        Some(Fact { lattice, source: Source::Itself })
    }

    /// What holds throughout `block`, and what is assumed at `at`.
    pub fn in_block(&mut self, value: Value, block: BlockId, at: InstId) -> Option<Fact> {
        if value.is_constant() {
            return self.constant(value);
        }
        if let Some(fact) = self.cache.get(value, block) {
            return Some(self.with_assumptions(value, fact, Some(at)));
        }
        // A question that depends on itself goes around a loop.
        if !self.open.insert((value, block)) {
            return Some(Fact::NOTHING);
        }
        self.questions.push((value, block));
        None
    }

    fn attempt(&mut self, value: Value, block: BlockId) -> Option<Fact> {
        let function = self.facts.function;
        match value.as_inst().filter(|&inst| function.block_of(inst) == Some(block)) {
            Some(phi) if function.opcode(phi) == Opcode::Phi => {
                self.join(function.incoming(phi), block, Some(phi))
            }
            Some(inst) => self.result_of(inst, block),
            None if block != function.entry() => {
                let sources = function.predecessors(block).filter(|&from| from != block);
                self.join(sources.map(|from| (value, from)), block, None)
            }
            None => Some(self.stated(value)),
        }
    }

    fn join(
        &mut self,
        entries: impl Iterator<Item = (Value, BlockId)>,
        block: BlockId,
        phi: Option<InstId>,
    ) -> Option<Fact> {
        let mut joined = Fact { lattice: Lattice::Unknown, source: Source::Join(block) };
        for (value, from) in entries {
            joined.admit(self.facts.module, &self.on_edge(value, [from, block], phi)?, block);
            if joined.lattice.is_overdefined() {
                break;
            }
        }
        Some(joined)
    }

    pub fn stated(&self, value: Value) -> Fact {
        self.facts
            .stated_range(value)
            .map_or(Fact::NOTHING, |range| Fact::of_range(range, Source::Promise(value)))
    }
}
