//! The passes, and one table of them all.

mod break_crit_edges;
mod pipeline;
mod printers;
mod spec_phis;
#[cfg(test)]
mod tests;
mod wording;

pub use pipeline::Pipeline;

use crate::edit::Editor;
use crate::ir::{Function, Module, Traits};

pub struct Pass {
    /// As `opt` spells it.
    pub name: &'static str,
    pub summary: &'static str,
    pub action: Action,
}

impl Pass {
    pub fn is_transform(&self) -> bool {
        matches!(self.action, Action::Transform { .. })
    }
}

pub enum Action {
    /// `idle` says why the pass may find nothing to decide.
    Transform {
        run: fn(&mut Editor<'_>),
        idle: &'static str,
    },
    Print(fn(&Module, &Function, &mut String)),
    Verify,
}

pub const PASSES: &[Pass] = &[
    Pass {
        name: "break-crit-edges",
        summary: "Puts a block on every critical edge",
        action: Action::Transform { run: break_crit_edges::run, idle: "No edge is critical." },
    },
    Pass {
        name: "spec-phis",
        summary: "Copies a phi's users into the predecessors, where its constants fold",
        action: Action::Transform { run: spec_phis::run, idle: "No phi has an integer constant." },
    },
    Pass {
        name: "print<branch-prob>",
        summary: "Prints each edge's probability",
        action: Action::Print(printers::branch_probabilities),
    },
    Pass {
        name: "print<block-freq>",
        summary: "Prints each block's frequency and count",
        action: Action::Print(printers::block_frequencies),
    },
    Pass { name: "verify", summary: "Checks the IR", action: Action::Verify },
];

/// `opt` runs no transform on such a function.
pub fn is_optnone(module: &Module, function: &Function) -> bool {
    module.traits(&function.attributes).contains(Traits::OPT_NONE)
}
