//! The calls of `llvm.assume` that speak of a value. They are found through its uses.

use std::iter::successors;

use super::Probe;
use crate::analysis::effects::Effects;
use crate::analysis::value::Facts;
use crate::analysis::value::term::Term;
use crate::ir::{InstId, Opcode, Value};

/// How many uses of each value are read, and how many instructions may lie between it and the assumption.
const MAX_USES: usize = 32;
const MAX_STEPS: u32 = 2;
const MAX_VISITS: usize = 128;

/// How far LLVM looks ahead for an assumption.
const LOOKAHEAD: usize = 15;

impl<'a> Term<'a> {
    /// The conditions that are made from it, and are assumed where `probe` asks.
    pub fn assumed_conditions(self, probe: Probe) -> Vec<Self> {
        let Some(at) = probe.at.filter(|_| self.scope.reads_assumptions) else { return Vec::new() };
        let mut conditions = Vec::new();
        let mut pending = vec![(self, 0)];
        let mut budget = 0..MAX_VISITS;
        while let Some((term, steps)) = pending.pop() {
            for (user, _) in term.users().take(MAX_USES).zip(&mut budget) {
                // LLVM does not take an assumed condition apart.
                let passes_on = |opcode: Opcode| {
                    opcode == Opcode::ICmp
                        || opcode.is_cast()
                        || (opcode.is_binary() && (steps == 0 || !user.is_bool()))
                };
                if user.calls("assume") {
                    let holds = user.operand(0) == term
                        && user.inst().is_some_and(|it| self.facts().holds_at(it, at));
                    conditions.extend(holds.then_some(term));
                } else if steps < MAX_STEPS && (user.opcode().is_some_and(passes_on) || user.calls("ctpop")) {
                    pending.push((user, steps + 1));
                }
            }
        }
        conditions
    }

    /// Whether an operand bundle of an assumption says that it is not null.
    pub(super) fn is_assumed_non_null(self, probe: Probe) -> bool {
        let Some(at) = probe.at.filter(|_| self.scope.reads_assumptions) else { return false };
        let says_so = |user: Self| {
            let assume = user.inst().filter(|_| user.calls("assume"))?;
            let mut first = 1;
            let mut bundles = self.function().inst(assume).call()?.bundles.iter();
            let is_named = bundles.any(|(tag, count)| {
                let subject = user.operand(first);
                first += count;
                let is_object = tag == "\"dereferenceable\"" && self.null_is_no_object();
                *count > 0 && subject == self && (tag == "\"nonnull\"" || is_object)
            });
            Some(is_named && self.facts().holds_at(assume, at))
        };
        self.users().take(MAX_USES).any(|user| says_so(user) == Some(true))
    }
}

impl Facts<'_> {
    /// Whether what `promise` needs of its operands may be relied on at `at`: it has run, or is sure to.
    pub fn holds_at(self, promise: InstId, at: InstId) -> bool {
        let function = self.function;
        let (Some(home), Some(block)) = (function.block_of(promise), function.block_of(at)) else {
            return false;
        };
        if home != block {
            return match self.dominators {
                Some(dominators) => dominators.dominates(home, block),
                None => home == function.entry() || function.single_predecessor(block) == Some(home),
            };
        }
        if function.comes_before(promise, at) {
            return true;
        }
        let ahead = successors(Some(at), |&inst| function.next_inst(inst)).take(LOOKAHEAD);
        let between: Vec<_> = ahead.take_while(|&inst| inst != promise).collect();
        let goes_on = |&inst: &InstId| Effects::of(self.module, function, inst).always_continues();
        (1..LOOKAHEAD).contains(&between.len())
            && between.iter().all(goes_on)
            && !self.only_feeds(&between, promise)
    }

    /// Whether the first of `between` is there only for `promise`, which it would otherwise prove by itself.
    fn only_feeds(self, between: &[InstId], promise: InstId) -> bool {
        let function = self.function;
        let mut feeding = vec![promise];
        for &inst in between.iter().rev() {
            let mut users = function.uses(Value::Inst(inst)).map(|at| at.user);
            if !function.is_unused(inst) && users.all(|user| feeding.contains(&user)) {
                feeding.push(inst);
            }
        }
        feeding.contains(&between[0]) || function.operands(promise).any(|it| it == Value::Inst(between[0]))
    }
}
