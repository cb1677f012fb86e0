//! What passes hold: an `Editor` to take steps with, and inside a step an `Edit` to change IR with.

use super::journal::{Carried, Journal};
use super::names::Names;
use super::{Kept, Mark, Place, Reason, Step};
use crate::analysis::Probabilities;
use crate::ir::{
    Attachment, Attributes, BlockId, Change, Function, InstId, Instruction, Module, Name, Position, Use,
    Value,
};

pub struct Editor<'a> {
    pub(super) edit: Edit<'a>,
    steps: Vec<Step>,
}

impl<'a> Editor<'a> {
    /// `Trace::record` makes these.
    pub(super) fn recording(
        module: &'a Module,
        function: &'a mut Function,
        carried: &'a mut Carried,
    ) -> Self {
        let mut editor = Self::silent(module, function);
        editor.edit.journal = Some(Journal::new(carried));
        editor
    }

    /// Changes the function and keeps no steps.
    pub fn silent(module: &'a Module, function: &'a mut Function) -> Self {
        let (names, kept, journal) = Default::default();
        Self { edit: Edit { module, function, names, kept, journal }, steps: Vec::new() }
    }

    /// Goes on with the analyses that an earlier editor of this function left.
    pub fn keeping(mut self, kept: Kept) -> Self {
        self.edit.kept = kept;
        self
    }

    pub fn into_kept(self) -> Kept {
        self.edit.kept
    }

    /// Whether anyone will see reasons and marks.
    pub fn is_recording(&self) -> bool {
        self.edit.journal.is_some()
    }

    pub fn steps_taken(&self) -> usize {
        self.steps.len()
    }

    /// The next step clears the marks of the pass before.
    pub fn begin_pass(&mut self) {
        self.edit.journal.iter_mut().for_each(Journal::begin_pass);
    }

    /// The probabilities that the picture shows, if steps are recorded.
    pub fn carried_probabilities(&self) -> Option<&Probabilities> {
        self.edit.journal.as_ref().map(Journal::probabilities)
    }

    pub fn facts(&self) -> crate::analysis::value::Facts<'_> {
        crate::analysis::value::Facts { module: self.module(), function: self.function(), dominators: None }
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
        if let Some(journal) = &mut self.edit.journal {
            let delta = journal.finish_step(self.edit.module, self.edit.function);
            self.steps.push(Step { reason: Box::new(reason), delta });
        }
        // The pass runs on to its end, and the caller refuses the walk.
        self.edit.journal.take_if(|_| self.steps.len() > crate::limits::RECORDED_STEPS);
    }

    /// A step that changes nothing, such as a refusal.
    pub fn decide(&mut self, reason: impl Reason + 'static) {
        self.step(|_| reason);
    }

    pub(super) fn into_steps(self) -> Vec<Step> {
        self.steps
    }
}

pub struct Edit<'a> {
    module: &'a Module,
    pub(super) function: &'a mut Function,
    pub(super) names: Names,
    pub(super) kept: Kept,
    pub(super) journal: Option<Journal<'a>>,
}

impl<'a> Edit<'a> {
    pub fn module(&self) -> &'a Module {
        self.module
    }

    pub fn mark(&mut self, place: Place, change: impl FnOnce(&mut Mark)) {
        if let Some(journal) = &mut self.journal {
            journal.mark(place, change);
        }
    }

    /// Makes the probabilities follow a swap of this two-way branch's successors.
    pub(super) fn swap_probabilities(&mut self, branch: InstId) {
        self.journal.iter_mut().for_each(|journal| journal.swap(branch));
    }

    /// Says that the weights which this step gives this terminator are the user's, and no measurement.
    pub fn weigh_by_hand(&mut self, terminator: InstId) {
        self.journal.iter_mut().for_each(|journal| journal.weighed_by_hand = Some(terminator));
    }

    pub fn function(&self) -> &Function {
        self.function
    }

    /// The way out for what no other method does.
    pub fn apply(&mut self, change: Change) {
        self.kept.notice(self.module, self.function, &change);
        match &mut self.journal {
            Some(journal) => {
                journal.notice(self.module, self.function, &change);
                journal.delta.changes.push(self.function.apply(change));
            }
            None => drop(self.function.apply(change)),
        }
    }

    /// `wanted`, with a number appended if it is taken. An empty name makes an unnamed value.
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

    /// `inst` has no uses but its own. If it is a terminator, the caller gives its block another.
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

    /// `inst` is a `call`, an `invoke` or a `callbr`.
    pub fn redefine_call(&mut self, inst: InstId, change: impl FnOnce(&mut crate::ir::Call)) {
        self.redefine(inst, |inst| change(inst.call_mut().expect("a call")));
    }

    /// Takes those of `flags` from `inst` that it has.
    pub fn drop_flags(&mut self, inst: InstId, flags: crate::ir::Flag) {
        self.redefine(inst, |inst| inst.flags.known -= flags);
    }

    /// Replaces the function's own attributes and attachments.
    pub fn set_header(&mut self, attributes: Attributes, attachments: Vec<Attachment>) {
        self.apply(Change::SetHeader { attributes: Box::new(attributes), attachments });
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
