//! Why a value is known on an edge, in words.

use crate::analysis::lazy_values::{Fact, Source};
use crate::analysis::value::Lattice;
use crate::edit::Subject;
use crate::ir::{Function, InstId, Value};
use crate::passes::why::Mention;

#[derive(Clone, Default)]
pub struct Evidence {
    /// A phi, and its entry for the edge.
    pub entry: Option<(InstId, Value)>,
    /// What lazy value info knows of that entry, or of another value.
    pub fact: Option<(Value, Fact)>,
}

impl Evidence {
    pub fn of(value: Value, fact: Fact) -> Self {
        Self { entry: None, fact: (!value.is_constant()).then_some((value, fact)) }
    }

    pub fn through(self, phi: InstId, entry: Value) -> Self {
        Self { entry: Some((phi, entry)), ..self }
    }

    /// The value that the clause starts with.
    pub fn subject(&self) -> Option<Value> {
        self.entry.map(|(phi, _)| Value::Inst(phi)).or(self.fact.as_ref().map(|&(value, _)| value))
    }
}

/// A clause, such as "%x is in [0, 9], because %entry has branched to %small".
impl Mention for Evidence {
    fn word(&self, function: &Function) -> String {
        let entry = self
            .entry
            .map(|(phi, value)| format!("the phi {} is {}", phi.word(function), value.word(function)));
        match (entry, &self.fact) {
            (Some(entry), Some((_, fact))) => format!("{entry}, which {}", predicate(function, fact)),
            (Some(entry), None) => entry,
            (None, Some((value, fact))) => format!("{} {}", value.word(function), predicate(function, fact)),
            (None, None) => "a constant operand decides".into(),
        }
    }

    fn point(&self, subject: &mut Subject) {
        subject.insts.extend(self.subject().and_then(Value::as_inst));
    }
}

fn predicate(function: &Function, fact: &Fact) -> String {
    let text = fact.lattice.to_string();
    let claim = match text.split_once('[') {
        Some((negation, bounds)) if matches!(fact.lattice, Lattice::Range { .. }) => {
            format!("is {negation}in [{bounds}")
        }
        _ if fact.lattice == Lattice::Unknown => "can have no value".into(),
        _ => format!("is {text}"),
    };
    let cause = match fact.source {
        Source::Itself => return claim,
        Source::Edge { from, to } => {
            format!("because {} has branched to {}", from.word(function), to.word(function))
        }
        Source::Assumption(block) => format!("as {} assumes or checks", block.word(function)),
        Source::Access(block) => {
            format!("because {} dereferences it, or passes it as nonnull", block.word(function))
        }
        Source::Promise(value) => format!("by the attributes or metadata of {}", value.word(function)),
        Source::Operation(value) => format!("from how {} is computed", value.word(function)),
        Source::Join(block) => format!("on every way into {}", block.word(function)),
    };
    format!("{claim} ({cause})")
}
