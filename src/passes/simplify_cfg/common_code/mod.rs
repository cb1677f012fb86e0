//! One instruction in the place of several that are alike.

pub mod hoisting;
pub mod sinking;
mod terminators;
