//! The transforms that change how a value is computed.

pub mod alignments;
pub mod assumptions;
pub mod bit_reversal;
pub mod compare_order;
pub mod fortified_calls;
pub mod freezes;
pub mod infinities;
pub mod invariant_groups;
pub mod loop_remainders;
pub mod masked_loads;
pub mod merged_stores;
pub mod overflow;
pub mod phi_types;
pub mod phis;
pub mod single_bits;
pub mod splats;
pub mod stored_lanes;
pub mod vector_shifts;
pub mod widenable_conditions;
pub mod zero_geps;
