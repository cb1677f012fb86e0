//! The analyses that stay current from one edit, and one pass, to the next.
//!
//! Each is computed when it is first asked for. The utilities of `graph` update those that exist in place. After
//! any other change of an edge nothing is done until the next question. The dominator tree is then kept if the
//! changed edges cannot have moved a dominator, and otherwise rebuilt, once for all of them.

use std::cell::{OnceCell, RefCell};

use super::Edit;
use super::mentions::Mentions;
use super::pending::{Pending, changed_edges};
use crate::analysis::memory::{MemorySsa, has_access};
use crate::analysis::{Cfg, Dominators, LoopId, LoopNest, LoopRole, Loops};
use crate::ir::{BlockId, Change, Function, Instruction, Module};

/// With more changed edges than this, checking each is no quicker than rebuilding.
const MAX_PENDING_EDGES: usize = 64;

#[derive(Default)]
pub struct Kept {
    dominators: OnceCell<Dominators>,
    /// Present in place of `dominators`, from a change of an edge until the next question.
    pending: RefCell<Option<Pending>>,
    loops: OnceCell<LoopNest>,
    memory: OnceCell<MemorySsa>,
    mentions: OnceCell<Mentions>,
    /// `opt` would have the loop nest in its cache, which changes what some passes do.
    has_required_loops: bool,
    /// A utility is at work that will update the analyses itself.
    is_being_updated: bool,
}

impl Kept {
    /// Called before `change` is applied.
    pub(super) fn notice(&mut self, module: &Module, function: &Function, change: &Change) {
        if let Some(mentions) = self.mentions.get_mut() {
            mentions.notice(function, change);
        }
        let is_watching = self.dominators.get().is_some() && !self.is_being_updated;
        if !is_watching && self.pending.get_mut().is_none() {
            return;
        }
        let edges = changed_edges(function, change);
        if !edges.is_empty()
            && let Some(tree) = self.dominators.take()
        {
            let pending = RefCell::new(Some(Pending { tree, edges: Vec::new() }));
            *self = Self { pending, mentions: std::mem::take(&mut self.mentions), ..Self::default() };
        }
        let pending = self.pending.get_mut();
        if let Some(pending) = pending {
            pending.edges.extend(edges);
        }
        pending.take_if(|pending| pending.edges.len() > MAX_PENDING_EDGES);
        if self.memory.get().is_some() && alters_accesses(module, function, change) {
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
        if let Some(dominators) = self.dominators.get_mut() {
            dominators.split_block(block, tail);
        }
        if let Some(loops) = self.loops.get_mut() {
            loops.split_block(block, tail);
        }
        if let Some(memory) = self.memory.get_mut() {
            for to in function.successors(tail) {
                memory.rename_source(to, block, tail);
            }
        }
    }

    /// `block` is gone, and its only predecessor `into` has taken over its edges.
    pub(super) fn merge(&mut self, function: &Function, block: BlockId, into: BlockId) {
        if let Some(dominators) = self.dominators.get_mut() {
            dominators.remove(block);
        }
        if let Some(loops) = self.loops.get_mut() {
            loops.remove(block);
        }
        if let Some(memory) = self.memory.get_mut() {
            memory.remove(block);
            for to in function.successors(into) {
                memory.rename_source(to, block, into);
            }
        }
    }

    /// The preheader of the loop leads to the successors of its header, of which `body` is the new header.
    pub(super) fn rotate(&mut self, id: LoopId, latch: BlockId, body: BlockId) {
        self.memory.take();
        if let Some((dominators, loops)) = self.dominators.get_mut().zip(self.loops.get_mut()) {
            dominators.bypass(loops.header(id), latch);
            loops.make_header(id, body);
        }
    }

    /// The guard of a loop always enters it at `header`.
    pub(super) fn remove_guard(&mut self, function: &Function, guard: BlockId, header: BlockId) {
        self.memory.take();
        if let Some(dominators) = self.dominators.get_mut()
            && !dominators.keep_one_successor(function, guard, header)
        {
            *dominators = Dominators::of(&Cfg::of(function));
        }
    }

    /// The edges from `from` to `to` are gone, and no dominator or loop depended on them.
    pub(super) fn remove_edges(&mut self, from: BlockId, to: BlockId) {
        if let Some(memory) = self.memory.get_mut() {
            memory.remove_source(to, from);
        }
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
        self.kept.dominators.get_or_init(|| match self.kept.pending.take() {
            Some(pending) if pending.still_holds(self.function) => pending.tree,
            _ => Dominators::of(&Cfg::of(self.function)),
        })
    }

    pub fn loops(&self) -> &LoopNest {
        self.kept.loops.get_or_init(|| {
            let cfg = Cfg::of(self.function);
            LoopNest::of(&cfg, &Loops::of(&cfg, self.dominators()))
        })
    }

    pub fn memory(&self) -> &MemorySsa {
        let compute =
            || MemorySsa::of(self.module, self.function, &Cfg::of(self.function), self.dominators());
        self.kept.memory.get_or_init(compute)
    }

    pub(super) fn mentions(&self) -> &Mentions {
        self.kept.mentions.get_or_init(|| Mentions::of(self.function))
    }

    /// Makes changes that the caller will tell the analyses about. `change` must not ask for any.
    pub(super) fn unnoticed<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let was_being_updated = std::mem::replace(&mut self.kept.is_being_updated, true);
        let result = change(self);
        self.kept.is_being_updated = was_being_updated;
        result
    }

    /// Goes on with the analyses that an earlier edit of this function left.
    pub fn keeping(mut self, kept: Kept) -> Self {
        self.kept = kept;
        self
    }

    pub fn into_kept(self) -> Kept {
        self.kept
    }

    /// For a pass that asks `opt` for the loop nest, and so leaves it for the passes that follow.
    pub fn require_loops(&mut self) {
        self.loops();
        self.kept.has_required_loops = true;
    }

    /// Whether an earlier pass has required the loop nest, and nothing has dropped it since.
    pub fn has_required_loops(&self) -> bool {
        self.kept.has_required_loops
    }

    /// Whether memory SSA has been asked for, and is still current.
    pub fn has_memory(&self) -> bool {
        self.kept.memory.get().is_some()
    }

    /// Whether the next question about dominators will be answered without building a tree.
    #[cfg(test)]
    pub fn has_dominators(&self) -> bool {
        let pending = self.kept.pending.borrow();
        self.kept.dominators.get().is_some()
            || pending.as_ref().is_some_and(|it| it.still_holds(self.function))
    }

    /// For a pass after which `opt` keeps no analysis.
    pub fn forget_analyses(&mut self) {
        self.kept = Kept::default();
    }

    /// For a change after which `opt` numbers memory SSA anew.
    pub fn forget_memory(&mut self) {
        self.kept.memory.take();
    }
}
