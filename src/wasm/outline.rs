//! What the page lists: functions, passes and steps.

use serde::Serialize;
use tsify::Tsify;

use super::Open;
use crate::edit::{Outcome, Step};
use crate::passes::{Action, Pass};
use crate::walk::Group;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    functions: Vec<FunctionEntry>,
    /// An index into `functions`.
    chosen: usize,
    /// Where the chosen function starts in the text.
    line: usize,
    passes: Vec<PassEntry>,
    is_skipped: bool,
    /// How many steps come before the place where counters go.
    steps_before_profile: usize,
}

#[derive(Serialize, Tsify)]
struct FunctionEntry {
    name: String,
    blocks: usize,
}

#[derive(Serialize, Tsify)]
pub struct PassEntry {
    name: &'static str,
    summary: &'static str,
    /// Why it may have no steps.
    idle: &'static str,
    steps: Vec<StepEntry>,
}

#[derive(Serialize, Tsify)]
struct StepEntry {
    title: String,
    outcome: Outcome,
}

impl Outline {
    pub(super) fn of(open: &Open) -> Self {
        let &Open { ref source, ref walk, chosen, .. } = open;
        let function = walk.trace.function();
        let entry =
            |step: &Step| StepEntry { title: step.reason.title(function), outcome: step.reason.outcome() };
        let mut entries = walk.trace.steps().iter().map(entry);
        let group = |&Group { pass, steps }: &Group| PassEntry {
            steps: entries.by_ref().take(steps).collect(),
            ..pass.map_or(PassEntry::BY_HAND, PassEntry::of)
        };
        let listed = |(name, blocks): &(String, usize)| FunctionEntry { name: name.clone(), blocks: *blocks };
        Self {
            functions: source.functions.iter().map(listed).collect(),
            chosen,
            line: walk.module.borrow().line_of(chosen),
            passes: walk.groups.iter().map(group).collect(),
            is_skipped: walk.is_skipped(),
            steps_before_profile: open.before_profile().steps,
        }
    }
}

impl PassEntry {
    const BY_HAND: Self = Self { name: "by hand", summary: "Your own edits", idle: "", steps: Vec::new() };

    pub fn of(pass: &Pass) -> Self {
        let idle = match pass.action {
            Action::Transform { idle, .. } | Action::Module { idle, .. } => idle,
            Action::Print(_) | Action::Verify => "It takes no steps.",
        };
        Self { name: pass.name, summary: pass.summary, idle, steps: Vec::new() }
    }
}
