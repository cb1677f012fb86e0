//! The names of blocks and edges.

/// Ids are never reused: a block keeps its id through every step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BlockId(u32);
cranelift_entity::entity_impl!(BlockId);

/// A switch may reach one block several times, so an edge is named by its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edge {
    pub from: BlockId,
    pub index: usize,
}
