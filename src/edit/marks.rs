//! What a pass has noted on blocks and edges so far, for the picture. Marks last until the next pass.

use serde::Serialize;

pub use crate::graph::Evidence;
use crate::ir::{BlockId, Edge, InstId};

/// What an annotation stands at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Site {
    Block(BlockId),
    Inst(InstId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Block(BlockId),
    Edge(Edge),
    /// The fake edge from the caller to the entry block.
    Entry,
    /// The fake edge from a block without successors back to the caller.
    Exit(BlockId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Mark {
    /// CodeGenPrepare will visit this block again.
    pub is_fresh: bool,
    /// For an edge: whether it joined the spanning tree, once that is decided.
    pub in_tree: Option<bool>,
    /// The number of the counter that counts this.
    pub counter: Option<u32>,
    /// For an edge: a solver has found that it can be taken.
    #[serde(skip)]
    pub is_executable: bool,
    #[serde(skip)]
    pub count: Option<(u64, Evidence)>,
}
