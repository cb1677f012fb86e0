//! Debug info that placed a variable in a slot must follow its value instead.

use std::iter::successors;

use rustc_hash::FxHashMap;

use crate::edit::Edit;
use crate::edit::ssa::{Note, NoteKind};
use crate::ir::{Function, InstId, Metadata, Module, Opcode, Position, Value};
use crate::passes::why::why;

/// How many typedefs and qualifiers may hide a type's size.
const MAX_TYPE_DEPTH: usize = 64;

pub struct Variables {
    by_slot: FxHashMap<InstId, Vec<SlotNote>>,
    /// The notes on slots that are gone, each with what takes its place.
    outdated: FxHashMap<Note, Option<Note>>,
}

/// A note that names a slot.
struct SlotNote {
    note: Note,
    /// It says that the variable lives in the slot throughout.
    is_home: bool,
    /// A value of the slot is a value of the whole variable, or fragment.
    is_covered: bool,
}

impl Variables {
    pub fn of(module: &Module, function: &Function) -> Self {
        let mut by_slot = FxHashMap::<_, Vec<_>>::default();
        let insts = function.blocks().flat_map(|block| function.insts(block));
        for note in insts.flat_map(|inst| Note::at(function, inst)) {
            let &Metadata::Value(address) = note.link.as_ref().map_or(&note.subject, |link| &link.1) else {
                continue;
            };
            let slot =
                function.survivor(address).and_then(|address| function.defined_by(address, Opcode::Alloca));
            let Some(slot) = slot else { continue };
            let id = function.inst(slot).attachment("DIAssignID").map(|id| &id.node);
            let is_home =
                note.kind == NoteKind::Declare || note.link.as_ref().is_some_and(|link| Some(&link.0) == id);
            let is_covered = is_home && covers(module, function, slot, &note);
            by_slot.entry(slot).or_default().push(SlotNote { note, is_home, is_covered });
        }
        Self { by_slot, outdated: FxHashMap::default() }
    }

    fn notes_on(&self, slot: InstId) -> impl Iterator<Item = &SlotNote> {
        self.by_slot.get(&slot).into_iter().flatten()
    }

    pub fn note_store(&self, edit: &mut Edit<'_>, slot: InstId, store: InstId) {
        let module = edit.module();
        let value = edit.function().operand(store, 0);
        let has_own_note = edit.function().inst(store).attachment("DIAssignID").is_some();
        for SlotNote { note, is_covered, .. } in self.notes_on(slot).filter(|noted| noted.is_home) {
            let is_exact = match *module.expression_words(&note.expression) {
                _ if has_own_note && note.kind == NoteKind::Assign => continue,
                ["DW_OP_deref", ref rest @ ..] => rest.is_empty(),
                _ => *is_covered,
            };
            let value = if is_exact { value } else { edit.poison(edit.function().type_of(value)) };
            let note = edit.value_note(note, value);
            edit.add_note(store, &note, false);
        }
    }

    /// With one store, a note on what the slot holds is a note on the stored value.
    pub fn note_only_store(&self, edit: &mut Edit<'_>, slot: InstId, store: InstId) {
        let module = edit.module();
        let value = edit.function().operand(store, 0);
        for SlotNote { note, .. } in self.notes_on(slot).filter(|noted| noted.note.kind == NoteKind::Value) {
            if let ["DW_OP_deref", rest @ ..] = &*module.expression_words(&note.expression) {
                let expression = format!("!DIExpression({})", rest.join(", ")).into();
                let note = Note { expression, ..edit.value_note(note, value) };
                edit.add_note(store, &note, false);
            }
        }
    }

    pub fn note_phi(&self, edit: &mut Edit<'_>, slot: InstId, phi: InstId) {
        for noted in self.notes_on(slot).filter(|noted| noted.is_covered) {
            let function = edit.function();
            let block = function.block_of(phi).expect("a placed instruction");
            if let Some(first) = Position::first_free(function, block).before {
                let note = edit.value_note(&noted.note, Value::Inst(phi));
                edit.add_note(first, &note, true);
            }
        }
    }

    pub fn leave_memory(&mut self, module: &Module, slot: InstId) {
        for SlotNote { note, is_home, .. } in self.by_slot.remove(&slot).unwrap_or_default() {
            if is_home || module.expression_words(&note.expression).first() == Some(&"DW_OP_deref") {
                self.outdated.insert(note, None);
            } else if note.kind == NoteKind::Assign {
                self.outdated.insert(note.clone(), Some(Note { kind: NoteKind::Value, link: None, ..note }));
            }
        }
    }

    pub fn retire_notes(self, edit: &mut Edit<'_>) {
        if self.outdated.is_empty() {
            return;
        }
        edit.step(|edit| {
            let function = edit.function();
            for inst in Vec::from_iter(function.blocks().flat_map(|block| function.insts(block))) {
                edit.revise_notes(inst, |_, note| self.outdated.get(&note).cloned().unwrap_or(Some(note)));
            }
            why!(; "Drop the slots' debug info",
                "The debugger can no longer find these variables in memory. Each store and phi has left a \
                 note of the value instead.")
        });
    }
}

fn covers(module: &Module, function: &Function, slot: InstId, note: &Note) -> bool {
    let bits = match *module.expression_words(&note.expression) {
        [.., "DW_OP_LLVM_fragment", _, size] => Some(size),
        _ => successors(module.node_field(&note.variable, "type"), |ty| module.node_field(ty, "baseType"))
            .take(MAX_TYPE_DEPTH)
            .find_map(|ty| module.node_field(ty, "size")),
    };
    match bits.and_then(|bits| bits.parse::<u64>().ok()) {
        Some(bits) => {
            let held =
                function.inst(slot).element().and_then(|ty| module.data_layout.size_of(&module.types, ty));
            held.is_some_and(|bytes| bytes >= bits.div_ceil(8))
        }
        None => function.operands(slot).all(|count| function.int_value(count) == Some(1)),
    }
}
