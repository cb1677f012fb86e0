//! Which choice before a step became which after it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::census::{Census, Choice};
use crate::ir::InstId;

/// The two sides of a step.
pub struct Lineage<'a> {
    pub before: &'a Census<'a>,
    pub after: &'a Census<'a>,
    /// The choices before, by their keys.
    earlier: FxHashMap<InstId, &'a Choice>,
    /// Those of them that are no longer there, by each of their marks.
    gone: FxHashMap<Mark, Vec<&'a Choice>>,
}

/// What a choice may have in common with one that takes its place, the most telling first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Mark {
    Question(u64),
    Place(u64),
    Part(u64),
    EndsBlock(u32),
}

fn marks(census: &Census<'_>, choice: &Choice) -> Vec<Mark> {
    let mut marks = vec![Mark::Question(choice.test.question)];
    marks.extend(census.place(&choice.location).map(Mark::Place));
    marks.extend(choice.parts.iter().copied().map(Mark::Part));
    marks.extend((!choice.is_select()).then(|| Mark::EndsBlock(choice.block.as_u32())));
    marks
}

impl<'a> Lineage<'a> {
    pub fn new(before: &'a Census<'a>, after: &'a Census<'a>) -> Self {
        let later: FxHashSet<_> = after.choices.iter().map(|choice| choice.key).collect();
        let mut gone = FxHashMap::<_, Vec<_>>::default();
        for choice in before.choices.iter().filter(|choice| !later.contains(&choice.key)) {
            for mark in marks(before, choice) {
                gone.entry(mark).or_default().push(choice);
            }
        }
        Self {
            before,
            after,
            earlier: before.choices.iter().map(|choice| (choice.key, choice)).collect(),
            gone,
        }
    }

    /// The same instruction before the step.
    pub fn earlier(&self, choice: &Choice) -> Option<&'a Choice> {
        self.earlier.get(&choice.key).copied()
    }

    /// That, or the one choice with the same question that has gone.
    pub fn twin(&self, choice: &Choice) -> Option<&'a Choice> {
        let asked = || match self.gone.get(&Mark::Question(choice.test.question))?[..] {
            [only] => Some(only),
            _ => None,
        };
        self.earlier(choice).or_else(asked)
    }

    /// The choices that have gone, and are likeliest to have become this one.
    pub fn forebears(&self, choice: &Choice) -> &[&'a Choice] {
        marks(self.after, choice).iter().find_map(|mark| self.gone.get(mark)).map_or(&[], |gone| gone)
    }

    /// The choices that have gone without a trace, as a branch does whose outcome a pass has proved.
    pub fn folded(&self) -> impl Iterator<Item = &'a Choice> {
        let is_rewritten =
            |choice: &&Choice| self.earlier(choice).is_none_or(|old| old.weights != choice.weights);
        let rewritten = self.after.choices.iter().filter(is_rewritten);
        let heirs: FxHashSet<_> = rewritten
            .flat_map(|choice| marks(self.after, choice))
            .filter_map(|mark| self.gone.get(&mark))
            .flatten()
            .map(|choice| choice.key)
            .collect();
        let each_once = self.gone.iter().filter(|(mark, _)| matches!(mark, Mark::Question(_)));
        each_once.flat_map(|(_, gone)| gone).copied().filter(move |choice| !heirs.contains(&choice.key))
    }
}
