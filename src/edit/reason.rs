//! Why a pass did something, or did not. A reason is data, and is put into words when it is shown.

use serde::Serialize;

use crate::analysis::{Frequencies, Probabilities};
use crate::ir::{BlockId, Edge, Function, InstId, Module, Printer, Value};

/// Most steps are explained by a fixed sentence with blanks, and use `why!`. A pass implements this itself only
/// for a decision that it keeps as data, from whose cases the sentence and the ledgers must be put together.
pub trait Reason {
    fn outcome(&self) -> Outcome;

    /// What to point at in the picture, besides what the step changes.
    fn subject(&self) -> Subject;

    /// A few words for the list of steps. Like `sentence`, it may use names only: the function can be
    /// at any step when it is asked.
    fn title(&self, function: &Function) -> String;

    fn sentence(&self, function: &Function) -> String;

    /// The arithmetic behind the decision, given the function as it was just before the step.
    fn ledgers(&self, before: &Context<'_>) -> Vec<Ledger>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Rewritten,
    /// Decided, and carried out by the steps that follow.
    Accepted,
    Refused,
}

#[derive(Clone, Default)]
pub struct Subject {
    pub blocks: Vec<BlockId>,
    pub edge: Option<Edge>,
    pub insts: Vec<InstId>,
}

impl From<BlockId> for Subject {
    fn from(block: BlockId) -> Self {
        Self { blocks: vec![block], ..Self::default() }
    }
}

impl From<InstId> for Subject {
    fn from(inst: InstId) -> Self {
        Self { insts: vec![inst], ..Self::default() }
    }
}

pub struct Context<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    pub probabilities: &'a Probabilities,
    pub frequencies: &'a Frequencies,
}

impl Context<'_> {
    pub fn value(&self, value: Value) -> String {
        Printer::stable(self.module, self.function).capture(|printer| printer.value(value))
    }

    pub fn instruction(&self, inst: InstId) -> String {
        Printer::stable(self.module, self.function).capture(|printer| printer.instruction(inst))
    }
}

/// A small table.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Ledger {
    pub title: String,
    /// Empty if the rows explain themselves.
    pub columns: Vec<&'static str>,
    pub rows: Vec<Entry>,
    /// The sum that the rows lead to.
    pub result: String,
    pub note: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub label: String,
    pub is_code: bool,
    pub figures: Vec<String>,
}

impl Entry {
    pub fn words(label: impl Into<String>, figure: impl ToString) -> Self {
        Self { label: label.into(), is_code: false, figures: vec![figure.to_string()] }
    }

    pub fn code(label: String, figures: impl Into<Vec<String>>) -> Self {
        Self { label, is_code: true, figures: figures.into() }
    }
}
