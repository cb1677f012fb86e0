//! The only way to change IR. Every change belongs to a step, which has a reason and can be undone.

mod editor;
mod names;
mod phis;
mod reason;
mod split;
mod trace;

pub use editor::{Edit, Editor};
pub use reason::{Context, Entry, Ledger, Outcome, Reason, Subject};
pub use split::{is_critical, obstacle};
pub use trace::{Step, Trace};
