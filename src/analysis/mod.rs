//! Facts about a function. Nothing here changes IR.

mod cfg;
mod dominators;
mod frequency;
mod loops;
mod post_dominators;
mod probability;
mod regions;
mod summary;
#[cfg(test)]
mod tests;

pub use cfg::Cfg;
pub use dominators::Dominators;
pub use frequency::{Frequencies, Scaled};
pub use loops::Loops;
pub use probability::{Chance, Outlook, Probabilities, Probability, Rule};
pub use regions::{Crossing, Member, RegionId, Regions};
pub use summary::Summary;
