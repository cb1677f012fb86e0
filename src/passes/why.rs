//! The `Reason` of a step that a fixed sentence explains. `why!` keeps the values that fill its blanks, and words
//! them when they are shown.

use smol_str::SmolStr;

use crate::analysis::Probability;
use crate::edit::graph::Refusal;
use crate::edit::{Context, Edit, Ledger, Outcome, Reason, Subject};
use crate::ir::{BlockId, Function, InstId, Opcode, Value};
use crate::passes::wording::{NAMED, block_name, blocks_listed, enumerated, inst_name, listed};
use crate::target::cost::Cost;

/// `why!(cast, block, bits = 32; "Title with {cast}", "A sentence with {block} and {bits}.")`.
/// The picture points at every instruction and block in the list.
macro_rules! why {
    ($($name:ident $(= $value:expr)?),*; $title:literal, $sentence:literal $(,)?) => {{
        $($(let $name = $value;)?)*
        $crate::passes::why::Why::new(vec![$(Box::new($name)),*], |words| {
            let [$($name),*] = words else { unreachable!("there is a word for each mention") };
            [format!($title), format!($sentence)]
        })
    }};
}
pub(crate) use why;

type Arithmetic = dyn Fn(&Context<'_>) -> Ledger;

pub struct Why {
    outcome: Outcome,
    subject: Option<Box<Subject>>,
    mentions: Vec<Box<dyn Mention>>,
    /// Makes the title and the sentence from a word for each mention.
    wording: fn(&[String]) -> [String; 2],
    remarks: Vec<Why>,
    ledgers: Vec<Box<Arithmetic>>,
}

impl Why {
    pub fn new(mentions: Vec<Box<dyn Mention>>, wording: fn(&[String]) -> [String; 2]) -> Self {
        Self {
            outcome: Outcome::Rewritten,
            subject: None,
            mentions,
            wording,
            remarks: Vec::new(),
            ledgers: Vec::new(),
        }
    }

    /// For a step that says why something is left alone.
    pub fn refused(self) -> Self {
        Self { outcome: Outcome::Refused, ..self }
    }

    /// For a step that decides what later steps carry out.
    pub fn accepted(self) -> Self {
        Self { outcome: Outcome::Accepted, ..self }
    }

    /// Points the picture at `subject`, in the place of all that is mentioned.
    pub fn about(self, subject: Subject) -> Self {
        Self { subject: Some(Box::new(subject)), ..self }
    }

    /// Keeps the names as they are now, for a step in which one block may take another's.
    pub fn with_present_names(self, edit: &Edit<'_>) -> Self {
        if !edit.is_recording() {
            return self;
        }
        let subject = self.subject();
        let fixed =
            self.mentions.iter().map(|mention| Box::new(mention.word(edit.function())) as Box<dyn Mention>);
        Self { mentions: fixed.collect(), ..self }.about(subject)
    }

    /// Goes on with the sentence of `remark`, if there is one. Its title is not used.
    pub fn and(mut self, remark: impl Into<Option<Why>>) -> Self {
        self.remarks.extend(remark.into());
        self
    }

    /// `ledger` gets the function as it was just before the step.
    pub fn ledger(mut self, ledger: impl Fn(&Context<'_>) -> Ledger + 'static) -> Self {
        self.ledgers.push(Box::new(ledger));
        self
    }

    fn words(&self, function: &Function) -> [String; 2] {
        (self.wording)(&self.mentions.iter().map(|mention| mention.word(function)).collect::<Vec<_>>())
    }
}

impl Reason for Why {
    fn outcome(&self) -> Outcome {
        self.outcome
    }

    fn subject(&self) -> Subject {
        self.subject.as_deref().cloned().unwrap_or_else(|| {
            let mut subject = Subject::default();
            for mention in &self.mentions {
                mention.point(&mut subject);
            }
            subject
        })
    }

    fn title(&self, function: &Function) -> String {
        let [title, _] = self.words(function);
        title
    }

    fn sentence(&self, function: &Function) -> String {
        let [_, sentence] = self.words(function);
        self.remarks.iter().fold(sentence, |sentence, remark| sentence + " " + &remark.sentence(function))
    }

    fn ledgers(&self, before: &Context<'_>) -> Vec<Ledger> {
        let own = self.ledgers.iter().map(|ledger| ledger(before));
        own.chain(self.remarks.iter().flat_map(|remark| remark.ledgers(before))).collect()
    }
}

/// What a title or a sentence can speak of.
pub trait Mention {
    fn word(&self, function: &Function) -> String;

    fn point(&self, _: &mut Subject) {}
}

impl Mention for InstId {
    fn word(&self, function: &Function) -> String {
        inst_name(function, *self)
    }

    fn point(&self, subject: &mut Subject) {
        subject.insts.push(*self);
    }
}

impl Mention for BlockId {
    fn word(&self, function: &Function) -> String {
        block_name(function, *self)
    }

    fn point(&self, subject: &mut Subject) {
        subject.blocks.push(*self);
    }
}

impl Mention for Value {
    fn word(&self, function: &Function) -> String {
        match function.constant(*self) {
            Some(constant) => constant.text.to_string(),
            None => function.name_of(*self).map(|name| format!("%{name}")).unwrap_or_default(),
        }
    }

    fn point(&self, subject: &mut Subject) {
        subject.insts.extend(self.as_inst());
    }
}

impl Mention for Vec<InstId> {
    fn word(&self, function: &Function) -> String {
        listed(function, self)
    }

    fn point(&self, subject: &mut Subject) {
        subject.insts.extend(self);
    }
}

impl Mention for Vec<Value> {
    fn word(&self, function: &Function) -> String {
        enumerated(self.iter().map(|value| value.word(function)))
    }
}

impl Mention for Vec<BlockId> {
    fn word(&self, function: &Function) -> String {
        blocks_listed(function, self)
    }

    fn point(&self, subject: &mut Subject) {
        subject.blocks.extend(self.iter().take(NAMED));
    }
}

impl Mention for Refusal {
    fn word(&self, function: &Function) -> String {
        self.cause(function)
    }
}

impl Mention for Opcode {
    fn word(&self, _: &Function) -> String {
        self.keyword().into()
    }
}

impl Mention for Probability {
    fn word(&self, _: &Function) -> String {
        self.percent()
    }
}

macro_rules! mentioned_as_displayed {
    ($($ty:ty),*) => {$(
        impl Mention for $ty {
            fn word(&self, _: &Function) -> String {
                self.to_string()
            }
        }
    )*};
}
mentioned_as_displayed!(u32, u64, u128, usize, i32, i64, i128, f64, &'static str, String, SmolStr, Cost);
