//! The transforms that change blocks, edges and terminators.

use crate::ir::{BlockId, Function};

/// A block that has been removed is empty.
pub fn is_placed(function: &Function, block: BlockId) -> bool {
    function.insts(block).next().is_some()
}
