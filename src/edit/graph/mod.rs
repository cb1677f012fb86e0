//! The block utilities: changes to the graph that also mend phis and keep the analyses current.
//!
//! Names, the place of new blocks and the order of uses are LLVM's. Probabilities need no care here,
//! because they follow their terminator. Where a utility can be refused, a `check_` function says why,
//! and the utility itself expects to be allowed.

mod back_edges;
mod block;
mod branch;
mod common_destination;
mod dead;
mod edge;
mod empty_block;
mod fork;
mod forwarding;
mod landing_pad;
mod predecessors;
mod refusal;
mod rotation;
mod switch;
mod terminator;
mod threading;
mod unwind;

pub use block::{check_merge, check_split_block};
pub use branch::check_swap;
pub use common_destination::{common_destination, joint_weights, other_work, own_comparison};
pub use dead::check_delete;
pub use edge::{check_split_edge, is_critical, obstacle};
pub use empty_block::{PhiObstacle, check_bypass, empty_block_successor, phi_needed_elsewhere};
pub use forwarding::Forwarding;
pub use predecessors::{Lcssa, Split, check_split_predecessors};
pub use refusal::Refusal;
pub use switch::{Case, cases, cases_in_scan, default_of, is_dead_end};
pub use terminator::{common_successor, constant_successor, default_cases};
pub use unwind::unwind_destination;

use super::{Edit, Event};
use crate::analysis::LOOP_METADATA;
use crate::ir::{
    Attachment, BlockAddressTarget, BlockId, Change, Function, InstId, Instruction, Opcode, Position, Types,
    Value,
};

impl Edit<'_> {
    /// An empty block, which the caller must give a terminator.
    pub fn insert_block(&mut self, name: &str, after: BlockId) -> BlockId {
        let name = self.fresh_name(name);
        let block = self.function.create_block(name);
        self.move_block(block, after);
        self.touch(block);
        block
    }

    /// Like `insert_block`, ahead of `next`, which is not the entry.
    pub fn insert_block_before(&mut self, name: &str, next: BlockId) -> BlockId {
        self.insert_block(name, self.function.previous_block(next).expect("the entry stays first"))
    }

    /// Ends `from`, which has no terminator, with a jump.
    pub fn append_jump(&mut self, from: BlockId, to: BlockId, attachments: Vec<Attachment>) -> InstId {
        let jump = Instruction { attachments, ..Instruction::new(Opcode::Br, Types::VOID) };
        self.insert(Position::end(from), jump, [Value::Block(to)])
    }

    /// Changes the order of the text alone.
    pub fn move_block(&mut self, block: BlockId, after: BlockId) {
        self.apply(Change::PlaceBlock { block, after: Some(after) });
    }

    /// Takes an empty block that nothing names out of the function.
    pub fn remove_block(&mut self, block: BlockId) {
        self.names.release(Some(self.function.block_name(block)));
        self.apply(Change::PlaceBlock { block, after: None });
        self.notify(Event::Removed(block));
    }

    /// An empty name leaves it unnamed.
    pub fn rename_block(&mut self, block: BlockId, wanted: &str) {
        self.names.vacate(self.function, Value::Block(block));
        let name = self.fresh_name(wanted);
        self.apply(Change::RenameBlock { block, name });
    }

    /// Says what becomes of each `blockaddress` that leads to `block`, which is about to go.
    fn redirect_block_address(&mut self, block: BlockId, target: BlockAddressTarget) {
        for name in self.module.addresses_of(self.function, block).cloned().collect::<Vec<_>>() {
            self.apply(Change::RedirectBlockAddress { name, target: Some(target) });
        }
    }
}

/// The attachments of `inst` that are of the given kinds.
fn attachments(function: &Function, inst: InstId, kinds: &[&str]) -> Vec<Attachment> {
    kinds.iter().filter_map(|kind| function.inst(inst).attachment(kind)).cloned().collect()
}

/// Each once, in their order.
pub fn distinct(blocks: impl Iterator<Item = BlockId>) -> Vec<BlockId> {
    let mut seen = rustc_hash::FxHashSet::default();
    blocks.filter(|&block| seen.insert(block)).collect()
}
