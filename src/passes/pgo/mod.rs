//! Profile-guided optimisation: placing counters, and reading them back.

mod apply;
mod generate;
mod plan;
pub mod report;
#[cfg(test)]
mod tests;

pub use self::generate::counters;
use super::{Action, Pass};

pub const GENERATE: Pass = Pass {
    name: "pgo-instr-gen",
    summary: "Puts counters on the edges outside a spanning tree",
    action: Action::Module {
        run: generate::run_on_module,
        steps: generate::run,
        idle: "The function is not instrumented.",
    },
};

pub const USE: Pass = Pass {
    name: "pgo-instr-use",
    summary: "Recovers every edge's count from a profile's counters",
    action: Action::Module { run: apply::run_on_module, steps: apply::run, idle: "No profile is loaded." },
};
