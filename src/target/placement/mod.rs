//! What the transforms that move code ask of a machine.

mod bits;
mod casts;
