//! The block utilities: changes to the graph that also mend phis and keep the analyses current.
//!
//! Names, the place of new blocks and the order of uses are LLVM's. Probabilities need no care here,
//! because they follow their terminator. Where a utility can be refused, a `check_` function says why,
//! and the utility itself expects to be allowed.

mod back_edges;
mod block;
mod branch;
mod dead;
mod edge;
mod fork;
mod forward;
mod landing_pad;
mod predecessors;
mod refusal;

pub use block::{check_merge, check_split_block};
pub use branch::check_swap;
pub use dead::check_delete;
pub use edge::{check_split_edge, is_critical, obstacle};
pub use predecessors::{Lcssa, Split, check_split_predecessors};
pub use refusal::Refusal;

use super::Edit;
use crate::analysis::LOOP_METADATA;
use crate::ir::{Attachment, BlockId, Change, Function, InstId, Instruction, Opcode, Position, Types, Value};

impl Edit<'_> {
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
