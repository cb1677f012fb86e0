//! A function with the steps that were taken on it, which can be wound back and forth.

use super::Edit;
use super::journal::{Carried, Journal, Step};
use crate::ir::{Function, Module};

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
    pub fn record<T>(&mut self, module: &Module, act: impl FnOnce(&mut Edit<'_>) -> T) -> T {
        self.steps.truncate(self.position);
        let mut edit = Edit::silent(module, &mut self.function);
        edit.journal = Some(Journal::new(&mut self.carried));
        let result = act(&mut edit);
        // What came after the last step has no next one to belong to.
        if let (Some(journal), Some(last)) = (&mut edit.journal, edit.steps.last_mut()) {
            last.delta.changes.append(&mut journal.delta.changes);
        }
        debug_assert!(
            edit.journal.is_none_or(|journal| journal.delta.changes.is_empty()),
            "a change has no step"
        );
        self.steps.extend(edit.steps);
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
