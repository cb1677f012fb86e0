//! Turns a step into plain data to draw, and that data into SVG or DOT.

mod classic;
mod diff;
mod dot;
mod geometry;
mod labels;
mod layout;
mod listing;
mod picture;
mod pieces;
mod scene;
mod snapshot;
mod svg;
#[cfg(test)]
mod tests;

pub use diff::{Hunk, hunks, whole_block};
pub use picture::Picture;
pub use scene::{Scene, Style};
pub use snapshot::Snapshot;
