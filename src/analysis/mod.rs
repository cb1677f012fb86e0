//! Facts about a function. Nothing here changes IR.

mod cfg;
mod dominators;
pub mod effects;
mod frequency;
mod frontier;
mod loop_nest;
mod loops;
pub mod memory;
mod post_dominators;
mod probability;
mod regions;
mod summary;
#[cfg(test)]
mod tests;
mod tree;
pub mod value;

pub use cfg::Cfg;
pub use dominators::Dominators;
pub use frequency::{Frequencies, Scaled};
pub use loop_nest::{LOOP_METADATA, LoopNest, LoopRole};
pub use loops::{LoopId, Loops};
pub use probability::{Chance, Outlook, Probabilities, Probability, Row, Rule};
pub use regions::{Crossing, Member, RegionId, Regions};
pub use summary::Summary;
