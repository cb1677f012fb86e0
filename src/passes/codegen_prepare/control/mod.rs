//! The transforms that change blocks, edges and terminators.

pub mod constant_branches;
pub mod count_zeros;
pub mod dead_blocks;
pub mod dead_phis;
pub mod debug_values;
pub mod empty_blocks;
pub mod fall_through;
pub mod indirect_edges;
pub mod indirect_offsets;
pub mod section_prefix;
pub mod selects;
pub mod slow_division;
pub mod split_conditions;
pub mod switch_phis;
pub mod switch_width;
pub mod tail_returns;
pub mod uniform_returns;
pub mod zero_branches;

use crate::ir::BlockId;

#[derive(Default)]
pub struct ControlState {
    /// Blocks that have lost their last edge.
    dead_blocks: Vec<BlockId>,
}
