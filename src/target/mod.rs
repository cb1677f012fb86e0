//! What passes ask of a target: a `Machine`'s abilities, and a `Target`'s costs.

mod address;
mod control;
mod expense;
mod features;
mod generic;
mod legality;
mod machine;
pub mod placement;
mod processors;
mod triples;
mod values;
mod x86_64;

pub use legality::Fit;
pub use machine::{Arch, Machine};
pub use triples::{TARGETS, usual_layout};

use crate::ir::{Function, InstId, Module, Use};

/// An integer constant.
#[derive(Clone, Copy)]
pub struct Immediate {
    pub value: i128,
    pub bits: u32,
}

/// Costs in LLVM 12's units of size and latency: 0 is free, 1 is one instruction.
pub struct Target {
    /// Completes "Costs are ...".
    pub description: &'static str,
    /// Of putting a constant into a register.
    pub materialise: fn(Immediate) -> u64,
    /// Of having a constant as this operand.
    pub fold: fn(&Function, Use, Immediate) -> u64,
    pub instruction: fn(&Module, &Function, InstId) -> u64,
}

impl Target {
    pub fn of(module: &Module) -> Self {
        match module.triple.split('-').next() {
            Some("" | "unknown") | None => generic::TARGET,
            Some("x86_64" | "x86_64h" | "amd64") => x86_64::TARGET,
            Some(_) => {
                Self { description: "x86-64's: there is no table for this module's target", ..x86_64::TARGET }
            }
        }
    }
}
