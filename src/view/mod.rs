//! Turns a step into plain data to draw, and that data into SVG or DOT.

mod classic;
mod counts;
mod diff;
mod dot;
mod embedding;
mod explain;
mod geometry;
mod labels;
mod layout;
mod lens;
mod listing;
mod notes;
mod parts;
mod passages;
mod picture;
mod pieces;
mod placed;
mod scene;
mod side;
mod snapshot;
mod svg;
#[cfg(test)]
mod tests;

pub use diff::{Hunk, hunks};
pub use explain::{Explanation, explain_block, explain_edge};
pub use lens::{Lens, Overlay};
pub use notes::AccessNumbers;
pub use parts::{PART_OVERLAYS, Repair, changes_graph, repairs};
pub use picture::Picture;
pub use scene::Scene;
pub use snapshot::{Moment, Snapshot};
