//! Removing blocks and edges that can never run.

use std::iter::successors;

use super::Refusal;
use crate::edit::Edit;
use crate::ir::{
    BlockAddressTarget, BlockId, Function, InstId, Instruction, Module, Opcode, Position, Types, Value,
};

pub fn check_delete(module: &Module, function: &Function, block: BlockId) -> Result<(), Refusal> {
    let tokens = function.insts(block).filter(|&inst| function.inst(inst).ty == Types::TOKEN);
    let mut token_uses = tokens.flat_map(|token| function.uses(Value::Inst(token)));
    if block == function.entry() {
        Err(Refusal::EntryBlock)
    } else if let Some(from) = function.predecessors(block).find(|&from| from != block) {
        Err(Refusal::HasPredecessor { from, to: block })
    } else if module.is_address_taken(function, block) {
        Err(Refusal::AddressTaken(block))
    } else if token_uses.any(|at| function.block_of(at.user) != Some(block)) {
        Err(Refusal::TokenInUse(block))
    } else {
        Ok(())
    }
}

impl Edit<'_> {
    /// LLVM's `DeleteDeadBlock`. If its address is taken, that becomes 1.
    pub fn delete_dead_block(&mut self, block: BlockId) {
        self.redirect_block_address(block, BlockAddressTarget::Deleted);
        self.leave_successors(block);
        self.unnoticed(|edit| {
            for inst in edit.function.insts(block).collect::<Vec<_>>().into_iter().rev() {
                edit.erase_as_poison(inst);
            }
            edit.remove_block(block);
        });
    }

    /// LLVM's `changeToUnreachable`, for the terminator of a block that the entry does not reach.
    pub fn cut_dead_edges(&mut self, block: BlockId) {
        self.leave_successors(block);
        self.unnoticed(|edit| {
            edit.end_at(edit.function.terminator(block));
        });
    }

    /// LLVM's `changeToUnreachable`: an `unreachable` takes the place of `first` and of all that follows it.
    pub fn cut_off(&mut self, first: InstId) {
        let block = self.function.block_of(first).expect("a placed instruction");
        for to in self.function.successors(block).collect::<Vec<_>>() {
            self.remove_predecessor(to, block);
        }
        self.end_at(first);
    }

    /// Like `cut_off`, but leaves the phis to the caller.
    pub fn end_at(&mut self, first: InstId) {
        let rest: Vec<_> = successors(Some(first), |&inst| self.function.next_inst(inst)).collect();
        let end = self.append_unreachable(self.function.block_of(first).expect("a placed instruction"));
        self.copy_location(first, end);
        for inst in rest {
            self.erase_as_poison(inst);
        }
    }

    pub fn append_unreachable(&mut self, block: BlockId) -> InstId {
        self.insert(Position::end(block), Instruction::new(Opcode::Unreachable, Types::VOID), [])
    }

    /// A new block ahead of `next` that holds only an `unreachable`.
    pub fn insert_dead_end(&mut self, name: &str, next: BlockId) -> BlockId {
        let block = self.insert_block_before(name, next);
        self.append_unreachable(block);
        block
    }

    fn leave_successors(&mut self, block: BlockId) {
        for to in self.function.successors(block).collect::<Vec<_>>() {
            self.unnoticed(|edit| edit.remove_predecessor(to, block));
            self.kept.remove_edges(block, to);
        }
    }
}
