//! A picture of a few blocks and their surroundings, with as much in it as the room allows.
//!
//! It starts from the blocks' names alone. Then one thing after another is added, the most telling first,
//! and stays if the picture still fits.

mod bundles;
mod sketch;

use self::sketch::Sketch;
use super::detail::{ALL_COLUMNS, Code, Excerpt, Rendering};
use super::draft::Draft;
use super::framing::{Framing, Style};
use super::geometry::{Rect, Size};
use super::metrics::columns_in;
use super::step::Step;
use crate::graph::{BlockId, Cfg, Edge};

const GLIMPSE: Excerpt = Excerpt { marked: 1, context: 0, rows: 2, counts_gaps: false };
const CHANGES: Excerpt = Excerpt { marked: 3, context: 0, rows: 3, counts_gaps: true };
const CONTEXT: Excerpt = Excerpt { marked: 6, context: 1, rows: 4, counts_gaps: true };
const PLENTY: Excerpt = Excerpt { marked: 16, context: 3, rows: 4, counts_gaps: true };
// In columns.
const MEDIUM: usize = 32;
const WIDE: usize = 42;
/// Of one block, each way.
const MOST_NEIGHBOURS: usize = 4;
const MOST_BLOCKS: usize = 20;
/// A stub of so few blocks saves little.
const SMALL_STUB: usize = 2;
/// In instructions.
const SHORT_BLOCK: usize = 10;
const MOST_OUTER_LOOPS: usize = 2;

/// `focus` are the blocks that must be in view, the most important first. Also returns which of `rooms` it is
/// for.
pub fn draft<'a>(
    step: &'a Step<'a>,
    graph: &Cfg,
    focus: &[BlockId],
    framing: &Framing,
    rooms: &[Size],
) -> (Draft<'a>, usize) {
    let mut best: Option<Fitter<'a, '_>> = None;
    for &room in rooms {
        if best.as_ref().is_none_or(|best| best.misses > 0 && best.room != room) {
            let mut fitter = Fitter::new(step, focus, framing, room);
            fitter.add_essentials();
            let is_worse =
                |best: &Fitter<'_, '_>| fitter.room.holds(fitter.focus_size) && fitter.misses < best.misses;
            best = best.filter(|best| !is_worse(best)).or(Some(fitter));
        }
    }
    let mut fitter = best.expect("there is a room");
    fitter.add_surroundings(graph);
    fitter.add_detail();
    fitter.fill_up(graph);

    // What the user asks for is added whether it fits or not, and changes nothing else.
    let mut sketch = fitter.sketch;
    let room = rooms.iter().position(|&room| room == fitter.room);
    for block in step.existing(&framing.place.opened) {
        sketch.show(block);
    }
    if let [listed] = step.existing(framing.place.listed.as_slice())[..] {
        sketch.show(listed);
        let columns = columns_in(fitter.room.width).clamp(Rendering::BARE.columns, ALL_COLUMNS);
        *sketch.detail.of_mut(listed) = Rendering { columns, ..Rendering::FULL };
    }
    (sketch.draft(step), room.unwrap_or(0))
}

struct Fitter<'a, 'b> {
    step: &'a Step<'a>,
    focus: &'b [BlockId],
    framing: &'b Framing,
    room: Size,
    sketch: Sketch<'a>,
    /// Of the sketch's picture, and of the part that has the focus.
    size: Size,
    focus_size: Size,
    /// How much of what is essential did not fit.
    misses: usize,
}

impl<'a, 'b> Fitter<'a, 'b> {
    fn new(step: &'a Step<'a>, focus: &'b [BlockId], framing: &'b Framing, room: Size) -> Self {
        let mut sketch = Sketch::of(step, focus, framing.style == Style::Shape);
        let (mut size, mut focus_size) = measure(&sketch.draft(step), focus);
        let mut misses = 0;
        if !room.holds(focus_size) {
            sketch.squeeze(focus_size.width > room.width, focus_size.height > room.height);
            (size, focus_size) = measure(&sketch.draft(step), focus);
            // A name out of view is worse than all else that may be missing.
            misses = if room.holds(focus_size) { 1 } else { 3 * focus.len() };
        }
        Self { step, focus, framing, room, sketch, size, focus_size, misses }
    }

