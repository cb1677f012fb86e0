//! Cutting a block in two, and joining two into one.

use std::iter::successors;

use super::{Refusal, attachments, distinct};
use crate::edit::Edit;
use crate::ir::{BlockId, Change, Function, InstId, Module, Name, Opcode, Position};

const ENTRY_INTRINSICS: [&str; 3] = ["localescape", "gcroot", "experimental.convergence.entry"];

pub fn check_split_block(function: &Function, before: InstId) -> Result<(), Refusal> {
    let block = function.block_of(before).expect("a placed instruction");
    let mut above = successors(function.previous_inst(before), |&inst| function.previous_inst(inst));
    let mut moving = successors(Some(before), |&inst| function.next_inst(inst));
    let is_tail_call = |inst| {
        function.inst(inst).call().is_some_and(|call| call.tail == "musttail")
            || function.calls_intrinsic(inst, "experimental.deoptimize")
    };
    let is_bound = |&inst: &InstId| ENTRY_INTRINSICS.iter().any(|name| function.calls_intrinsic(inst, name));
    if function.opcode(before) == Opcode::Phi || function.opcode(before).is_pad() {
        Err(Refusal::MustComeFirst(before))
    } else if above.any(is_tail_call) {
        Err(Refusal::TailCall(block))
    } else if let Some(call) = moving.find(is_bound).filter(|_| block == function.entry()) {
        Err(Refusal::BoundToEntry(call))
    } else {
        Ok(())
    }
}

/// Returns the predecessor that `block` can be merged into.
pub fn check_merge(module: &Module, function: &Function, block: BlockId) -> Result<BlockId, Refusal> {
    let from = function.unique_predecessor(block).ok_or(Refusal::NoSinglePredecessor(block))?;
    let opcode = function.opcode(function.terminator(from));
    let is_circular =
        |phi| function.operand(phi, 0).as_inst().is_some_and(|inst| function.block_of(inst) == Some(block));
    if from == block {
        Err(Refusal::OwnPredecessor(block))
    } else if !matches!(opcode, Opcode::Br | Opcode::Switch | Opcode::IndirectBr) {
        Err(Refusal::BusyTerminator(from, opcode))
    } else if function.successors(from).any(|to| to != block) {
        Err(Refusal::OtherSuccessors { from, to: block })
    } else if module.is_address_taken(function, block) {
        Err(Refusal::AddressTaken(block))
    } else if function.phis(block).any(is_circular) {
        Err(Refusal::CircularPhi(block))
    } else {
        Ok(from)
    }
}

impl Edit<'_> {
    /// LLVM's `SplitBlock`: `before` and what follows it move to a new block, which is returned. Without a
    /// name it is named as the old one is, with `.split`. Debug records in front of `before` stay behind.
    pub fn split_block(&mut self, before: InstId, name: &str) -> BlockId {
        let function = self.function();
        let block = function.block_of(before).expect("a placed instruction");
        let default = format!("{}.split", function.block_name(block).text());
        let location = attachments(function, before, &["dbg"]);
        let tail = self.unnoticed(|edit| {
            let tail = edit.insert_block(if name.is_empty() { &default } else { name }, block);
            edit.move_rest(before, tail);
            let jump = edit.append_jump(block, tail, location);
            edit.move_debug_records(before, jump);
            edit.take_over_edges(block, tail);
            tail
        });
        self.kept.split_block(self.function, block, tail);
        tail
    }

    /// LLVM's `MergeBlockIntoPredecessor`. Returns the predecessor, which takes the name of `block` if it
    /// has none.
    pub fn merge_into_predecessor(&mut self, block: BlockId) -> BlockId {
        let into = self.function.unique_predecessor(block).expect("one predecessor");
        self.unnoticed(|edit| {
            for phi in edit.function.phis(block).collect::<Vec<_>>() {
                edit.replace(phi, edit.function.operand(phi, 0));
            }
            let jump = edit.function.terminator(into);
            let first = edit.function.first_non_phi(block);
            edit.move_rest(first, into);
            edit.erase(jump);
            edit.take_over_edges(block, into);
            edit.remove_block(block);
            edit.inherit_name(block, into);
        });
        self.kept.merge(self.function, block, into);
        self.touch(into);
        into
    }

    /// Moves `first` and all that follows it to the end of `block`.
    fn move_rest(&mut self, first: InstId, block: BlockId) {
        for inst in successors(Some(first), |&inst| self.function.next_inst(inst)).collect::<Vec<_>>() {
            self.apply(Change::PlaceInst { inst, at: Some(Position::end(block)) });
        }
    }

    /// Tells the phis that `new` has the terminator of `old`.
    fn take_over_edges(&mut self, old: BlockId, new: BlockId) {
        for to in distinct(self.function.successors(new)) {
            self.rename_phi_source(to, old, new);
        }
    }

    pub(super) fn inherit_name(&mut self, removed: BlockId, survivor: BlockId) {
        // A `blockaddress` is text, and would go on naming the number.
        if let (Name::Text(name), Name::Numbered(_)) =
            (self.function.block_name(removed), self.function.block_name(survivor))
            && !self.module().is_address_taken(self.function, survivor)
        {
            let name = name.clone();
            self.pin_words();
            let name = self.fresh_name(&name);
            self.apply(Change::RenameBlock { block: survivor, name });
        }
    }
}
