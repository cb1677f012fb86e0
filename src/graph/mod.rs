//! Control-flow graphs, whatever their blocks hold: ids, dominators, loops, and the numbers on edges and
//! blocks.

mod cfg;
mod count;
mod dominators;
mod ids;
mod loops;
mod probability;
mod regions;
mod scaled;
pub mod tree;

pub use cfg::Cfg;
pub use count::{Count, Evidence};
pub use dominators::Dominators;
pub use ids::{BlockId, Edge};
pub use loops::{LoopId, Loops};
pub use probability::Probability;
pub use regions::{Crossing, Member, RegionId, Regions};
pub use scaled::Scaled;
