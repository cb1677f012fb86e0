//! The module as one pass of a walk finds it: after the passes and the edits by hand that come before.

use super::{Script, Walk, script};
use crate::edit::{Editor, Trace};
use crate::error::Error;
use crate::ir::{Function, Module, print_module};
use crate::passes::{Pass, pgo};
use crate::verify::load;

pub struct Prelude<'a> {
    script: &'a Script,
    /// The function of the walk, and how many of its steps come before the pass.
    chosen: usize,
    pub steps: usize,
    passes: Vec<&'static Pass>,
}

impl<'a> Prelude<'a> {
    /// Before the first pass that is `wanted`. If there is none, before any pass.
    pub fn new(walk: &Walk, script: &'a Script, chosen: usize, wanted: impl Fn(&Pass) -> bool) -> Self {
        let find =
            |test: &dyn Fn(&Pass) -> bool| walk.groups().iter().position(|it| it.pass.is_some_and(test));
        let end = find(&wanted).or_else(|| find(&|_| true)).unwrap_or(walk.groups().len());
        let count = script.pipeline.passes().position(wanted).unwrap_or(0);
        let steps = walk.groups()[..end].iter().map(|group| group.steps).sum();
        Self { script, chosen, steps, passes: script.pipeline.passes().take(count).collect() }
    }

    /// Where counters are placed, or read.
    pub fn of_profile(walk: &Walk, script: &'a Script, chosen: usize) -> Self {
        Self::new(walk, script, chosen, |pass| [pgo::GENERATE.name, pgo::USE.name].contains(&pass.name))
    }

    /// Its blocks have the ids that they have in a walk.
    pub fn function(&self, module: &mut Module, index: usize) -> Result<Function, Error> {
        let mut function = load(module, index)?;
        if index == self.chosen && self.steps > 0 {
            let mut trace = Trace::new(module, function);
            self.script.play(module, &mut trace, self.steps);
            return Ok(trace.into_function());
        }
        let is_skipped = self.script.skips(module, &function);
        let mut editor = Editor::silent(module, &mut function);
        for pass in &self.passes {
            script::run(&mut editor, pass, &self.script.pipeline.settings, is_skipped);
        }
        Ok(function)
    }

    /// The whole module, unless nothing comes before the pass.
    pub fn text(&self, module: &mut Module) -> Result<Option<String>, Error> {
        if self.steps == 0 && self.passes.is_empty() {
            return Ok(None);
        }
        let definitions = 0..module.definitions.len();
        let functions =
            definitions.map(|index| self.function(module, index)).collect::<Result<Vec<_>, _>>()?;
        Ok(Some(print_module(module, &functions)))
    }
}
