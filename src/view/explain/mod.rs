//! Why an edge has its probability, and a block its frequency.

mod frequency;
mod probability;
mod text;

use serde::Serialize;

pub use self::frequency::explain_block;
use self::probability::Trial;
pub use self::probability::explain_edge;
use super::diff::Hunk;
use crate::edit::Ledger;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Explanation {
    pub title: String,
    /// The figure to be explained, in a sentence.
    pub answer: String,
    /// A block's instructions, unshortened.
    pub listing: Option<Hunk>,
    /// LLVM's rules for a branch, in their order.
    pub trials: Vec<Trial>,
    pub ledgers: Vec<Ledger>,
}
