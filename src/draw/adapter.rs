//! What drawing asks of a language.

use super::detail::Detail;
use super::listing::Listing;
use super::picture::Highlighter;
use crate::graph::{BlockId, Edge};

/// One side of a step. The start has only `After`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum When {
    Before,
    After,
}

/// The words of one step. It is asked only about blocks and edges that the side has, and only for those that
/// are drawn.
pub trait Adapter {
    /// Whether the step rewrites a block that both sides have.
    fn rewrites(&self, block: BlockId) -> bool;

    /// Whether a block that the step leaves as it is has a marked line all the same.
    fn points_into(&self, block: BlockId) -> bool;

    /// What the block's box says.
    fn listing(&self, when: When, block: BlockId, detail: &Detail) -> Listing;

    /// The block's count or frequency, in a few characters.
    fn caption(&self, when: When, block: BlockId) -> String;

    /// The block as an instruction would name it.
    fn operand(&self, when: When, block: BlockId) -> String;

    /// For one of several edges of a block. A short one gives little more than the probability.
    fn label(&self, when: When, edge: Edge, is_short: bool) -> Option<String>;

    /// The exact probability, and where it comes from.
    fn explanation(&self, when: When, edge: Edge) -> String;

    fn highlighter(&self, when: When) -> Highlighter;
}
