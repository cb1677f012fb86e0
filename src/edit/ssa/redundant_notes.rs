//! Debug records that say nothing, as they pile up where blocks are copied and merged.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Note, NoteKind};
use crate::edit::Edit;
use crate::ir::{BlockId, Change, DebugRecord, Function, InstId, Module};

impl Edit<'_> {
    /// LLVM's `RemoveRedundantDbgInstrs`. Outside a step, the change belongs to the next one.
    pub fn drop_redundant_notes(&mut self, block: BlockId) {
        for (inst, records) in shorter_lists(self.module, self.function, block) {
            self.apply_with_next_step(Change::SetDebugRecords { inst, records });
        }
    }

    pub fn has_redundant_notes(&self, block: BlockId) -> bool {
        !shorter_lists(self.module, self.function, block).is_empty()
    }
}

/// Without each value note that a later one overrules before any code runs, or that repeats the one before.
fn shorter_lists(module: &Module, function: &Function, block: BlockId) -> Vec<(InstId, Vec<DebugRecord>)> {
    let variable = |note: &Note| (note.variable.clone(), module.node_field(&note.location, "inlinedAt"));
    let mut current = FxHashMap::default();
    let mut lists = Vec::new();
    for inst in function.insts(block).filter(|&inst| !function.debug_records(inst).is_empty()) {
        let mut records = function.debug_records(inst).to_vec();

        let mut overruled = FxHashSet::default();
        records.reverse();
        records.retain(|record| {
            let Some(note) = Note::of_record(record) else { return true };
            let fragment = match *module.expression_words(&note.expression) {
                [.., "DW_OP_LLVM_fragment", offset, size] => Some((offset, size)),
                _ => None,
            };
            overruled.insert((variable(&note), fragment)) || note.kind == NoteKind::Assign
        });
        records.reverse();

        records.retain(|record| {
            let Some(mut note) = Note::of_record(record).filter(|note| note.kind != NoteKind::Declare) else {
                return true;
            };
            let values: Vec<_> = note.subject.values_mut().iter().map(|&it| function.survivor(it)).collect();
            let said = (note.kind == NoteKind::Value).then(|| (values, note.expression.clone()));
            current.insert(variable(&note), said.clone()).flatten().is_none_or(|before| Some(before) != said)
        });
        if records.len() < function.debug_records(inst).len() {
            lists.push((inst, records));
        }
    }
    lists
}
