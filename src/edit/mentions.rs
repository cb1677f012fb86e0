//! Where debug info names each value. It is in no use list, so this index stands in for one.

use rustc_hash::FxHashMap;

use crate::ir::{Change, ConstantKind, DebugRecord, Function, InstId, Metadata, Value};

/// For each value, the instructions that have named it in a record or an argument. Some may no longer do so.
#[derive(Default)]
pub struct Mentions(FxHashMap<InstId, Vec<InstId>>);

impl Mentions {
    pub fn of(function: &Function) -> Self {
        let mut mentions = Self::default();
        for host in function.blocks().flat_map(|block| function.insts(block)) {
            mentions.add_records(function, host, function.debug_records(host));
            for operand in function.operands(host) {
                mentions.add_operand(function, host, operand);
            }
        }
        mentions
    }

    /// Each once.
    pub fn hosts(&self, value: InstId) -> Vec<InstId> {
        let mut hosts = self.0.get(&value).cloned().unwrap_or_default();
        hosts.sort_unstable();
        hosts.dedup();
        hosts
    }

    /// Called before `change` is applied.
    pub fn notice(&mut self, function: &Function, change: &Change) {
        match *change {
            Change::SetDebugRecords { inst, ref records } => self.add_records(function, inst, records),
            Change::PushOperand { inst, value, .. } => self.add_operand(function, inst, value),
            Change::SetOperand { at, value, .. } => self.add_operand(function, at.user, value),
            Change::ForwardDebugUses { inst, to: Some(Value::Inst(heir)) } => {
                let hosts = self.hosts(inst);
                if !hosts.is_empty() {
                    self.0.entry(heir).or_default().extend(hosts);
                }
            }
            _ => {}
        }
    }

    fn add_records(&mut self, function: &Function, host: InstId, records: &[DebugRecord]) {
        for subject in records.iter().filter_map(|record| record.operands.first()) {
            self.add(function, host, subject);
        }
    }

    fn add_operand(&mut self, function: &Function, host: InstId, operand: Value) {
        if let Some(ConstantKind::Metadata(subject)) = function.constant(operand).map(|it| &it.kind) {
            self.add(function, host, subject);
        }
    }

    fn add(&mut self, function: &Function, host: InstId, subject: &Metadata) {
        let named = match subject {
            Metadata::Node(_) => &[],
            Metadata::Value(value) => std::slice::from_ref(value),
            Metadata::ArgList(values) => values.as_slice(),
        };
        for value in named.iter().filter_map(|&value| function.survivor(value)?.as_inst()) {
            self.0.entry(value).or_default().push(host);
        }
    }
}
