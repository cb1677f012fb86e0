//! Making switches out of comparisons, and cheaper things out of switches.

pub mod clamps;
pub mod compare_chains;
pub mod compares_behind;
mod comparison;
pub mod dead_cases;
mod density;
pub mod duplicate_arms;
pub mod forwarding;
pub mod known_cases;
pub mod lookup;
pub mod merging;
pub mod on_select;
pub mod powers_of_two;
pub mod ranges;
mod results;
pub mod strides;
pub mod three_way;
pub mod to_select;
