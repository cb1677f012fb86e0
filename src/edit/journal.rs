//! What is written down while steps are recorded: how to undo them, and what they carry along.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::{Mark, Place, Reason, Site};
use crate::analysis::{Probabilities, Row, Rule, Summary};
use crate::ir::{BlockId, Change, Function, InstId, Module};

pub struct Step {
    pub reason: Box<dyn Reason>,
    pub(super) delta: Delta,
}

impl Step {
    /// The changes that lead across the step, from the side that the function is on.
    pub fn changes(&self) -> &[Change] {
        &self.delta.changes
    }
}

/// What goes with the function from step to step, and is not part of it.
#[derive(Default)]
pub struct Carried {
    /// Computed before the first step. A row follows its terminator, and its `!prof` weights.
    pub probabilities: Probabilities,
    pub marks: FxHashMap<Place, Mark>,
    /// None is empty. Those of one site are shown in the order of their slots.
    pub annotations: FxHashMap<(Site, u32), SmolStr>,
}

/// What takes the function across a step from the side that it is on now, last change first.
#[derive(Default)]
pub struct Delta {
    pub changes: Vec<Change>,
    rows: Vec<(BlockId, Row)>,
    marks: Vec<(Place, Mark)>,
    annotations: Vec<((Site, u32), SmolStr)>,
}

impl Delta {
    /// Afterwards the delta leads back.
    pub fn cross(&mut self, function: &mut Function, carried: &mut Carried) {
        self.changes = self.changes.drain(..).rev().map(|change| function.apply(change)).collect();
        let rows = self.rows.drain(..).rev();
        self.rows = rows.map(|(block, row)| (block, carried.probabilities.set(block, row))).collect();
        let marks = self.marks.drain(..).rev();
        self.marks = marks.map(|(place, mark)| (place, carried.set_mark(place, mark))).collect();
        let annotations = self.annotations.drain(..).rev();
        self.annotations =
            annotations.map(|(slot, text)| (slot, carried.set_annotation(slot, text))).collect();
    }
}

impl Carried {
    pub fn at_start(module: &Module, function: &Function) -> Self {
        Self { probabilities: Summary::of(module, function).probabilities, ..Self::default() }
    }

    fn set_annotation(&mut self, slot: (Site, u32), text: SmolStr) -> SmolStr {
        if text.is_empty() { self.annotations.remove(&slot) } else { self.annotations.insert(slot, text) }
            .unwrap_or_default()
    }

    fn set_mark(&mut self, place: Place, mark: Mark) -> Mark {
        if mark == Mark::default() { self.marks.remove(&place) } else { self.marks.insert(place, mark) }
            .unwrap_or_default()
    }
}

pub struct Journal<'a> {
    carried: &'a mut Carried,
    /// Of the step under way.
    pub delta: Delta,
    /// Each terminator that the step has touched, with the block and the weights that it had before.
    touched: FxHashMap<InstId, (Option<BlockId>, Option<Vec<u32>>)>,
    swapped: Vec<InstId>,
    /// The terminator whose weights the user has set in this step.
    pub weighed_by_hand: Option<InstId>,
    has_old_marks: bool,
}

impl<'a> Journal<'a> {
    pub fn new(carried: &'a mut Carried) -> Self {
        Self {
            carried,
            delta: Delta::default(),
            touched: FxHashMap::default(),
            swapped: Vec::new(),
            weighed_by_hand: None,
            has_old_marks: true,
        }
    }

    pub fn probabilities(&self) -> &Probabilities {
        &self.carried.probabilities
    }

    /// Called before `change` is applied.
    pub fn notice(&mut self, module: &Module, function: &Function, change: &Change) {
        if let Change::PlaceInst { inst, .. }
        | Change::Redefine { inst, .. }
        | Change::PushOperand { inst, .. }
        | Change::PopOperand { inst } = *change
            && function.opcode(inst).is_terminator()
        {
            let block = function.block_of(inst);
            let before = || (block, block.and_then(|_| module.branch_weights(function, inst)));
            self.touched.entry(inst).or_insert_with(before);
        }
    }

    pub fn swap(&mut self, terminator: InstId) {
        self.swapped.push(terminator);
    }

    pub fn mark(&mut self, place: Place, change: impl FnOnce(&mut Mark)) {
        self.clear_old_marks();
        let mut mark = self.carried.marks.get(&place).copied().unwrap_or_default();
        change(&mut mark);
        let old = self.carried.set_mark(place, mark);
        if old != mark {
            self.delta.marks.push((place, old));
        }
    }

    pub fn annotate(&mut self, slot: (Site, u32), text: SmolStr) {
        self.clear_old_marks();
        let old = self.carried.set_annotation(slot, text.clone());
        if old != text {
            self.delta.annotations.push((slot, old));
        }
    }

    pub fn begin_pass(&mut self) {
        self.has_old_marks = true;
    }

    pub fn finish_step(&mut self, module: &Module, function: &Function) -> Delta {
        self.clear_old_marks();
        let table = &mut self.carried.probabilities;
        let mut rows = Vec::new();
        // Every old row is taken out first, since one terminator may have taken another's place.
        for (terminator, (old_block, old_weights)) in self.touched.drain() {
            let row = old_block.map(|block| table.erase(block)).unwrap_or_default();
            self.delta.rows.extend(old_block.map(|block| (block, row.clone())));
            let Some(block) = function.block_of(terminator) else { continue };
            let weights = module.branch_weights(function, terminator);
            if self.weighed_by_hand.take_if(|branch| *branch == terminator).is_some() {
                let mut row = Probabilities::weighed(module, function, block);
                for chance in &mut row {
                    if let Rule::Profile { is_by_hand, .. } = &mut chance.rule {
                        *is_by_hand = true;
                    }
                }
                rows.push((block, row));
            } else if weights.is_some() && weights != old_weights && !self.swapped.contains(&terminator) {
                rows.push((block, Probabilities::weighed(module, function, block)));
            } else if row.len() == function.successor_slots(terminator).len() {
                rows.push((block, row));
            }
        }
        self.delta.rows.extend(rows.into_iter().map(|(block, row)| (block, table.set(block, row))));
        for block in self.swapped.drain(..).filter_map(|terminator| function.block_of(terminator)) {
            self.delta.rows.push((block, table.swap(block)));
        }
        std::mem::take(&mut self.delta)
    }

    fn clear_old_marks(&mut self) {
        if std::mem::take(&mut self.has_old_marks) {
            self.delta.marks.extend(self.carried.marks.drain());
            self.delta.annotations.extend(self.carried.annotations.drain());
        }
    }
}
