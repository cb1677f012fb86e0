//! What passes hold: an `Editor` to take steps with, and inside a step an `Edit` to change IR with.

use super::names::Names;
use super::{Reason, Step};
use crate::ir::{BlockId, Change, Function, InstId, Instruction, Module, Name, Position, Use, Value};

pub struct Editor<'a> {
    edit: Edit<'a>,
    steps: Vec<Step>,
}

impl<'a> Editor<'a> {
    pub fn recording(module: &'a Module, function: &'a mut Function) -> Self {
        Self {
            edit: Edit { module, function, names: Names::default(), undo: Some(Vec::new()) },
            steps: Vec::new(),
        }
    }

    /// Changes the function and keeps no steps.
    pub fn silent(module: &'a Module, function: &'a mut Function) -> Self {
        Self { edit: Edit { module, function, names: Names::default(), undo: None }, steps: Vec::new() }
    }

    pub fn module(&self) -> &'a Module {
        self.edit.module
    }

    pub fn function(&self) -> &Function {
        self.edit.function
    }

    /// Takes a step: `rewrite` makes its changes and says why.
    pub fn step<R: Reason + 'static>(&mut self, rewrite: impl FnOnce(&mut Edit<'a>) -> R) {
        let reason = rewrite(&mut self.edit);
        if let Some(undo) = &mut self.edit.undo {
            self.steps.push(Step { reason: Box::new(reason), changes: std::mem::take(undo) });
        }
    }

    /// A step that changes nothing, such as a refusal.
    pub fn decide(&mut self, reason: impl Reason + 'static) {
        self.step(|_| reason);
    }

    pub fn into_steps(self) -> Vec<Step> {
        self.steps
    }
}

pub struct Edit<'a> {
    module: &'a Module,
    function: &'a mut Function,
    names: Names,
    undo: Option<Vec<Change>>,
}

impl Edit<'_> {
    pub fn function(&self) -> &Function {
        self.function
    }

    pub(super) fn apply(&mut self, change: Change) {
        let inverse = self.function.apply(change);
        if let Some(undo) = &mut self.undo {
            undo.push(inverse);
        }
    }

    /// `wanted`, with a number appended if it is taken.
    pub fn fresh_name(&mut self, wanted: &str) -> Name {
        let (name, suffix) = self.names.claim(self.function, wanted);
        if suffix != self.function.name_suffix() {
            self.apply(Change::SetNameSuffix(suffix));
        }
        name
    }

    /// An empty block, which the caller must give a terminator.
    pub fn insert_block(&mut self, name: &str, after: BlockId) -> BlockId {
        let name = self.fresh_name(name);
        let block = self.function.create_block(name);
        self.apply(Change::PlaceBlock { block, after: Some(after) });
        block
    }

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

    /// `inst` is no terminator, and has no uses but its own.
    pub fn erase(&mut self, inst: InstId) {
        let operands = self.function.operands(inst).len();
        for _ in 0..operands {
            self.apply(Change::PopOperand { inst });
        }
        if let Some(next) = self.function.next_inst(inst) {
            self.move_debug_records(inst, next);
        }
        self.names.release(self.function.inst(inst).name.as_ref());
        self.apply(Change::PlaceInst { inst, at: None });
    }

    pub fn set_operand(&mut self, at: Use, value: Value) {
        self.apply(Change::SetOperand { at, value, behind: None });
    }

    /// Like LLVM, takes the newest use first, which reverses their order.
    pub fn replace_uses(&mut self, inst: InstId, with: Value) {
        for at in self.function.uses(Value::Inst(inst)).collect::<Vec<_>>() {
            self.set_operand(at, with);
        }
        self.apply(Change::ForwardDebugUses { inst, to: Some(with) });
    }

    pub fn redefine(&mut self, inst: InstId, change: impl FnOnce(&mut Instruction)) {
        let mut with = Box::new(self.function.inst(inst).clone());
        change(&mut with);
        self.apply(Change::Redefine { inst, with });
    }

    /// Puts the records of `from` ahead of those of `to`.
    fn move_debug_records(&mut self, from: InstId, to: InstId) {
        if !self.function.debug_records(from).is_empty() {
            let records = [self.function.debug_records(from), self.function.debug_records(to)].concat();
            self.apply(Change::SetDebugRecords { inst: from, records: Vec::new() });
            self.apply(Change::SetDebugRecords { inst: to, records });
        }
    }
}
