//! Debug info outside a loop follows a value through its phis, where there are any.

use rustc_hash::FxHashMap;

use crate::analysis::LoopId;
use crate::edit::Edit;
use crate::edit::ssa::{Note, NoteKind};
use crate::ir::{BlockId, Function, InstId, Value};

/// For each value, the instructions at which a note names it.
pub struct Mentions(FxHashMap<InstId, Vec<InstId>>);

impl Mentions {
    pub fn of(function: &Function) -> Self {
        let mut hosts = FxHashMap::<_, Vec<_>>::default();
        for host in function.blocks().flat_map(|block| function.insts(block)) {
            for mut note in Note::at(function, host).filter(|note| note.kind == NoteKind::Value) {
                let named =
                    note.subject.values_mut().iter().filter_map(|&value| function.survivor(value)?.as_inst());
                for value in named {
                    hosts.entry(value).or_default().push(host);
                }
            }
        }
        Self(hosts)
    }

    pub fn redirect(
        &mut self,
        edit: &mut Edit<'_>,
        id: LoopId,
        old: InstId,
        value_in: impl Fn(BlockId) -> Option<Value>,
    ) {
        for host in self.0.remove(&old).unwrap_or_default() {
            let outside = edit.function().block_of(host).filter(|&block| !edit.loops().contains(id, block));
            let Some(new) = outside.and_then(&value_in) else { continue };
            edit.revise_notes(host, |function, mut note| {
                let is_value = note.kind == NoteKind::Value;
                let is_old =
                    |value: &&mut Value| is_value && function.survivor(**value) == Some(Value::Inst(old));
                for value in note.subject.values_mut().iter_mut().filter(is_old) {
                    *value = new;
                }
                Some(note)
            });
            if let Some(phi) = new.as_inst() {
                self.0.entry(phi).or_default().push(host);
            }
        }
    }
}
