//! Turns a step into plain data to draw, and that data into SVG or DOT.

mod classic;
mod counts;
mod deck;
mod diff;
mod dot;
mod embedding;
mod explain;
mod folding;
mod geometry;
mod labels;
mod layout;
mod lens;
mod listing;
mod moment;
mod notes;
mod parts;
mod passages;
mod picture;
mod pieces;
mod placed;
mod scene;
mod search;
mod side;
mod snapshot;
mod svg;
#[cfg(test)]
mod tests;

pub use deck::{Slide, deck};
pub use diff::{DiffLine, Hunk, hunks, summary};
pub use explain::{Explanation, explain_block, explain_edge};
pub use geometry::Rect;
pub use labels::{abbreviate_name, rule_text, short_frequency, short_percent};
pub use lens::{Folds, Lens, Overlay, Style};
pub use moment::{Identity, Moment};
pub use notes::AccessNumbers;
pub use parts::{PART_OVERLAYS, Repair, changes_graph, repairs};
pub use picture::{Arrow, Block, Label, LoopOutline, Picture};
pub use scene::{Scene, layout_alone};
pub use search::search;
pub use snapshot::Snapshot;
