//! One branch's weights, divided between the guard and the latch.
//!
//! The weights say how often the loop was left and how often its body ran, but not how often it was skipped
//! altogether. That is guessed, and the rest follows: what the guard lets in, the latch lets out.

use super::Candidate;
use crate::edit::{Edit, Entry, Ledger};
use crate::ir::BlockId;

/// A loop that usually repeats is taken to be skipped once in this many times, or more seldom.
const ENTRIES_PER_SKIP: u32 = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Weights {
    leave: u32,
    stay: u32,
}

#[derive(Clone, Copy)]
pub struct Division {
    header: Weights,
    /// What `header` is multiplied by first.
    scale: u32,
    guard: Option<Weights>,
    latch: Weights,
    /// The guess, as a sentence.
    assumption: &'static str,
    stays_if_true: bool,
}

impl Division {
    /// Nothing if the header's branch has no weights.
    pub fn of(edit: &Edit<'_>, candidate: &Candidate, is_guarded: bool) -> Option<Self> {
        let function = edit.function();
        let weights = edit.module().branch_weights(function, function.terminator(candidate.header))?;
        let stays_if_true = function.successors(candidate.header).next() == Some(candidate.body);
        let header = Weights {
            leave: weights[usize::from(stays_if_true)],
            stay: weights[usize::from(!stays_if_true)],
        };
        let scale = if is_guarded { scale(header) } else { 1 };
        let [leave, stay] = [header.leave, header.stay].map(|weight| weight * scale);

        let given_skips = |skips: u32| {
            let entries = leave - skips;
            // A sampled profile may have fewer iterations than entries.
            [
                Weights { leave: skips, stay: entries },
                Weights { leave: entries, stay: stay.saturating_sub(entries) },
            ]
        };
        let ([guard, latch], assumption) = match (leave, stay) {
            (0, 0) => ([header; 2], "The loop never ran."),
            (0, _) => {
                ([Weights { leave: 0, stay: 1 }, header], "The loop was never left, so it was entered once.")
            }
            (_, 0) => ([Weights { leave: 1, stay: 0 }; 2], "The body never ran, so both tests leave."),
            _ if !is_guarded => {
                (given_skips(0), "The body runs at least once, and each entry ends in one exit.")
            }
            _ if stay >= leave => (
                given_skips(1),
                "The body ran at least as often as the loop was left, so the loop is taken to be hardly ever \
                 skipped: once, on a scale of at least 128 exits.",
            ),
            _ => (
                given_skips(leave - stay),
                "The loop was left more often than its body ran, so it is taken to run once or not at all.",
            ),
        };
        Some(Self { header, scale, guard: is_guarded.then_some(guard), latch, assumption, stays_if_true })
    }

    pub fn apply(self, edit: &mut Edit<'_>, latch: BlockId, guard: BlockId) {
        for (block, weights) in [(latch, Some(self.latch)), (guard, self.guard)] {
            if let Some(Weights { leave, stay }) = weights {
                let ordered = if self.stays_if_true { [stay, leave] } else { [leave, stay] };
                edit.set_branch_weights(edit.function().terminator(block), &ordered);
            }
        }
    }

    /// To follow another sentence.
    pub fn sentence(self) -> String {
        let ratio = |weights: Weights| format!("{} : {}", weights.stay, weights.leave);
        let guard = self.guard.map(|guard| format!("{} at the guard and ", ratio(guard))).unwrap_or_default();
        format!(
            " The weights of staying and leaving, {}, become {guard}{} at the end of the loop.",
            ratio(self.header),
            ratio(self.latch)
        )
    }

    pub fn ledger(self) -> Ledger {
        let Self { header, scale, latch, .. } = self;
        let scaled = Weights { leave: header.leave * scale, stay: header.stay * scale };
        let row = |label: String, weights: Weights| Entry {
            label,
            is_code: false,
            figures: vec![weights.stay.to_string(), weights.leave.to_string()],
        };
        let mut rows = vec![row("The header, before".into(), header)];
        rows.extend((scale > 1).then(|| row(format!("Multiplied by {scale}"), scaled)));
        rows.extend(self.guard.map(|guard| row("The guard".into(), guard)));
        rows.push(row("The end of the loop".into(), latch));
        let result = if scaled.stay.checked_sub(latch.leave) == Some(latch.stay) && latch.leave > 0 {
            format!("{} iterations − {} entries = {} repeats", scaled.stay, latch.leave, latch.stay)
        } else {
            format!("{} repeats", latch.stay)
        };
        Ledger {
            title: "Weights of the guard and the latch".into(),
            columns: vec!["Branch", "Stay", "Leave"],
            rows,
            result,
            note: self.assumption.into(),
        }
    }
}

/// The power of two that makes room for a single skip, as far as 32 bits allow.
fn scale(Weights { leave, stay }: Weights) -> u32 {
    let mut scale = 1;
    while leave > 0 && stay >= leave && leave * scale < ENTRIES_PER_SKIP && (stay * scale).leading_zeros() > 0
    {
        scale *= 2;
    }
    scale
}
