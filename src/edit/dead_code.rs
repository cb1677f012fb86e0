//! Erasing instructions whose values nothing needs any more.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::Edit;
use crate::analysis::effects::{Effects, is_trivially_dead};
use crate::ir::{Function, InstId, Module, Value};

impl Edit<'_> {
    /// LLVM's `RecursivelyDeleteTriviallyDeadInstructions`: erases `value` if nothing needs it, and then
    /// whatever only it needed. Returns what was erased.
    pub fn erase_if_dead(&mut self, value: Value) -> Vec<InstId> {
        let mut pending = Vec::from_iter(value.as_inst());
        let mut erased = Vec::new();
        while let Some(inst) = pending.pop() {
            let function = self.function();
            if function.block_of(inst).is_some() && is_trivially_dead(self.module, function, inst) {
                pending.extend(function.operands(inst).filter_map(Value::as_inst));
                self.erase(inst);
                erased.push(inst);
            }
        }
        erased
    }

    /// Replaces the uses of `inst`, and erases it with all that only it needed. Returns what was erased.
    pub fn replace_and_erase_dead(&mut self, inst: InstId, with: Value) -> Vec<InstId> {
        self.replace_uses(inst, with);
        self.erase_if_dead(Value::Inst(inst))
    }

    /// LLVM's `replaceAndRecursivelySimplify`: replaces `inst`, and then each user that this makes equal to
    /// something simpler. Returns those users.
    pub fn replace_and_simplify(&mut self, inst: InstId, with: Value) -> Vec<InstId> {
        let users = |function: &Function, inst| {
            function.uses(Value::Inst(inst)).map(|at| at.user).collect::<Vec<_>>()
        };
        let mut pending = VecDeque::from(users(self.function, inst));
        let mut seen = FxHashSet::default();
        let mut simplified = Vec::new();
        self.replace(inst, with);
        while let Some(user) = pending.pop_front() {
            if self.function.has_inst(user)
                && seen.insert(user)
                && let Some(simpler) = self.facts().simplify(user)
            {
                pending.extend(users(self.function, user));
                self.replace_by_simplified(user, simpler);
                simplified.push(user);
            }
        }
        simplified
    }

    /// Erases an instruction whose uses can never run, or are about to go too.
    pub fn erase_as_poison(&mut self, inst: InstId) {
        if !self.function.is_unused(inst) {
            let poison = self.poison(self.function.inst(inst).ty);
            self.replace_uses(inst, poison);
        }
        self.erase(inst);
    }

    /// LLVM's `RecursivelyDeleteDeadPHINode`, given the end that `DeadPhis` has found. Returns what was erased.
    pub fn erase_dead_chain(&mut self, end: InstId) -> Vec<InstId> {
        let poison = self.poison(self.function.inst(end).ty);
        self.replace_and_erase_dead(end, poison)
    }
}

/// Finds the phis that have uses, and are dead all the same. Its answers hold until something is erased.
#[derive(Default)]
pub struct DeadPhis {
    /// So that no chain is followed twice.
    needed: FxHashSet<InstId>,
}

impl DeadPhis {
    /// Follows the chain of only users from `phi`, to where it stops unused or closes a cycle.
    pub fn end_of_chain(&mut self, module: &Module, function: &Function, phi: InstId) -> Option<InstId> {
        let mut chain = FxHashSet::default();
        let mut inst = phi;
        while !self.needed.contains(&inst) && !Effects::of(module, function, inst).has_side_effects() {
            if !chain.insert(inst) || is_trivially_dead(module, function, inst) {
                return Some(inst);
            }
            let mut users = function.uses(Value::Inst(inst)).map(|at| at.user);
            match users.next() {
                Some(first) if users.all(|user| user == first) => inst = first,
                _ => break,
            }
        }
        self.needed.extend(chain);
        None
    }
}
