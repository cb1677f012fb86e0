//! What passes ask of a target: a `Machine`'s abilities, and what instructions cost on it.

mod arch;
mod control;
pub mod cost;
mod features;
mod legality;
mod machine;
pub mod placement;
mod processors;
mod triples;
mod values;

pub use arch::Arch;
pub use legality::Fit;
pub use machine::Machine;
pub use triples::{TARGETS, usual_layout};
