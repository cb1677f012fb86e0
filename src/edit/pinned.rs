//! A reason names blocks by their ids, and is worded from the function at any step. Once a block takes another's
//! name, that would put the wrong name into the steps on the other side, so their words are fixed.

use super::{Context, Edit, Ledger, Outcome, Reason, Step, Subject};
use crate::ir::Function;

struct Pinned {
    reason: Box<dyn Reason>,
    title: String,
    sentence: String,
}

impl Reason for Pinned {
    fn outcome(&self) -> Outcome {
        self.reason.outcome()
    }

    fn subject(&self) -> Subject {
        self.reason.subject()
    }

    fn title(&self, _: &Function) -> String {
        self.title.clone()
    }

    fn sentence(&self, _: &Function) -> String {
        self.sentence.clone()
    }

    fn ledgers(&self, before: &Context<'_>) -> Vec<Ledger> {
        self.reason.ledgers(before)
    }
}

impl Step {
    pub(super) fn pinned(self, function: &Function) -> Self {
        let (title, sentence) = (self.reason.title(function), self.reason.sentence(function));
        Self { reason: Box::new(Pinned { reason: self.reason, title, sentence }), ..self }
    }
}

impl Edit<'_> {
    /// The steps so far keep the names that blocks have now, and each later one those that it leaves.
    pub(super) fn pin_words(&mut self) {
        if !std::mem::replace(&mut self.pins_words, true) {
            self.steps = self.steps.drain(..).map(|step| step.pinned(self.function)).collect();
        }
    }
}
