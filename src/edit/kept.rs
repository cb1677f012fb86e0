//! The analyses that stay current from one edit, and one pass, to the next.
//!
//! Each is computed when it is first asked for. The utilities of `graph` update those that exist in place.
//! Any other change that would falsify one drops it, so what the editor answers is always true.

use std::cell::OnceCell;

use super::{Edit, Editor};
use crate::analysis::memory::{MemorySsa, has_access};
use crate::analysis::{Cfg, Dominators, LoopNest, LoopRole, Loops};
use crate::ir::{BlockId, Change, Function, Instruction, Module, Value};

#[derive(Default)]
pub struct Kept {
    dominators: OnceCell<Dominators>,
    loops: OnceCell<LoopNest>,
    memory: OnceCell<MemorySsa>,
    /// `opt` would have the loop nest in its cache, which changes what some passes do.
    has_required_loops: bool,
}

impl Kept {
    /// Called before `change` is applied.
    pub(super) fn notice(&mut self, module: &Module, function: &Function, change: &Change) {
        if self.dominators.get().is_none() {
            return;
        }
        if alters_graph(function, change) {
            *self = Self::default();
        } else if self.memory.get().is_some() && alters_accesses(module, function, change) {
            self.memory.take();
        }
    }

    /// `new` has taken over some of the edges into `block`, and leads to it.
    pub(super) fn split_predecessors(
        &mut self,
        function: &Function,
        block: BlockId,
        new: BlockId,
    ) -> LoopRole {
        let Some(dominators) = self.dominators.get_mut() else { return LoopRole::Plain };
        dominators.split_predecessors(function, block, new);
        if let Some(memory) = self.memory.get_mut() {
            memory.split_predecessors(function, block, new);
        }
        let loops = self.loops.get_mut();
        loops.map_or(LoopRole::Plain, |loops| loops.split_predecessors(function, dominators, block, new))
    }

    /// `tail` has taken over the end of `block`.
    pub(super) fn split_block(&mut self, function: &Function, block: BlockId, tail: BlockId) {
        self.dominators.get_mut().into_iter().for_each(|dominators| dominators.split_block(block, tail));
        self.loops.get_mut().into_iter().for_each(|loops| loops.split_block(block, tail));
        if let Some(memory) = self.memory.get_mut() {
            function.successors(tail).for_each(|to| memory.rename_source(to, block, tail));
        }
    }

    /// `block` is gone, and its only predecessor `into` has taken over its edges.
    pub(super) fn merge(&mut self, function: &Function, block: BlockId, into: BlockId) {
        self.dominators.get_mut().into_iter().for_each(|dominators| dominators.remove(block));
        self.loops.get_mut().into_iter().for_each(|loops| loops.remove(block));
        if let Some(memory) = self.memory.get_mut() {
            memory.remove(block);
            function.successors(into).for_each(|to| memory.rename_source(to, block, into));
        }
    }

    pub(super) fn forget_memory(&mut self) {
        self.memory.take();
    }

    /// The edges from `from` to `to` are gone, and no dominator or loop depended on them.
    pub(super) fn remove_edges(&mut self, from: BlockId, to: BlockId) {
        self.memory.get_mut().into_iter().for_each(|memory| memory.remove_source(to, from));
    }
}

fn alters_graph(function: &Function, change: &Change) -> bool {
    match *change {
        Change::PlaceInst { inst, .. } => function.opcode(inst).is_terminator(),
        Change::SetOperand { value, .. } | Change::PushOperand { value, .. } => value.as_block().is_some(),
        Change::PopOperand { inst } => {
            function.operands(inst).next_back().and_then(Value::as_block).is_some()
        }
        _ => false,
    }
}

fn alters_accesses(module: &Module, function: &Function, change: &Change) -> bool {
    match *change {
        // A call that has no callee yet counts as an access.
        Change::PlaceInst { inst, .. } => has_access(module, function, inst),
        Change::SetOperand { at, .. } => {
            function.inst(at.user).call().is_some()
                && at.index as usize + 1 == function.operands(at.user).len()
        }
        Change::Redefine { inst, ref with } => {
            let attributes = |inst: &Instruction| inst.call().map(|call| call.attributes.text.clone());
            let old = function.inst(inst);
            (old.opcode, &old.flags, &old.suffix, attributes(old))
                != (with.opcode, &with.flags, &with.suffix, attributes(with))
        }
        _ => false,
    }
}

impl Edit<'_> {
    pub fn dominators(&self) -> &Dominators {
        self.kept.dominators.get_or_init(|| Dominators::of(&Cfg::of(self.function)))
    }

    pub fn loops(&self) -> &LoopNest {
        self.kept.loops.get_or_init(|| {
            let cfg = Cfg::of(self.function);
            LoopNest::of(&cfg, &Loops::of(&cfg, self.dominators()))
        })
    }

    pub fn memory(&self) -> &MemorySsa {
        let compute =
            || MemorySsa::of(self.module(), self.function, &Cfg::of(self.function), self.dominators());
        self.kept.memory.get_or_init(compute)
    }

    /// Makes changes that the caller will tell the analyses about. `change` must not ask for any.
    pub(super) fn unnoticed<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let kept = std::mem::take(&mut self.kept);
        let result = change(self);
        self.kept = kept;
        result
    }
}

impl Editor<'_> {
    pub fn dominators(&self) -> &Dominators {
        self.edit.dominators()
    }

    pub fn loops(&self) -> &LoopNest {
        self.edit.loops()
    }

    pub fn memory(&self) -> &MemorySsa {
        self.edit.memory()
    }

    /// For a pass that asks `opt` for the loop nest, and so leaves it for the passes that follow.
    pub fn require_loops(&mut self) {
        self.loops();
        self.edit.kept.has_required_loops = true;
    }

    /// Whether an earlier pass has required the loop nest, and nothing has dropped it since.
    pub fn has_required_loops(&self) -> bool {
        self.edit.kept.has_required_loops
    }

    /// Whether memory SSA has been asked for, and is still current.
    pub fn has_memory(&self) -> bool {
        self.edit.kept.memory.get().is_some()
    }

    /// For a pass after which `opt` keeps no analysis.
    pub fn forget_analyses(&mut self) {
        self.edit.kept = Kept::default();
    }

    /// For a pass after which `opt` numbers memory SSA anew.
    pub fn forget_memory(&mut self) {
        self.edit.kept.memory.take();
    }
}
