//! Changes made only to see whether they pay.
//!
//! A trial goes on between steps, and always ends with the function as it was: same use lists, same names,
//! nothing in the journal. What is worth keeping comes out as a `Script`, for a step to play.

use std::ops::Deref;

use super::{Edit, Editor};
use crate::ir::{Change, Constant, InstId, Instruction, Position, TypeId, Use, Value};

/// Gives the editor's `function()` and analyses too. It leaves blocks and terminators alone.
pub struct Trial<'t, 'a> {
    editor: &'t mut Editor<'a>,
    undo: Vec<Change>,
}

/// How far a trial had come.
#[derive(Clone, Copy)]
pub struct Savepoint(usize);

pub struct Script(Vec<Change>);

impl<'a> Editor<'a> {
    pub fn trial(&mut self) -> Trial<'_, 'a> {
        Trial { editor: self, undo: Vec::new() }
    }
}

impl Trial<'_, '_> {
    pub fn savepoint(&self) -> Savepoint {
        Savepoint(self.undo.len())
    }

    pub fn roll_back(&mut self, to: Savepoint) {
        for change in self.undo.drain(to.0..).rev() {
            self.editor.edit.function.apply(change);
        }
    }

    /// Rolls everything back, and returns the way to do it again.
    pub fn into_script(mut self) -> Script {
        let function = &mut *self.editor.edit.function;
        let mut redo: Vec<_> = self.undo.drain(..).rev().map(|change| function.apply(change)).collect();
        redo.reverse();
        Script(redo)
    }

    pub fn intern(&mut self, constant: Constant) -> Value {
        self.editor.edit.intern(constant)
    }

    /// The instruction gets its name when the script is played.
    pub fn insert(&mut self, at: Position, instruction: Instruction, operand: Value) -> InstId {
        let inst = self.editor.edit.function.create_inst(instruction);
        self.apply(Change::PlaceInst { inst, at: Some(at) });
        self.apply(Change::PushOperand { inst, value: operand, behind: None });
        inst
    }

    pub fn set_operand(&mut self, at: Use, value: Value) {
        self.apply(Change::SetOperand { at, value, behind: None });
    }

    /// Debug info goes on naming `inst`.
    pub fn redirect_uses(&mut self, inst: InstId, to: Value) {
        for at in self.function().uses(Value::Inst(inst)).collect::<Vec<_>>() {
            self.set_operand(at, to);
        }
    }

    pub fn retype(&mut self, inst: InstId, ty: TypeId) {
        let with = Box::new(Instruction { ty, ..self.function().inst(inst).clone() });
        self.apply(Change::Redefine { inst, with });
    }

    /// Replaces the uses of `inst`, and erases it.
    pub fn replace(&mut self, inst: InstId, with: Value) {
        self.redirect_uses(inst, with);
        self.apply(Change::ForwardDebugUses { inst, to: Some(with) });
        self.erase(inst);
    }

    pub fn erase(&mut self, inst: InstId) {
        let count = self.function().operands(inst).len();
        for _ in 0..count {
            self.apply(Change::PopOperand { inst });
        }
        self.apply(Change::PlaceInst { inst, at: None });
    }

    fn apply(&mut self, change: Change) {
        self.undo.push(self.editor.edit.function.apply(change));
    }
}

impl Drop for Trial<'_, '_> {
    fn drop(&mut self) {
        self.roll_back(Savepoint(0));
    }
}

impl<'a> Deref for Trial<'_, 'a> {
    type Target = Editor<'a>;

    fn deref(&self) -> &Editor<'a> {
        self.editor
    }
}

impl Script {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Edit<'_> {
    /// Nothing has changed since the trial. Its new instructions are all called `name`, made unique.
    /// Returns the instructions whose type has changed.
    pub fn play(&mut self, script: Script, name: &str) -> Vec<InstId> {
        let mut retyped = Vec::new();
        for change in script.0 {
            match change {
                Change::PlaceInst { inst, at: Some(at) } => {
                    self.apply(change);
                    self.rename(inst, name);
                    at.before.into_iter().for_each(|next| self.move_debug_records(next, inst));
                }
                Change::PlaceInst { inst, at: None } => self.erase(inst),
                Change::Redefine { inst, with } => {
                    self.redefine(inst, |inst| inst.ty = with.ty);
                    retyped.push(inst);
                }
                _ => self.apply(change),
            }
        }
        retyped
    }
}