    /// Keeps a change if the picture fits or grows no larger. For what `is_essential`, stubs may go out of
    /// view.
    fn attempt(&mut self, is_essential: bool, change: impl FnOnce(&mut Sketch<'a>)) -> bool {
        let mut sketch = self.sketch.clone();
        change(&mut sketch);
        let (size, focus_size) = measure(&sketch.draft(self.step), self.focus);
        let fits = self.room.covering(self.focus_size).holds(focus_size)
            && (is_essential || self.room.covering(self.size).holds(size));
        if fits {
            self.sketch = sketch;
            self.size = size;
            self.focus_size = focus_size;
        }
        self.misses += usize::from(is_essential && !fits);
        fits
    }

    /// Tries a change on all of `blocks` or, if that is too much, on each. Returns whether all took it.
    fn attempt_on(
        &mut self,
        blocks: &[BlockId],
        is_essential: bool,
        change: impl Fn(&mut Sketch<'a>, BlockId),
    ) -> bool {
        let on_all = |sketch: &mut Sketch<'a>| {
            for &block in blocks {
                change(sketch, block);
            }
        };
        if blocks.is_empty() || self.attempt(is_essential, on_all) {
            return true;
        }
        for &block in blocks.iter().filter(|_| blocks.len() > 1) {
            self.attempt(is_essential, |sketch| change(sketch, block));
        }
        false
    }

    fn add_code(&mut self, blocks: &[BlockId], is_essential: bool, code: Code) -> bool {
        self.framing.style != Style::Shape
            && self.attempt_on(blocks, is_essential, |sketch, block| sketch.detail.of_mut(block).code = code)
    }

    fn add_labels(&mut self, blocks: &[BlockId], is_essential: bool) {
        let is_unlabelled_branch = |&block: &BlockId| {
            let mut states = self.step.sides().filter_map(|side| side.block(block));
            !self.sketch.detail.of(block).has_labels && states.any(|state| state.exits.len() > 1)
        };
        let blocks: Vec<_> = blocks.iter().copied().filter(is_unlabelled_branch).collect();
        self.attempt_on(&blocks, is_essential, |sketch, block| sketch.detail.of_mut(block).has_labels = true);
    }

    /// Returns those of `blocks` that now have as many columns.
    fn widen(&mut self, blocks: &[BlockId], columns: usize) -> Vec<BlockId> {
        self.attempt_on(blocks, false, |sketch, block| sketch.detail.of_mut(block).columns = columns);
        blocks.iter().copied().filter(|&block| self.sketch.detail.of(block).columns == columns).collect()
    }

    /// The labels of the edges, and the lines, that the step is about.
    fn add_essentials(&mut self) {
        let step = self.step;
        let has_marked_edge = |&from: &BlockId| {
            step.sides().any(|side| {
                (0..side.exits(from).len()).any(|index| step.edge_mark(side, Edge { from, index }).is_some())
            })
        };
        let branches: Vec<_> = self.focus.iter().copied().filter(has_marked_edge).collect();
        let written = self.written();
        self.add_labels(&branches[..branches.len().min(1)], true);
        self.add_code(&written, true, Code::Excerpt(GLIMPSE));
        self.add_labels(&branches, false);
    }

    /// The blocks of the focus that have something marked in them.
    fn written(&self) -> Vec<BlockId> {
        let step = self.step;
        let is_written =
            |&block: &BlockId| step.changes(block) || step.keeps(block) && step.adapter.points_into(block);
        self.focus.iter().copied().filter(is_written).collect()
    }

    fn add_surroundings(&mut self, graph: &Cfg) {
        self.attempt_on(self.focus, false, |sketch, block| sketch.outline(block, 1));
        self.add_neighbours(graph, self.focus);
        self.add_labels(self.focus, false);
    }

    fn add_neighbours(&mut self, graph: &Cfg, blocks: &[BlockId]) {
        let mut neighbours = Vec::new();
        for ring in blocks.iter().flat_map(|&block| [graph.predecessors(block), graph.successors(block)]) {
            let mut ring: Vec<_> = ring.iter().filter_map(|&block| self.step.block(block)).collect();
            ring.sort_by_key(|block| (std::cmp::Reverse(block.frequency.magnitude()), block.id));
            ring.dedup_by_key(|block| block.id);
            let is_new = |block: &BlockId| !self.sketch.shows(*block) && !neighbours.contains(block);
            let new: Vec<_> =
                ring.iter().map(|block| block.id).filter(is_new).take(MOST_NEIGHBOURS).collect();
            neighbours.extend(new);
        }
        neighbours.truncate(MOST_BLOCKS.saturating_sub(self.sketch.shown().len()));
        self.attempt_on(&neighbours, false, Sketch::show);
    }

    fn add_detail(&mut self) {
        let medium = self.widen(self.focus, MEDIUM);
        let wide = self.widen(&medium, WIDE);
        self.widen(&wide, ALL_COLUMNS);
        let has_room = self.add_code(&self.written(), false, Code::Excerpt(CHANGES));
        // In a narrow box, context would be a few words of each line.
        if has_room && self.add_code(&medium, false, Code::Excerpt(CONTEXT)) {
            self.add_code(&medium, false, Code::Excerpt(PLENTY));
        }
    }

    /// What is left of the room goes to what lies further out, and to whole blocks.
    fn fill_up(&mut self, graph: &Cfg) {
        let focus = self.focus;
        for loops in 2..=1 + MOST_OUTER_LOOPS {
            self.attempt(false, |sketch| {
                for &block in focus {
                    sketch.outline(block, loops);
                }
            });
        }
        self.attempt_on(&self.sketch.in_stubs_of_at_most(self.step, SMALL_STUB), false, Sketch::show);
        // Where nothing is marked, the user has come to read the blocks themselves.
        let is_reading = self.written().is_empty() && self.step.subject_edge.is_none();
        if is_reading {
            self.add_neighbours(graph, &self.sketch.shown());
        }
        let shown = self.sketch.shown();
        self.add_labels(&shown, false);
        let others: Vec<_> = shown.iter().copied().filter(|block| !self.focus.contains(block)).collect();
        self.widen(&others, WIDE);

        let is_short = |block| self.step.block(block).is_some_and(|block| block.instructions <= SHORT_BLOCK);
        let is_wide = |block| self.sketch.detail.of(block).columns >= WIDE;
        let is_wanted = |&block: &BlockId| is_wide(block) && (is_reading || is_short(block));
        let wanted: Vec<_> = self.focus.iter().copied().filter(is_wanted).collect();
        let is_everything = self.step.after.blocks.iter().all(|block| self.sketch.shows(block.id));
        if self.add_code(&wanted, false, Code::All) && is_everything {
            self.add_code(&shown, false, Code::All);
        }
    }
}

fn measure(draft: &Draft<'_>, focus: &[BlockId]) -> (Size, Size) {
    let bounds = focus.iter().filter_map(|&block| draft.bounds(block)).reduce(Rect::union);
    (draft.size(), bounds.unwrap_or_default().size())
}
