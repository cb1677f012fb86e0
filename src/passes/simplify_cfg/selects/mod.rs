//! Running both sides of an `if`, and choosing the result with a `select`.

pub mod budget;
pub mod conditional_stores;
mod shape;
pub mod speculation;
mod stores;
pub mod two_entry_phis;
