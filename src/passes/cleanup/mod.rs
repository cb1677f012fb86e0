//! The tidying that several passes do in the same way. Each function takes its own steps, and says whether it
//! changed anything.

mod duplicate_phis;
mod empty_blocks;
mod endings;
mod terminators;
mod unreachable;

pub use duplicate_phis::merge_duplicate_phis;
pub use empty_blocks::forward_empty_block;
pub use terminators::fold_constant_terminator;
pub use unreachable::{delete_orphan, remove_unreachable_blocks};
