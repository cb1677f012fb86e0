//! Whether cases lie close enough together for a table.

use crate::edit::{Entry, Ledger};

/// What the back end asks of a jump table when it optimises for size.
pub const MIN_PERCENT: u128 = 40;
/// The back end makes no jump table for fewer cases.
pub const MIN_CASES: usize = 4;

#[derive(Clone, Copy)]
pub struct Density {
    pub cases: usize,
    /// How many numbers lie from the lowest case to the highest.
    pub span: u128,
}

impl Density {
    pub fn of(numbers: impl Iterator<Item = i128> + Clone) -> Self {
        let [lowest, highest] = [numbers.clone().min(), numbers.clone().max()].map(Option::unwrap_or_default);
        Self { cases: numbers.count(), span: highest.abs_diff(lowest).saturating_add(1) }
    }

    pub fn is_enough(self) -> bool {
        self.cases as u128 * 100 >= self.span.saturating_mul(MIN_PERCENT)
    }

    pub fn percent(self) -> u128 {
        self.cases as u128 * 100 / self.span
    }

    pub fn ledger(self, title: &str) -> Ledger {
        let (sign, verdict) = if self.is_enough() { ("≥", "dense") } else { ("<", "sparse") };
        Ledger {
            title: title.into(),
            rows: vec![Entry::words("Cases", self.cases), Entry::words("Entries of a table", self.span)],
            result: format!(
                "{} / {} = {}% {sign} {MIN_PERCENT}%: {verdict}",
                self.cases,
                self.span,
                self.percent()
            ),
            ..Ledger::default()
        }
    }
}
