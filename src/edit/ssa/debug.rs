//! What debug info says about variables, whether in records or, as before LLVM 19, in calls.

use smol_str::SmolStr;

use crate::edit::Edit;
use crate::ir::{
    BlockId, Change, ConstantKind, DebugRecord, Function, InstId, Metadata, Position, Types, Use, Value,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum NoteKind {
    /// The variable lives at this address.
    Declare,
    /// From here on the variable has this value.
    Value,
    /// Both: a value, and the address that it was stored at.
    Assign,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Note {
    pub kind: NoteKind,
    pub subject: Metadata,
    pub variable: SmolStr,
    pub expression: SmolStr,
    /// Of an assignment: its `!DIAssignID` and its address.
    pub link: Option<(SmolStr, Metadata)>,
    pub location: SmolStr,
    pub is_call: bool,
}

impl Note {
    /// Those in the records before `inst`, or in `inst` itself.
    pub fn at(function: &Function, inst: InstId) -> impl Iterator<Item = Self> {
        function.debug_records(inst).iter().filter_map(Self::of_record).chain(Self::of_call(function, inst))
    }

    pub(super) fn of_record(record: &DebugRecord) -> Option<Self> {
        Self::read(record.kind.strip_prefix("#dbg_")?, &record.operands, false)
    }

    fn of_call(function: &Function, call: InstId) -> Option<Self> {
        let kind = function.intrinsic(call)?.strip_prefix("dbg.")?;
        let arguments =
            function.operands(call).filter_map(|argument| match &function.constant(argument)?.kind {
                ConstantKind::Metadata(metadata) => Some(metadata.clone()),
                _ => None,
            });
        let location = Metadata::Node(function.inst(call).attachment("dbg")?.node.clone());
        Self::read(kind, &arguments.chain([location]).collect::<Vec<_>>(), true)
    }

    fn read(kind: &str, operands: &[Metadata], is_call: bool) -> Option<Self> {
        use Metadata::Node;
        let [subject, Node(variable), Node(expression), rest @ .., Node(location)] = operands else {
            return None;
        };
        let (kind, link) = match (kind, rest) {
            ("declare" | "addr", []) => (NoteKind::Declare, None),
            ("value", []) => (NoteKind::Value, None),
            ("assign", [Node(id), address, _]) => (NoteKind::Assign, Some((id.clone(), address.clone()))),
            _ => return None,
        };
        let [variable, expression, location] = [variable, expression, location].map(SmolStr::clone);
        Some(Self { kind, subject: subject.clone(), variable, expression, link, location, is_call })
    }

    /// Says whether it is a value note that named `old`.
    pub(super) fn replace(&mut self, function: &Function, old: Value, new: Value) -> bool {
        let mut has_named = false;
        for value in self.subject.values_mut() {
            if self.kind == NoteKind::Value && function.survivor(*value) == Some(old) {
                *value = new;
                has_named = true;
            }
        }
        has_named
    }

    fn operands(&self) -> [Metadata; 3] {
        [self.subject.clone(), Metadata::Node(self.variable.clone()), Metadata::Node(self.expression.clone())]
    }

    fn value_record(&self) -> DebugRecord {
        let operands = self.operands().into_iter().chain([Metadata::Node(self.location.clone())]);
        DebugRecord { kind: "#dbg_value".into(), operands: operands.collect() }
    }
}

impl Edit<'_> {
    /// A note that the variable of `note` has `value`. It belongs to no line.
    pub fn value_note(&mut self, note: &Note, value: Value) -> Note {
        let location = self.without_line(&note.location).unwrap_or_else(|| note.location.clone());
        Note { kind: NoteKind::Value, subject: Metadata::Value(value), link: None, location, ..note.clone() }
    }

    /// Puts a value note just before `inst`, after the records that are there or else ahead of them.
    pub fn add_note(&mut self, inst: InstId, note: &Note, is_ahead: bool) {
        if note.is_call {
            let arguments = self.note_arguments(note);
            let at = Position::before(self.function, inst);
            let call = self.call(at, "", "llvm.dbg.value", Types::VOID, &arguments);
            self.set_attachment(call, "dbg", Some(note.location.clone()));
        } else {
            let mut records = self.function.debug_records(inst).to_vec();
            records.insert(if is_ahead { 0 } else { records.len() }, note.value_record());
            self.apply(Change::SetDebugRecords { inst, records });
        }
    }

    /// `revise` keeps each note at `inst`, drops it, or makes another value note of it.
    pub fn revise_notes(&mut self, inst: InstId, revise: impl Fn(&Function, Note) -> Option<Note>) {
        let function = &*self.function;
        let revised = |note: Note| Some(revise(function, note.clone())).filter(|new| *new != Some(note));
        let mut records = Vec::new();
        let mut has_changed = false;
        for record in function.debug_records(inst) {
            let new = Note::of_record(record).and_then(revised);
            has_changed |= new.is_some();
            records.extend(new.map_or(Some(record.clone()), |note| note.as_ref().map(Note::value_record)));
        }
        let call = Note::of_call(function, inst).and_then(revised);
        if has_changed {
            self.apply(Change::SetDebugRecords { inst, records });
        }
        match call {
            Some(Some(note)) if self.function.calls_intrinsic(inst, "dbg.value") => {
                let arguments = self.note_arguments(&note).into_iter().enumerate();
                for (index, argument) in arguments {
                    self.set_operand(Use::new(inst, index), argument);
                }
            }
            Some(new) => {
                if let Some(note) = &new {
                    self.add_note(inst, note, false);
                }
                self.erase(inst);
            }
            None => {}
        }
    }

    /// Each value note that names `old` names what `value_in` gives for its block, if that gives anything.
    pub fn redirect_notes(
        &mut self,
        old: InstId,
        mut value_in: impl FnMut(&mut Self, BlockId) -> Option<Value>,
    ) {
        for host in self.mentions().hosts(old) {
            let Some(new) = self.function.block_of(host).and_then(|block| value_in(self, block)) else {
                continue;
            };
            self.replace_in_notes(host, old, new);
        }
    }

    pub fn replace_in_notes(&mut self, host: InstId, old: InstId, new: Value) {
        self.revise_notes(host, |function, mut note| {
            note.replace(function, Value::Inst(old), new);
            Some(note)
        });
    }

    fn note_arguments(&mut self, note: &Note) -> [Value; 3] {
        note.operands().map(|operand| self.constant(Types::METADATA, ConstantKind::Metadata(operand), ""))
    }
}
