//! A function with the steps that were taken on it, which can be wound back and forth.

use super::Reason;
use crate::ir::{Change, Function};

pub struct Step {
    pub reason: Box<dyn Reason>,
    /// What takes the function across this step from the side that it is on now, last change first.
    pub(super) changes: Vec<Change>,
}

pub struct Trace {
    function: Function,
    steps: Vec<Step>,
    /// How many steps are applied.
    position: usize,
}

impl Trace {
    /// `function` is as the last of `steps` left it.
    pub fn new(function: Function, steps: Vec<Step>) -> Self {
        Self { function, position: steps.len(), steps }
    }

    pub fn function(&self) -> &Function {
        &self.function
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Leaves the first `position` steps applied.
    pub fn seek(&mut self, position: usize) {
        while self.position != position {
            let forwards = self.position < position;
            let step = &mut self.steps[if forwards { self.position } else { self.position - 1 }];
            step.changes = step.changes.drain(..).rev().map(|change| self.function.apply(change)).collect();
            self.position = if forwards { self.position + 1 } else { self.position - 1 };
        }
    }
}
