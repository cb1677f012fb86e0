//! Stepping through a pipeline on one function.

use std::cell::RefCell;
use std::rc::Rc;

use crate::edit::{Subject, Trace};
use crate::error::Error;
use crate::ir::Module;
use crate::passes::{Action, Pass, Pipeline, is_optnone};
use crate::verify::load;
use crate::view::{Picture, Scene, Snapshot, Style};

/// A module that has been read and verified.
pub struct Source {
    module: Rc<RefCell<Module>>,
    /// Each defined function's name and number of blocks.
    pub(crate) functions: Vec<(String, usize)>,
}

impl Source {
    /// Reads and verifies LLVM's text IR.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let mut module = Module::index(text)?;
        let definitions = 0..module.definitions.len();
        let summary = |index| {
            load(&mut module, index).map(|function| (function.name.plain(), function.blocks().count()))
        };
        let functions = definitions.map(summary).collect::<Result<_, _>>()?;
        Ok(Self { module: Rc::new(RefCell::new(module)), functions })
    }

    /// The names of the defined functions, without `@`, quotes or escapes. Other methods take an index into these.
    pub fn functions(&self) -> impl Iterator<Item = &str> {
        self.functions.iter().map(|(name, _)| name.as_str())
    }

    /// The index of the function with this name, which may start with `@`.
    pub fn find(&self, name: &str) -> Option<usize> {
        let position = |name: &str| self.functions().position(|defined| defined == name);
        position(name).or_else(|| position(name.strip_prefix('@')?))
    }

    /// The index of the function to show when none is chosen: the first of those with the most blocks.
    pub fn default_function(&self) -> Result<usize, Error> {
        let largest = (0..self.functions.len()).rev().max_by_key(|&index| self.functions[index].1);
        largest.ok_or_else(|| Error::new("this IR defines no function, so there is no graph to draw"))
    }

    /// Runs `pipeline` on a function and records its steps. Like `opt`, it skips an `optnone` function.
    pub fn walk(&self, function: usize, pipeline: &Pipeline) -> Result<Walk, Error> {
        self.walk_with(function, pipeline, false)
    }

    pub(crate) fn walk_with(
        &self,
        index: usize,
        pipeline: &Pipeline,
        ignore_optnone: bool,
    ) -> Result<Walk, Error> {
        if index >= self.functions.len() {
            return Err(Error::new(format!("there is no function number {index}")));
        }
        pipeline.aim(&mut self.module.borrow_mut());
        let function = self.module.borrow_mut().parse_function(index)?;
        let module = self.module.borrow();
        let first_new = function.block_capacity();
        let is_skipped = !ignore_optnone
            && is_optnone(&module, &function)
            && pipeline.passes().any(|pass| matches!(pass.action, Action::Transform { .. }));
        let mut trace = Trace::new(&module, function);
        let passes = trace.record(&module, |editor| {
            let run = |pass: &'static Pass| {
                let first = editor.steps_taken();
                editor.begin_pass();
                match pass.action {
                    Action::Transform { run, .. } if !is_skipped => run(editor, &pipeline.settings),
                    Action::Module { steps, .. } => steps(editor, &pipeline.settings),
                    // A printer leaves analyses behind, on which later passes act.
                    Action::Print(print) => print(editor, &mut String::new()),
                    _ => {}
                }
                (pass, editor.steps_taken() - first)
            };
            pipeline.passes().map(run).collect()
        });
        Ok(Walk { module: self.module.clone(), trace, passes, is_skipped, first_new, recent: Vec::new() })
    }
}

/// One function and the steps that a pipeline took on it. Steps count from 1; 0 is the start.
pub struct Walk {
    pub(crate) module: Rc<RefCell<Module>>,
    pub(crate) trace: Trace,
    /// Each pass, and how many steps it took.
    pub(crate) passes: Vec<(&'static Pass, usize)>,
    is_skipped: bool,

    first_new: usize,
    /// One step's after is the next one's before.
    recent: Vec<(usize, Rc<Snapshot>)>,
}

impl Walk {
    /// The number of the last step.
    pub fn last_step(&self) -> usize {
        self.trace.steps().len()
    }

    /// Whether the passes were skipped because the function is `optnone`.
    pub fn is_skipped(&self) -> bool {
        self.is_skipped
    }

    /// Why each step was taken, in one sentence.
    pub fn reasons(&self) -> impl Iterator<Item = String> + '_ {
        self.trace.steps().iter().map(|step| step.reason.sentence(self.trace.function()))
    }

    /// The function after `step`, with what that step changed marked. A step past the last is the last.
    pub fn picture(&mut self, step: usize) -> Picture {
        self.scene(step.min(self.last_step()), Style::Flow).after
    }

    pub(crate) fn scene(&mut self, step: usize, style: Style) -> Scene {
        let before = step.checked_sub(1).map(|previous| self.snapshot(previous));
        let after = self.snapshot(step);
        Scene::of(before.as_deref(), &after, &self.subject(step), self.first_new, style)
    }

    pub(crate) fn subject(&self, step: usize) -> Subject {
        step.checked_sub(1).map(|index| self.trace.steps()[index].reason.subject()).unwrap_or_default()
    }

    pub(crate) fn snapshot(&mut self, step: usize) -> Rc<Snapshot> {
        if let Some((_, snapshot)) = self.recent.iter().find(|(known, _)| *known == step) {
            return snapshot.clone();
        }
        self.trace.seek(step);
        let snapshot = Rc::new(Snapshot::of(
            &self.module.borrow(),
            self.trace.function(),
            &self.trace.carried().probabilities,
        ));
        self.recent.retain(|(known, _)| known.abs_diff(step) == 1);
        self.recent.push((step, snapshot.clone()));
        snapshot
    }
}
