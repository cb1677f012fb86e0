//! The slots that need no phi: unused ones, those with one store, and those within one block.

use super::Round;
use super::access::accesses;
use crate::analysis::value::Facts;
use crate::edit::Edit;
use crate::ir::{BlockId, InstId, Opcode, Value};
use crate::passes::why::why;

impl Round<'_> {
    /// Says whether the slot is gone. If not, some of its loads may be.
    pub(super) fn try_shortcuts(&mut self, edit: &mut Edit<'_>, slot: InstId) -> bool {
        let function = edit.function();
        let blocks = || function.uses(Value::Inst(slot)).map(|at| function.block_of_use(at));
        let Some(first) = blocks().next() else {
            edit.step(|edit| {
                edit.erase(slot);
                why!(slot; "Remove {slot}", "Nothing loads or stores {slot}.")
            });
            return true;
        };
        let is_local = blocks().all(|block| block == first);
        let stores = accesses(function, slot, Opcode::Store);
        matches!(*stores, [store] if self.forward_only_store(edit, slot, store))
            || (is_local && self.forward_within(edit, first, slot, stores))
    }

    fn forward_only_store(&mut self, edit: &mut Edit<'_>, slot: InstId, store: InstId) -> bool {
        let module = edit.module();
        let function = edit.function();
        let value = function.operand(store, 0);
        // A load that comes too early reads `undef`, which any value but poison may stand for.
        let is_always_good = value.as_inst().is_none()
            && Facts { module, function, dominators: None }.is_never_poison(value, None);
        let follows = |&load: &InstId| match [store, load].map(|inst| function.block_of(inst)) {
            [Some(upper), Some(lower)] if upper != lower => self.dominators.dominates(upper, lower),
            _ => self.position[store] < self.position[load],
        };
        let loads = accesses(function, slot, Opcode::Load);
        let has_early_load = !loads.iter().all(follows);
        let (loads, left): (Vec<_>, Vec<_>) =
            loads.into_iter().partition(|load| is_always_good || follows(load));
        if loads.is_empty() && !left.is_empty() {
            return false;
        }
        let is_done = left.is_empty();
        edit.step(|edit| {
            for &load in &loads {
                self.replace_load(edit, load, edit.function().operand(store, 0));
            }
            if !is_done {
                return why!(slot, value, loads, left; "Forward {value} to some loads of {slot}",
                    "The only store to {slot} dominates {loads}, which must read {value}. It may not have \
                     run before {left}, so the slot stays for now.");
            }
            self.variables.note_only_store(edit, slot, store);
            self.remove_store(edit, slot, store);
            self.remove_slot(edit, slot);
            if loads.is_empty() {
                why!(slot; "Remove {slot}", "{slot} is stored once and never loaded.")
            } else if has_early_load {
                why!(slot, value, loads; "{slot} is always {value}",
                    "The only store to {slot} writes {value}, which replaces {loads}. A load that runs \
                     before the store reads undef, and that may be {value} too.")
            } else {
                why!(slot, value, loads; "{slot} is always {value}",
                    "The only store to {slot} dominates every load, so {value} replaces {loads}.")
            }
        });
        is_done
    }

    fn forward_within(
        &mut self,
        edit: &mut Edit<'_>,
        block: BlockId,
        slot: InstId,
        stores: Vec<InstId>,
    ) -> bool {
        let mut sorted = stores.clone();
        sorted.sort_by_key(|&store| self.position[store]);
        let store_before = |load| {
            sorted[..sorted.partition_point(|&store| self.position[store] < self.position[load])]
                .last()
                .copied()
        };
        let loads = accesses(edit.function(), slot, Opcode::Load);
        // In a loop, a load ahead of the first store reads what the last one wrote, and that takes a phi.
        let sources = loads.iter().map(|&load| (load, store_before(load)));
        let sources: Vec<_> = sources.take_while(|(_, store)| store.is_some() || stores.is_empty()).collect();
        let early = loads.get(sources.len()).copied();
        if sources.is_empty() && early.is_some() {
            return false;
        }
        edit.step(|edit| {
            for &(load, store) in &sources {
                let value = store.map(|store| edit.function().operand(store, 0));
                let value = value.unwrap_or_else(|| edit.undef(edit.function().inst(load).ty));
                self.replace_load(edit, load, value);
            }
            if let Some(early) = early {
                return why!(slot, block, early; "Forward some stores to {slot}",
                    "Later loads of {slot} in {block} take the value of the store before them. No store \
                     comes before {early}, so the slot stays for now.");
            }
            for &store in &stores {
                self.remove_store(edit, slot, store);
            }
            self.remove_slot(edit, slot);
            if stores.is_empty() {
                why!(slot, loads; "{slot} is undef", "Nothing is ever stored to {slot}, so undef \
                     replaces {loads}.")
            } else {
                why!(slot, block; "Promote {slot} within {block}",
                    "Only {block} uses {slot}, so each load takes the value of the last store before it.")
            }
        });
        early.is_none()
    }
}
