//! Draws a control-flow graph, or two versions of one: folds, layout, SVG, DOT and slides.
//!
//! It knows no language. Its caller makes a [`FlowGraph`] of each side of a step, and an [`Adapter`] that
//! says what is written in their blocks and on their edges. [`Scene::of`] does the rest.

mod adapter;
mod changes;
mod compose;
mod deck;
mod detail;
mod diagram;
mod dot;
mod draft;
mod embedding;
mod flow_graph;
mod focus;
mod folding;
mod framing;
mod geometry;
mod heat;
mod layout;
mod listing;
mod metrics;
mod near;
mod overview;
mod palette;
mod passages;
mod picture;
mod placed;
mod plan;
mod scene;
mod side;
mod step;
mod stretches;
mod svg;
#[cfg(test)]
mod tests;
pub mod text;

pub use adapter::{Adapter, When};
pub use compose::layout_alone;
pub use deck::{Slide, deck};
pub use detail::{ALL_COLUMNS, Code, Detail, Excerpt, Rendering};
pub use flow_graph::{BasicBlock, Exit, FlowGraph};
pub use framing::{Folds, Framing, Place, Room, Scope, Style};
pub use geometry::Rect;
pub use listing::{Listing, Row};
pub use picture::{
    Arrow, Block, Emitted, Highlighter, Label, LoopOutline, Mark, Picture, Role, TokenClass, Topic,
};
pub use scene::{Neighbourhood, Panes, Scene};
pub use step::{Marking, Step};
#[cfg(test)]
pub use {geometry::Size, picture::FoldKind};
