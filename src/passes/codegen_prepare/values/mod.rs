//! The transforms that change how a value is computed.

pub mod assumptions;
pub mod bit_reversal;
pub mod fortified_calls;
pub mod freezes;
pub mod invariant_groups;
pub mod masked_loads;
pub mod overflow;
pub mod phi_types;
pub mod phis;
pub mod splats;
pub mod vector_shifts;
pub mod zero_geps;

#[derive(Default)]
pub struct State {}
