//! What one step did to a profile, before it is known which step that is.

use serde::Serialize;

use super::census::{Census, Choice, Location};
use crate::ir::{BlockId, InstId, Name};
use crate::walk::runs::Runs;

/// How a pass harmed a profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FindingKind {
    /// A branch or a select had weights, and what it became has none.
    Dropped,
    /// Its destinations or its condition were inverted and its weights were not, or the reverse.
    Swapped,
    /// A new branch or select in a profiled function has no weights.
    Missing,
    /// Code that must run as often as before has another count.
    Shifted,
}

impl FindingKind {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Dropped => "dropped",
            Self::Swapped => "swapped",
            Self::Missing => "missing",
            Self::Shifted => "shifted",
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Numbers {
    Weights(Vec<u32>),
    Runs(Runs),
}

pub struct Harm {
    pub kind: FindingKind,
    /// After the step.
    pub block: BlockId,
    pub block_name: Name,
    /// The choice that is harmed, if it is one.
    pub choice: Option<InstId>,
    /// The block that a harmed branch ended before the step.
    pub earlier_branch: Option<BlockId>,
    pub is_branch: bool,
    pub source: Option<(String, u32)>,
    pub before: Option<Numbers>,
    pub after: Option<Numbers>,
    pub executions: Option<Runs>,
    pub sentence: String,
}

impl Harm {
    /// What is at stake is the block's count.
    pub fn in_block(kind: FindingKind, after: &Census<'_>, block: BlockId, sentence: String) -> Self {
        Self {
            kind,
            block,
            block_name: after.blocks[block].name.clone().expect("the block is there"),
            choice: None,
            earlier_branch: None,
            is_branch: false,
            source: source(after, &after.blocks[block].location),
            before: None,
            after: None,
            executions: runs(after, block),
            sentence,
        }
    }

    pub fn to_choice(kind: FindingKind, after: &Census<'_>, choice: &Choice, sentence: String) -> Self {
        let harm = Self::in_block(kind, after, choice.block, sentence);
        Self {
            choice: Some(choice.key),
            is_branch: !choice.is_select(),
            after: choice.weights.known().cloned().map(Numbers::Weights),
            ..harm.at(after, &choice.location)
        }
    }

    /// The counts before the step are those that are still right.
    pub fn formerly(self, before: &Census<'_>, choice: &Choice) -> Self {
        Self {
            earlier_branch: (!choice.is_select()).then_some(choice.block),
            before: choice.weights.known().cloned().map(Numbers::Weights),
            executions: runs(before, choice.block).or(self.executions),
            source: self.source.or_else(|| source(before, &choice.location)),
            ..self
        }
    }

    pub fn at(self, census: &Census<'_>, location: &Location) -> Self {
        Self { source: source(census, location).or(self.source), ..self }
    }
}

pub fn runs(census: &Census<'_>, block: BlockId) -> Option<Runs> {
    Some(Runs::new(census.runs(block)?, census.entry_count.known().is_some()))
}

fn source(census: &Census<'_>, location: &Location) -> Option<(String, u32)> {
    let frame = census.module.own_frame(location.as_slice())?;
    Some((frame.file.short_name(), frame.line))
}

/// "the weights 99:1", or just "weights" where the print lacks them.
pub fn weights_in_words(choice: &Choice) -> String {
    const SHOWN: usize = 6;
    let Some(weights) = choice.weights.known() else { return "weights".into() };
    let shown: Vec<_> = weights.iter().take(SHOWN).map(u32::to_string).collect();
    format!("the weights {}{}", shown.join(":"), if weights.len() > SHOWN { ":…" } else { "" })
}
