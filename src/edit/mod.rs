//! The only way to change IR. Every change belongs to a step, which has a reason and can be undone.

#[cfg(test)]
pub mod audit;
mod build;
mod editor;
pub mod graph;
mod indirect;
mod journal;
mod kept;
mod marks;
mod names;
mod operands;
mod phis;
mod reason;
pub mod ssa;
mod trace;
pub mod trial;

pub use editor::{Edit, Editor};
pub use graph::{is_critical, obstacle};
pub use indirect::{IndirectSplit, indirect_targets, needs_indirect_split};
pub use journal::Carried;
pub use kept::Kept;
pub use marks::*;
pub use reason::{Context, Entry, Ledger, Outcome, Reason, Subject};
pub use trace::{Step, Trace};
