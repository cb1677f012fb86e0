//! A function with the steps that were taken on it, which can be wound back and forth.

use super::journal::{Carried, Delta};
use super::{Editor, Reason};
use crate::ir::{Change, Function, Module};

pub struct Step {
    pub reason: Box<dyn Reason>,
    pub(super) delta: Delta,
}

impl Step {
    /// The changes that lead across the step, from the side that the function is on.
    pub fn changes(&self) -> &[Change] {
        &self.delta.changes
    }
}

pub struct Trace {
    function: Function,
    carried: Carried,
    steps: Vec<Step>,
    /// How many steps are applied.
    position: usize,
}

impl Trace {
    pub fn new(module: &Module, function: Function) -> Self {
        Self { carried: Carried::at_start(module, &function), function, steps: Vec::new(), position: 0 }
    }

    /// Takes new steps from the present position, in place of any that followed it.
    pub fn record<T>(&mut self, module: &Module, act: impl FnOnce(&mut Editor<'_>) -> T) -> T {
        self.steps.truncate(self.position);
        let mut editor = Editor::recording(module, &mut self.function, &mut self.carried);
        let result = act(&mut editor);
        self.steps.extend(editor.into_steps());
        self.position = self.steps.len();
        result
    }

    pub fn function(&self) -> &Function {
        &self.function
    }

    pub fn into_function(self) -> Function {
        self.function
    }

    pub fn carried(&self) -> &Carried {
        &self.carried
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Leaves the first `position` steps applied.
    pub fn seek(&mut self, position: usize) {
        while self.position != position {
            let forwards = self.position < position;
            let step = &mut self.steps[if forwards { self.position } else { self.position - 1 }];
            step.delta.cross(&mut self.function, &mut self.carried);
            self.position = if forwards { self.position + 1 } else { self.position - 1 };
        }
    }
}
