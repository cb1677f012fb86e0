//! Copying instructions and blocks.

use rustc_hash::FxHashMap;

use super::Edit;
use crate::ir::{BlockId, Change, InstId, Metadata, Name, Opcode, Position, Value};

/// What stands for each original value among the copies. A value that it lacks stands for itself.
pub type ValueMap = FxHashMap<Value, Value>;

fn mapped(copies: &ValueMap, value: Value) -> Value {
    copies.get(&value).copied().unwrap_or(value)
}

impl Edit<'_> {
    /// A copy of `inst`, with its flags and its metadata, that uses `copies` in place of their originals.
    pub fn clone_inst(&mut self, inst: InstId, at: Position, name: &str, copies: &ValueMap) -> InstId {
        let operands: Vec<_> = self.function.operands(inst).map(|value| mapped(copies, value)).collect();
        self.build(at, name, self.function.inst(inst).clone(), operands)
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
            for phi in self.function.phis(to).collect::<Vec<_>>() {
                let value = mapped(&copies, self.function.incoming_value(phi, block));
                self.add_phi_entry(phi, value, clone);
            }
        }
        (clone, copies)
    }

    fn clone_debug_records(&mut self, original: InstId, copy: InstId, copies: &ValueMap) {
        let mut records = self.function.debug_records(original).to_vec();
        for value in records.iter_mut().flat_map(|record| &mut record.operands).flat_map(Metadata::values_mut)
        {
            *value = mapped(copies, self.function.survivor(*value).unwrap_or(*value));
        }
        if !records.is_empty() {
            self.apply(Change::SetDebugRecords { inst: copy, records });
        }
    }
}
