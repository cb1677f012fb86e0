//! Building SSA form: where phis go, and which value each use reads.

mod copies;
mod debug;
mod frontier;
mod redundant_notes;
mod region;
mod updater;

pub use debug::{Note, NoteKind};
pub use frontier::Frontiers;
pub use updater::Updater;
