//! What the transforms that move code ask of a machine.

mod addressing;
mod arm_addressing;
mod bits;
mod casts;
mod extensions;
mod operands;
mod symbols;

pub use addressing::Shape;
pub use operands::FreeOperands;
pub use symbols::Symbol;
