//! Profile files, and the placement and recovery of counters.
