//! A step in words and tables.

use serde::Serialize;

use super::Walk;
use crate::edit::{Context, Ledger};
use crate::view::{Hunk, Lens, PART_OVERLAYS, Repair, changes_graph, hunks, repairs};

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Account {
    pub reason: String,
    pub diff: Vec<Hunk>,
    pub ledgers: Vec<Ledger>,
    /// It changes the graph, and so unfolds into parts.
    pub has_parts: bool,
}

impl Walk {
    /// Nothing for the start. The lens only says which snapshots are at hand.
    pub(crate) fn account(&mut self, step: usize, lens: &Lens) -> Option<Account> {
        let (previous, overlays) = (step.checked_sub(1)?, lens.all_overlays());
        let (before, after) = (self.snapshot(previous, &overlays), self.snapshot(step, &overlays));
        self.trace.seek(previous);
        let (function, reason) = (self.trace.function(), &self.trace.steps()[previous].reason);
        let (module, probabilities) = (&self.module.borrow(), &self.trace.carried().probabilities);
        Some(Account {
            reason: reason.sentence(function),
            diff: hunks(&before, &after, &reason.subject()),
            ledgers: reason.ledgers(&Context {
                module,
                function,
                probabilities,
                frequencies: &before.frequencies,
            }),
            has_parts: changes_graph(&before, &after),
        })
    }

    pub(crate) fn parts(&mut self, step: usize) -> Vec<Repair> {
        repairs(&self.snapshot(step.saturating_sub(1), &PART_OVERLAYS), &self.snapshot(step, &PART_OVERLAYS))
    }
}
