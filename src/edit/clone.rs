//! Copying instructions and blocks.

use rustc_hash::FxHashMap;

use super::Edit;
use crate::analysis::effects::Effects;
use crate::analysis::value::Simplified;
use crate::ir::{
    BlockId, Change, ConstantKind, DebugRecord, InstId, Metadata, Name, Opcode, Position, Value,
};

/// What stands for each original value among the copies. A value that it lacks stands for itself.
pub type ValueMap = FxHashMap<Value, Value>;

pub fn mapped(copies: &ValueMap, value: Value) -> Value {
    copies.get(&value).copied().unwrap_or(value)
}

impl Edit<'_> {
    /// A copy of `inst`, with its flags and its metadata, that uses `copies` in place of their originals.
    pub fn clone_inst(&mut self, inst: InstId, at: Position, name: &str, copies: &ValueMap) -> InstId {
        let originals: Vec<_> = self.function.operands(inst).collect();
        let operands: Vec<_> =
            originals.into_iter().map(|value| self.mapped_operand(value, copies)).collect();
        self.build(at, name, self.function.inst(inst).clone(), operands)
    }

    /// Copies `inst` under its own name, and notes in `copies` what stands for it: what `simplify` finds the copy
    /// equal to, or else the copy. Returns the copy, unless it was needless.
    pub fn clone_simplified(
        &mut self,
        inst: InstId,
        at: Position,
        copies: &mut ValueMap,
        simplify: impl FnOnce(&Self, InstId) -> Option<Simplified>,
    ) -> Option<InstId> {
        let copy = self.clone_inst(inst, at, "", copies);
        let simpler = simplify(self, copy).map(|simplified| self.value_of(simplified));
        copies.insert(Value::Inst(inst), simpler.unwrap_or(Value::Inst(copy)));
        if simpler.is_some() && !Effects::of(self.module, self.function, copy).has_side_effects() {
            self.erase(copy);
            return None;
        }
        if let Some(Name::Text(name)) = self.function.inst(inst).name.clone() {
            self.rename(copy, &name);
        }
        Some(copy)
    }

    /// LLVM's `CloneBasicBlock`, with the operands remapped and the successors' phis told. No edge leads to the
    /// copy yet, and its own phis have the entries of the original's. Each name gets `suffix`.
    pub fn clone_block(&mut self, block: BlockId, suffix: &str, after: BlockId) -> (BlockId, ValueMap) {
        let suffixed = |name: Option<&Name>| match name {
            Some(Name::Text(text)) => format!("{text}{suffix}"),
            _ => String::new(),
        };
        let clone = self.insert_block(&suffixed(Some(self.function.block_name(block))), after);
        let mut copies = ValueMap::default();
        let on_entry = ValueMap::default();
        for inst in self.function.insts(block).collect::<Vec<_>>() {
            let name = suffixed(self.function.inst(inst).name.as_ref());
            // A phi reads its operands before the block starts.
            let known = if self.function.opcode(inst) == Opcode::Phi { &on_entry } else { &copies };
            let copy = self.clone_inst(inst, Position::end(clone), &name, known);
            self.clone_debug_records(inst, copy, &copies);
            copies.insert(Value::Inst(inst), Value::Inst(copy));
        }
        for to in self.function.successors(clone).collect::<Vec<_>>() {
            self.copy_phi_entries(to, [block, clone], &copies);
        }
        (clone, copies)
    }

    /// A new edge from `copy` brings the phis of `to` what the edge from `original` does, or the copy of that.
    pub fn copy_phi_entries(&mut self, to: BlockId, [original, copy]: [BlockId; 2], copies: &ValueMap) {
        for phi in self.function.phis(to).collect::<Vec<_>>() {
            let value = mapped(copies, self.function.incoming_value(phi, original));
            self.add_phi_entry(phi, value, copy);
        }
    }

    /// Puts copies of the records of `original` after those that `host` has.
    pub fn clone_debug_records(&mut self, original: InstId, host: InstId, copies: &ValueMap) {
        let records = self.mapped_records(self.function.debug_records(original), copies);
        self.append_debug_records(host, records);
    }

    pub fn mapped_records(&self, records: &[DebugRecord], copies: &ValueMap) -> Vec<DebugRecord> {
        let mut records = records.to_vec();
        for operand in records.iter_mut().flat_map(|record| &mut record.operands) {
            self.map_metadata(operand, copies);
        }
        records
    }

    pub fn append_debug_records(&mut self, host: InstId, added: Vec<DebugRecord>) {
        if !added.is_empty() {
            let records = self.function.debug_records(host).iter().cloned().chain(added).collect();
            self.apply(Change::SetDebugRecords { inst: host, records });
        }
    }

    /// An argument of type `metadata` may name values too.
    fn mapped_operand(&mut self, value: Value, copies: &ValueMap) -> Value {
        if let Some(constant) = self.function.constant(value)
            && let ConstantKind::Metadata(Metadata::Value(_) | Metadata::ArgList(_)) = constant.kind
        {
            let mut constant = constant.clone();
            if let ConstantKind::Metadata(metadata) = &mut constant.kind {
                self.map_metadata(metadata, copies);
            }
            return self.intern(constant);
        }
        mapped(copies, value)
    }

    fn map_metadata(&self, metadata: &mut Metadata, copies: &ValueMap) {
        for value in metadata.values_mut() {
            *value = mapped(copies, self.function.survivor(*value).unwrap_or(*value));
        }
    }
}
