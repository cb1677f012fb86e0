//! A step in words and tables.

use serde::Serialize;

use super::timeline::Timeline;
use super::{Steps, Walk};
use crate::edit::{Context, Ledger};
use crate::ir::BlockId;
use crate::passes::wording::counted;
use crate::view::{
    DiffLine, Emission, Hunk, Lens, Moment, PART_OVERLAYS, Placement, Repair, Snapshot, changes_graph, hunks,
    repairs, summary,
};

/// A real compiler's pass may change thousands of blocks.
const MOST_HUNKS: usize = 1000;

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
    /// Nothing for the start. The lens only says which snapshots are at hand. The diff starts with `first`.
    pub(crate) fn account(&mut self, step: usize, lens: &Lens, first: &[BlockId]) -> Option<Account> {
        let previous = step.checked_sub(1)?;
        let overlays = lens.all_overlays();
        let before = self.snapshot(previous, &overlays);
        let after = self.snapshot(step, &overlays);
        let mut diff = hunks(&before, &after, &self.subject(step), first);
        diff.truncate(MOST_HUNKS);
        let (reason, ledgers) = match &mut self.steps {
            Steps::Recording(recording) => {
                let sentence = recording.sentence(step);
                recording.before(step, |Moment { module, function, carried, .. }, reason| {
                    let context = Context {
                        module,
                        function,
                        probabilities: &carried.probabilities,
                        frequencies: &before.frequencies,
                    };
                    (sentence, reason.ledgers(&context))
                })
            }
            Steps::Timeline(timeline) if timeline.is_machine_step(step) => {
                (machine_reason(timeline, step, &before, &after), Vec::new())
            }
            Steps::Timeline(timeline) => {
                let lines = timeline.loop_text(step).map(|text| DiffLine { text: text.into(), mark: None });
                diff.extend(Some(Hunk { lines: lines.collect() }).filter(|hunk| !hunk.lines.is_empty()));
                let change = summary(&before, &after);
                if !cfg!(lean) && (change.is_none() || timeline.is_comparison()) {
                    diff.extend(timeline.surrounding_changes(step, MOST_HUNKS));
                }
                let unseen = if !diff.is_empty() {
                    "no instruction differs, but attributes, metadata or the signature do"
                } else if timeline.is_comparison() {
                    "only debug info or the order of blocks differs"
                } else {
                    "only debug info, the order of blocks or what the prints leave out differs"
                };
                let mut reason = timeline.sentence(step, Some(change.as_deref().unwrap_or(unseen)));
                if !cfg!(lean) {
                    reason.extend(timeline.sights(step).into_iter().map(|sight| format!(" {sight}")));
                }
                (reason, Vec::new())
            }
        };
        Some(Account {
            reason,
            diff,
            ledgers,
            has_parts: !after.is_machine_code() && changes_graph(&before, &after),
        })
    }

    pub(crate) fn parts(&mut self, step: usize) -> Vec<Repair> {
        repairs(&self.snapshot(step.saturating_sub(1), &PART_OVERLAYS), &self.snapshot(step, &PART_OVERLAYS))
    }
}

fn machine_reason(timeline: &Timeline, step: usize, before: &Snapshot, after: &Snapshot) -> String {
    const UNSEEN: &str =
        "only details differ, such as liveness, the stack frame, debug info or the numbers of blocks";
    let Placement { moved, sentence, .. } = Placement::of(before, after);
    let change = if before.is_machine_code() {
        let moves = (!moved.is_empty()).then(|| format!("{} moved", counted(moved.len(), "block")));
        let changes: Vec<_> = moves.into_iter().chain(summary(before, after)).collect();
        if changes.is_empty() { UNSEEN.into() } else { changes.join(", ") }
    } else {
        format!(
            "{}, where the IR had {}",
            counted(after.graph.blocks.len(), "block"),
            before.graph.blocks.len()
        )
    };
    let emission = Emission::of(Some(before), after).filter(Emission::is_news);
    let sentences = [sentence, emission.and_then(|emission| emission.sentence())].into_iter().flatten();
    sentences.fold(timeline.sentence(step, Some(&change)), |all, next| all + " " + &next)
}
