//! Merging, forwarding and removing whole blocks.

pub mod dead_ends;
pub mod empty_blocks;
pub mod merging;
pub mod returns;
pub mod tidying;
pub mod undefined_edges;
