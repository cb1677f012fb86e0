//! The count of each block and edge, and where it comes from.

use cranelift_entity::SecondaryMap;

use super::moment::Moment;
use crate::analysis::{Cfg, Frequencies};
use crate::edit::{Evidence, Place};
use crate::graph::Count;
use crate::ir::{BlockId, Edge};

pub struct Counts<'a> {
    moment: Moment<'a>,
    frequencies: &'a Frequencies,
    is_recovering: bool,
    /// A branch without measured weights leads there.
    is_guessed: SecondaryMap<BlockId, bool>,
}

impl<'a> Counts<'a> {
    pub fn of(moment: Moment<'a>, cfg: &Cfg, frequencies: &'a Frequencies) -> Self {
        let is_recovering = moment.carried.marks.values().any(|mark| mark.count.is_some());
        let mut counts = Self { moment, frequencies, is_recovering, is_guessed: SecondaryMap::new() };
        let mut stack: Vec<_> =
            cfg.reverse_postorder().iter().copied().filter(|&b| counts.guesses(b)).collect();
        while let Some(block) = stack.pop() {
            let unseen = |&to: &BlockId| !std::mem::replace(&mut counts.is_guessed[to], true);
            stack.extend(cfg.successors(block).iter().copied().filter(unseen));
        }
        counts
    }

    /// Nothing for a function without a profile.
    pub fn at(&self, place: Place) -> Option<Count> {
        let Moment { function, carried, .. } = self.moment;
        if self.is_recovering {
            let count = carried.marks.get(&place).and_then(|mark| mark.count);
            return Some(count.map_or(Count::Unknown, |(count, evidence)| Count::Recovered(count, evidence)));
        }
        let (count, is_guessed) = match place {
            Place::Block(block) if block == function.entry() => {
                return Some(Count::Scaled(self.frequencies.count(block)?, Evidence::Measured));
            }
            Place::Block(block) => (self.frequencies.count(block)?, self.is_guessed[block]),
            Place::Edge(edge) => {
                let whole = self.frequencies.count(edge.from)?;
                let share = carried.probabilities.of_edge(function, edge).probability;
                (share.of_rounded(whole), self.is_guessed[edge.from] || self.guesses(edge.from))
            }
            Place::Entry | Place::Exit(_) => return None,
        };
        Some(Count::Scaled(count, if is_guessed { Evidence::Guessed } else { Evidence::Derived }))
    }

    /// Whether a heuristic or the user divides the block's count. A branch that never ran has no weights, and
    /// needs none.
    fn guesses(&self, from: BlockId) -> bool {
        let Moment { function, carried, .. } = self.moment;
        self.frequencies.count(from).is_some_and(|count| count > 0)
            && function.successors(from).len() > 1
            && !carried.probabilities.of_edge(function, Edge { from, index: 0 }).rule.is_measured()
    }
}
