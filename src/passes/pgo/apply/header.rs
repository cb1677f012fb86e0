//! Writing into the function's header: its entry count, its name in the profile, and whether it is hot.

use smol_str::SmolStr;

use super::Recovered;
use super::notes::Note;
use crate::analysis::Summary;
use crate::edit::{Edit, Editor};
use crate::ir::{Attachment, Name};
use crate::profile::{Pseudo, Thresholds};

/// What the profile makes of a function as a whole.
#[derive(Clone, Copy)]
pub enum Heat {
    Hot { entries: u64, threshold: u64 },
    Cold { hottest: u64, threshold: u64 },
    NeverRan,
}

impl Recovered<'_> {
    /// If any block ran, the function was entered.
    pub fn entry_count(&self) -> u64 {
        let entry = self.plan.network.blocks[0];
        self.counts.of_block(entry).max(self.counts.hottest().min(1))
    }

    pub(super) fn heat(&self, thresholds: &Thresholds) -> Option<Heat> {
        let (entries, hottest) = (self.entry_count(), self.counts.hottest());
        if thresholds.is_hot(entries) {
            Some(Heat::Hot { entries, threshold: thresholds.hot()? })
        } else {
            thresholds.is_cold(hottest).then_some(Heat::Cold { hottest, threshold: thresholds.cold()? })
        }
    }

    /// Later passes get a block's count from its frequency and the entry count. Where frequencies are
    /// inexact, LLVM changes the entry count so that those counts have the right sum.
    pub(super) fn correct_entry_count(&self, editor: &mut Editor<'_>) {
        let (module, function) = (editor.module(), editor.function());
        let summary = Summary::of(module, function);
        let frequencies = summary.frequencies(module, function, &summary.probabilities);
        let blocks = || function.blocks().filter(|&block| self.counts.blocks[block].is_some());
        let recovered: f64 = blocks().map(|block| self.counts.of_block(block) as f64).sum();
        let implied: f64 = blocks().map(|block| frequencies.count(block).unwrap_or(0) as f64).sum();
        let scale = recovered / implied;
        if recovered == 0.0 || implied == 0.0 || (0.999 < scale && scale < 1.001) {
            return;
        }
        let old = self.counts.of_block(function.entry());
        let new = ((0.5 + old as f64 * scale) as u64).max(1);
        if new != old && Some(new) != module.entry_count(function) {
            editor.step(|edit| {
                write_entry_count(edit, new);
                Note::CorrectedEntry { old, new, recovered, implied }
            });
        }
    }
}

pub fn write_entry_count(edit: &mut Edit<'_>, count: u64) {
    let node =
        edit.module().intern_node(&format!("!{{!\"function_entry_count\", i64 {}}}", count.cast_signed()));
    attach(edit, "prof", node);
}

/// A static function can be renamed later, and the histograms of calls know it by this name.
pub fn record_name(editor: &mut Editor<'_>, name: &[u8]) {
    let function = editor.function();
    if function.name.bytes() != name && !function.attachments.iter().any(|known| known.kind == "PGOFuncName")
    {
        let node = editor.module().intern_node(&format!("!{{!\"{}\"}}", Name::from_bytes(name).text()));
        editor.step(|edit| {
            attach(edit, "PGOFuncName", node);
            Note::Name
        });
    }
}

pub fn note_mismatch(edit: &mut Edit<'_>) {
    const REMARK: &str = "!\"instr_prof_hash_mismatch\"";
    let known = edit.function().attachments.iter().find(|known| known.kind == "annotation");
    let mut remarks = known.and_then(|known| edit.module().node_operands(&known.node)).unwrap_or_default();
    if !remarks.contains(&REMARK) {
        remarks.push(REMARK);
        let node = edit.module().intern_node(&format!("!{{{}}}", remarks.join(", ")));
        attach(edit, "annotation", node);
    }
}

pub fn mark_sampled(edit: &mut Edit<'_>, pseudo: Pseudo) {
    set_attribute(edit, "cold", false);
    if pseudo == Pseudo::Hot {
        set_attribute(edit, "hot", true);
    }
}

/// Returns a warning if the programmer says that a cold function is hot.
pub fn mark_heat(editor: &mut Editor<'_>, heat: Heat) -> Option<Note> {
    let is_hot = matches!(heat, Heat::Hot { .. });
    if !is_hot && editor.module().has_attribute(&editor.function().attributes, "hot") {
        editor.decide(Note::SaidToBeHot);
        return Some(Note::SaidToBeHot);
    }
    editor.step(|edit| {
        set_attribute(edit, if is_hot { "inlinehint" } else { "cold" }, true);
        Note::Heat(heat)
    });
    None
}

fn attach(edit: &mut Edit<'_>, kind: &str, node: SmolStr) {
    let (attributes, mut attachments) =
        (edit.function().attributes.clone(), edit.function().attachments.clone());
    Attachment::set(&mut attachments, kind, Some(node));
    edit.set_header(attributes, attachments);
}

fn set_attribute(edit: &mut Edit<'_>, word: &str, is_present: bool) {
    let (module, function) = (edit.module(), edit.function());
    if module.has_attribute(&function.attributes, word) != is_present {
        let attributes = module.with_attribute(&function.attributes, word, is_present);
        edit.set_header(attributes, function.attachments.clone());
    }
}
