//! What the page lists: functions, passes and steps.

use serde::Serialize;
use serde_bytes::ByteBuf;
use tsify::Tsify;

use crate::error::Error;
use crate::input::dump::Difference;
use crate::passes::{Action, Pass};
use crate::walk::{Fate, Group, Origin, Session};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Outline {
    functions: Vec<FunctionEntry>,
    /// An index into `functions`.
    chosen: usize,
    /// Where the chosen function starts in the text.
    line: Option<usize>,
    passes: Vec<PassEntry>,
    /// For each step, the index of its `Outcome`. Titles are asked for as they come into view.
    #[tsify(type = "Uint8Array")]
    outcomes: ByteBuf,
    is_skipped: bool,
    is_optnone: bool,
    /// One for each edit of the choice.
    edits: Vec<Fate>,
    /// Present if the steps are those of a dump.
    timeline: Option<TimelineEntry>,
    origin: Option<Origin>,
    /// Of the whole text, as far as it has been read.
    #[tsify(type = "CoreError[]")]
    errors: Vec<Error>,
    #[tsify(type = "CoreError[]")]
    warnings: Vec<Error>,
    /// Errors bear on the chosen function, so it has no passes and no figures.
    is_graph_only: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct TimelineEntry {
    /// One for each function if it is two files, and otherwise none.
    differences: Vec<Difference>,
    /// Such as "at the start".
    start: String,
    /// How many passes changed nothing before each step, and after the last.
    idle: Vec<usize>,
    gaps: Vec<String>,
    /// The first step that ends in machine code. It is 0 if the function has no IR.
    machine_from: Option<usize>,
    /// It is machine code at one point, and no dump of passes.
    is_machine_file: bool,
}

#[derive(Serialize, Tsify)]
pub struct FunctionEntry {
    name: String,
    blocks: usize,
}

#[derive(Serialize, Tsify)]
pub struct PassEntry {
    name: &'static str,
    summary: &'static str,
    /// Why it may have no steps.
    idle: &'static str,
    steps: usize,
}

impl Outline {
    pub(super) fn of(open: &Session) -> Self {
        let &Session { ref input, ref source, ref walk, chosen, .. } = open;
        let group = |&Group { pass, steps, .. }: &Group| PassEntry {
            steps,
            ..pass.map_or(PassEntry::BY_HAND, PassEntry::of)
        };
        let timeline = walk.timeline().map(|timeline| TimelineEntry {
            differences: source.differences().into(),
            start: timeline.moment(0),
            idle: (1..=walk.last_step() + 1).map(|step| timeline.idle_passes(step).len()).collect(),
            gaps: timeline.gaps(),
            machine_from: timeline.first_machine_step(),
            is_machine_file: source.is_machine_code(),
        });
        Self {
            functions: FunctionEntry::list(&source.functions),
            chosen,
            line: input.module().ok().map(|module| module.borrow().line_of(chosen)),
            passes: walk.groups().iter().map(group).collect(),
            outcomes: (1..=walk.last_step()).map(|step| walk.outcome(step) as u8).collect::<Vec<_>>().into(),
            is_skipped: walk.is_skipped(),
            is_optnone: walk.recording().is_some_and(|recording| recording.is_optnone),
            edits: open.fates.clone(),
            timeline,
            origin: open.origin.clone(),
            errors: input.errors(),
            warnings: input.warnings(),
            is_graph_only: walk.has_errors(),
        }
    }
}

impl FunctionEntry {
    pub fn list(functions: &[(String, usize)]) -> Vec<Self> {
        functions.iter().map(|(name, blocks)| Self { name: name.clone(), blocks: *blocks }).collect()
    }
}

impl PassEntry {
    const BY_HAND: Self = Self { name: "by hand", summary: "Your own edits", idle: "", steps: 0 };

    pub fn of(pass: &Pass) -> Self {
        let idle = match pass.action {
            Action::Transform { idle, .. } | Action::Tuned { idle, .. } | Action::Module { idle, .. } => idle,
            Action::Print(_) | Action::Verify | Action::Absent => "It takes no steps.",
        };
        Self { name: pass.name, summary: pass.summary, idle, steps: 0 }
    }
}
