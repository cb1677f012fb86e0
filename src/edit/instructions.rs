//! Inserting, moving, replacing and erasing instructions.

use super::Edit;
use crate::analysis::value::Simplified;
use crate::ir::{Call, Change, Flag, InstId, Instruction, Name, Position, Use, Value};

impl Edit<'_> {
    /// `wanted`, with a number appended if it is taken. An empty name makes an unnamed value.
    pub fn fresh_name(&mut self, wanted: &str) -> Name {
        debug_assert!(self.trial.is_none(), "a name cannot be given back");
        let (name, suffix) = self.names.claim(self.function, wanted);
        if suffix != self.function.name_suffix() {
            self.apply(Change::SetNameSuffix(suffix));
        }
        name
    }

    /// Gives `inst`, which has a value, a fresh name.
    pub fn rename(&mut self, inst: InstId, wanted: &str) {
        self.names.vacate(self.function, Value::Inst(inst));
        let name = self.fresh_name(wanted);
        self.redefine(inst, |inst| inst.name = Some(name));
    }

    /// `instruction` keeps the name that it has. `build` finds it one.
    pub fn insert(
        &mut self,
        at: Position,
        instruction: Instruction,
        operands: impl IntoIterator<Item = Value>,
    ) -> InstId {
        let inst = self.function.create_inst(instruction);
        self.apply(Change::PlaceInst { inst, at: Some(at) });
        for value in operands {
            self.apply(Change::PushOperand { inst, value, behind: None });
        }
        if let Some(next) = at.before {
            // Debug records stay with the code that came before them.
            self.move_debug_records(next, inst);
        }
        inst
    }

    /// Debug records stay where they were.
    pub fn move_inst(&mut self, inst: InstId, to: Position) {
        if let Some(next) = self.function.next_inst(inst) {
            self.move_debug_records(inst, next);
        }
        self.apply(Change::PlaceInst { inst, at: Some(to) });
        if let Some(next) = to.before {
            self.move_debug_records(next, inst);
        }
    }

    /// `inst` has no uses but its own. If it is a terminator, the caller gives its block another.
    pub fn erase(&mut self, inst: InstId) {
        let operands = self.function.operands(inst).len();
        for _ in 0..operands {
            self.apply(Change::PopOperand { inst });
        }
        if let Some(next) = self.function.next_inst(inst) {
            self.move_debug_records(inst, next);
        }
        if self.trial.is_none() {
            self.names.release(self.function.inst(inst).name.as_ref());
        }
        self.apply(Change::PlaceInst { inst, at: None });
    }

    pub fn set_operand(&mut self, at: Use, value: Value) {
        self.apply(Change::SetOperand { at, value, behind: None });
    }

    /// Like `replace_uses`, but debug info goes on naming `inst`.
    pub fn redirect_uses(&mut self, inst: InstId, to: Value) {
        let uses: Vec<_> = self.function.uses(Value::Inst(inst)).collect();
        for &at in &uses {
            self.set_operand(at, to);
            if let Some(block) = self.function.block_of(at.user) {
                self.touch(block);
            }
        }
        if let Some(log) = &mut self.trial {
            log.record_replacement(uses.len());
        }
    }

    /// LLVM's `replaceAllUsesWith`. It takes the newest use first, which reverses their order.
    pub fn replace_uses(&mut self, inst: InstId, with: Value) {
        self.redirect_uses(inst, with);
        self.apply(Change::ForwardDebugUses { inst, to: Some(with) });
    }

    /// Replaces the uses of `inst`, and erases it.
    pub fn replace(&mut self, inst: InstId, with: Value) {
        self.replace_uses(inst, with);
        self.erase(inst);
    }

    /// Inserts an instruction that takes over the name and the uses of `old`, which is erased.
    pub fn succeed(&mut self, old: InstId, at: Position, new: Instruction, operands: &[Value]) -> InstId {
        let name = self.function.inst(old).name.clone();
        let new = self.insert(at, Instruction { name, ..new }, operands.iter().copied());
        self.replace(old, Value::Inst(new));
        self.names.retain(self.function.inst(new).name.as_ref());
        new
    }

    /// Like `replace`. Returns what stands for `inst`.
    pub fn replace_by_simplified(&mut self, inst: InstId, simplified: Simplified) -> Value {
        let value = self.value_of(simplified);
        self.replace(inst, value);
        value
    }

    pub fn redefine(&mut self, inst: InstId, change: impl FnOnce(&mut Instruction)) {
        let mut with = Box::new(self.function.inst(inst).clone());
        change(&mut with);
        self.apply(Change::Redefine { inst, with });
    }

    /// `inst` is a `call`, an `invoke` or a `callbr`.
    pub fn redefine_call(&mut self, inst: InstId, change: impl FnOnce(&mut Call)) {
        self.redefine(inst, |inst| change(inst.call_mut().expect("a call")));
    }

    /// Takes those of `flags` from `inst` that it has.
    pub fn drop_flags(&mut self, inst: InstId, flags: Flag) {
        self.redefine(inst, |inst| inst.flags.known -= flags);
    }

    pub fn drop_debug_records(&mut self, inst: InstId) {
        if !self.function.debug_records(inst).is_empty() {
            self.apply(Change::SetDebugRecords { inst, records: Vec::new() });
        }
    }

    /// Puts the records of `from` ahead of those of `to`.
    pub fn move_debug_records(&mut self, from: InstId, to: InstId) {
        if !self.function.debug_records(from).is_empty() {
            let records = [self.function.debug_records(from), self.function.debug_records(to)].concat();
            self.apply(Change::SetDebugRecords { inst: from, records: Vec::new() });
            self.apply(Change::SetDebugRecords { inst: to, records });
        }
    }
}
