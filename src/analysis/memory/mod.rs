//! Memory SSA, without alias analysis.
