mod analysis;
mod edit;
mod error;
mod ir;
mod opt;
mod passes;
mod target;
mod verify;

pub use error::{Error, Location};
pub use opt::{Optimised, opt};
pub use passes::Pipeline;
