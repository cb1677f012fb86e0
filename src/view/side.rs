//! One side of a step: what its boxes and labels say, and what is marked, before anything has a place.

use rustc_hash::FxHashSet;

use super::diff::{Fate, fates};
use super::labels::edge_label;
use super::lens::Part;
use super::listing::Listing;
use super::notes::Note;
use super::picture::Mark;
use super::snapshot::{BlockState, Line, Snapshot};
use crate::edit::Subject;
use crate::ir::{Edge, Opcode};

pub struct Side<'a> {
    pub snapshot: &'a Snapshot,
    other: &'a Snapshot,
    /// The mark of what the other side lacks.
    only_here: Mark,
    subject: &'a Subject,
    part: Option<Part>,
    pub listings: Vec<Listing>,
}

impl<'a> Side<'a> {
    pub fn of(
        snapshot: &'a Snapshot,
        other: &'a Snapshot,
        only_here: Mark,
        subject: &'a Subject,
        part: Option<Part>,
    ) -> Self {
        let mut side = Self { snapshot, other, only_here, subject, part, listings: Vec::new() };
        let pointed_at: FxHashSet<_> = subject.insts.iter().copied().collect();
        let listing = |block: &BlockState| {
            let twin = other.block(block.id);
            let mut fates = fates(block, twin, only_here, &pointed_at);
            for (fate, _) in fates.iter_mut().zip(&block.lines).filter(|(_, l)| !side.marks_line(l, twin)) {
                *fate = Fate { mark: None, counterpart: None };
            }
            Listing::of(block, &fates, |note| side.note_mark(note, twin))
        };
        side.listings = snapshot.blocks.iter().map(listing).collect();
        side
    }

    pub fn label(&self, block: &BlockState, index: usize) -> Option<String> {
        let exit = &block.exits[index];
        (block.exits.len() > 1)
            .then(|| if block.fold.is_some() { exit.name.clone() } else { edge_label(exit) })
    }

    pub fn block_mark(&self, block: &BlockState, listing: &Listing) -> Option<Mark> {
        let is_edited = listing.marks.iter().any(|&(_, mark)| mark != Mark::Subject);
        match self.other.block(block.id) {
            None if is_edited || self.part.is_none() => Some(self.only_here),
            _ if is_edited => Some(Mark::Changed),
            _ if self.part.is_some() => None,
            Some(twin) if twin.lines.len() != block.lines.len() || twin.fold != block.fold => {
                Some(Mark::Changed)
            }
            _ => self.subject.blocks.contains(&block.id).then_some(Mark::Subject),
        }
    }

    pub fn edge_mark(&self, block: &BlockState, index: usize) -> Option<Mark> {
        let exit = &block.exits[index];
        let others = self.other.block(block.id).map_or(&[][..], |twin| &twin.exits);
        // A branch that is turned round keeps its edges.
        let is_swapped =
            matches!((others, &block.exits[..]), ([a, b], [c, d]) if (a.to, b.to) == (d.to, c.to));
        let mark = match others.get(index).filter(|twin| twin.to == exit.to) {
            None if is_swapped => Mark::Changed,
            None => self.only_here,
            Some(twin) if twin.lacks_weights || exit.lacks_weights || block.fold.is_some() => return None,
            Some(twin) if twin.chance.probability != exit.chance.probability => Mark::Changed,
            Some(_) if self.subject.edge == Some(Edge { from: block.id, index }) => Mark::Subject,
            Some(_) => return None,
        };
        match self.part {
            None => Some(mark),
            Some(Part::Edges) => (mark == self.only_here).then_some(mark),
            Some(Part::Probabilities) => (block.exits.len() > 1).then_some(Mark::Changed),
            Some(_) => None,
        }
    }

    fn marks_line(&self, line: &Line, twin: Option<&BlockState>) -> bool {
        match self.part {
            None => true,
            Some(Part::Blocks) => twin.is_none() && line.opcode != Opcode::Phi,
            Some(Part::Edges) => line.opcode.is_terminator(),
            Some(Part::Phis) => line.opcode == Opcode::Phi,
            Some(_) => false,
        }
    }

    fn note_mark(&self, note: &Note, twin: Option<&BlockState>) -> Option<Mark> {
        let mut others = twin.iter().flat_map(|twin| &twin.notes);
        let is_in_part =
            self.part.is_none_or(|part| part.overlay().is_some_and(|o| note.topic.overlay() == Some(o)));
        if !is_in_part || others.clone().any(|other| other.text == note.text) {
            None
        } else if others.any(|other| (other.topic, other.above) == (note.topic, note.above)) {
            Some(Mark::Changed)
        } else {
            Some(self.only_here)
        }
    }
}
