//! Renaming: a depth-first walk that carries each slot's current value, hands it to phis and loads, and takes
//! the next from stores.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::Round;
use super::placement::{Arrival, Placement};
use crate::edit::{Context, Edit, Entry, Ledger};
use crate::ir::{Function, InstId, Opcode, Use, Value};
use crate::passes::why::why;
use crate::passes::wording::inst_name;

#[derive(Clone, Default)]
struct Content {
    /// Nothing before the first store.
    value: Option<Value>,
    /// Of the last store, in the source.
    location: Option<SmolStr>,
}

/// What each slot holds at this point of the walk.
struct Contents {
    current: FxHashMap<InstId, Content>,
    /// For going back to an earlier point.
    overwritten: Vec<(InstId, Content)>,
}

impl Contents {
    fn value(&self, edit: &mut Edit<'_>, slot: InstId) -> Value {
        let ty = edit.function().inst(slot).element().expect("an alloca holds a type");
        self.current[&slot].value.unwrap_or_else(|| edit.undef(ty))
    }

    fn set(&mut self, slot: InstId, value: Value, location: Option<SmolStr>) {
        let old = self.current.insert(slot, Content { value: Some(value), location });
        self.overwritten.extend(old.map(|old| (slot, old)));
    }

    fn go_back(&mut self, point: usize) {
        self.current.extend(self.overwritten.drain(point..).rev());
    }

    /// The slot that `inst` loads or stores, if it is one of these.
    fn slot_of(&self, function: &Function, inst: InstId) -> Option<InstId> {
        let is_access = matches!(function.opcode(inst), Opcode::Load | Opcode::Store);
        function
            .operands(inst)
            .next_back()?
            .as_inst()
            .filter(|slot| is_access && self.current.contains_key(slot))
    }
}

impl Round<'_> {
    pub(super) fn rename(&self, edit: &mut Edit<'_>, placement: &Placement<'_>) {
        let current = placement.slots.iter().map(|&slot| (slot, Content::default())).collect();
        let mut contents = Contents { current, overwritten: Vec::new() };
        let mut point_at_end = SecondaryMap::new();
        for arrival @ &Arrival { from, to: block, .. } in &placement.arrivals {
            contents.go_back(from.map_or(0, |from| point_at_end[from]));
            if let (Some(from), phis @ [_, ..]) = (from, &*placement.phis[block]) {
                edit.step(|edit| {
                    let fill = |&(phi, slot)| (phi, self.fill(edit, &mut contents, arrival, phi, slot));
                    let rows: Vec<_> = phis.iter().rev().map(fill).collect();
                    why!(from, block, phis = Vec::from_iter(rows.iter().map(|row| row.0));
                        "Fill phis: {from} → {block}",
                        "What each slot holds at the end of {from} becomes that edge's entry in {phis}.")
                    .ledger(move |before| table(before, "The new entries", "Phi", &rows))
                });
            }
            if arrival.entries.start > 0 {
                continue;
            }
            let function = edit.function();
            let with_slot = |inst| Some((inst, contents.slot_of(function, inst)?));
            let accesses: Vec<_> = function.insts(block).filter_map(with_slot).collect();
            if !accesses.is_empty() {
                edit.step(|edit| {
                    let pass = |(inst, slot)| (inst, self.pass(edit, &mut contents, inst, slot));
                    let rows: Vec<_> = accesses.into_iter().map(pass).collect();
                    why!(block; "Rename in {block}",
                        "Going down {block}, each store gives its slot a new current value, and each load is \
                         replaced by the current value.")
                    .ledger(move |before| table(before, "The current values", "Access", &rows))
                });
            }
            point_at_end[block] = contents.overwritten.len();
        }
    }

    /// Hands a phi its slot's value, and returns that.
    fn fill(
        &self,
        edit: &mut Edit<'_>,
        contents: &mut Contents,
        arrival: &Arrival,
        phi: InstId,
        slot: InstId,
    ) -> Value {
        let value = contents.value(edit, slot);
        let location = contents.current[&slot].location.clone();
        for index in arrival.entries.clone() {
            edit.set_operand(Use::new(phi, index), value);
        }
        if arrival.entries.start == 0 {
            if let Some(node) = &location {
                edit.set_attachment(phi, "dbg", Some(node.clone()));
            }
            self.variables.note_phi(edit, slot, phi);
        } else if let Some(old) = edit.function().inst(phi).attachment("dbg").cloned() {
            let merged = location.as_ref().and_then(|new| edit.merged_location(&old.node, new));
            edit.set_attachment(phi, "dbg", merged);
        }
        contents.set(slot, Value::Inst(phi), location);
        value
    }

    /// Takes out a load or a store, and returns the slot's value after it.
    fn pass(&self, edit: &mut Edit<'_>, contents: &mut Contents, inst: InstId, slot: InstId) -> Value {
        let function = edit.function();
        if function.opcode(inst) == Opcode::Store {
            let location = function.inst(inst).attachment("dbg").map(|location| location.node.clone());
            contents.set(slot, function.operand(inst, 0), location);
            self.remove_store(edit, slot, inst);
        } else {
            let value = contents.value(edit, slot);
            self.replace_load(edit, inst, value);
        }
        contents.value(edit, slot)
    }
}

fn table(before: &Context<'_>, title: &str, heading: &'static str, rows: &[(InstId, Value)]) -> Ledger {
    let row = |&(inst, value): &(InstId, Value)| {
        let is_phi = before.function.opcode(inst) == Opcode::Phi;
        let label = if is_phi { inst_name(before.function, inst) } else { before.instruction(inst) };
        Entry::code(label, [before.value(value)])
    };
    Ledger {
        title: title.into(),
        columns: vec![heading, "Value"],
        rows: rows.iter().map(row).collect(),
        ..Ledger::default()
    }
}
