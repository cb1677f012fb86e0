//! Branches that are decided already, or that can be joined with their neighbours.

pub mod bare_tests;
pub mod common_destination;
pub mod crossed_tests;
pub mod implied;
pub mod indirect;
pub mod known_edges;
pub mod widenable;
