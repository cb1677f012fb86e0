//! The user's source files beside the IR: which of them a line table means, and what a step has on their lines.

mod files;
mod map;
mod odds;
mod quotes;
mod runs;
mod trace;

pub use self::files::{SourceText, Sources};
pub use self::map::{Mapper, SourceMap};
pub(super) use self::quotes::{quoted_rows, quotes};
pub use self::runs::LineRuns;
pub use self::trace::{SourceFrame, trace};
