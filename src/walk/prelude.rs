//! The module as one pass of a script finds it: after the passes and the edits by hand that come before.

use super::script::{self, Placed, Script};
use crate::edit::Edit;
use crate::error::Error;
use crate::ir::{Function, Module, print_module};
use crate::passes::{Pass, pgo};
use crate::verify::load;

pub struct Prelude<'a> {
    script: &'a Script,
    /// How many passes come before.
    passes: usize,
}

impl<'a> Prelude<'a> {
    /// Before the first pass that is `wanted`. If there is none, before any pass.
    pub fn new(script: &'a Script, wanted: impl Fn(&Pass) -> bool) -> Self {
        Self { script, passes: script.pipeline.passes().position(wanted).unwrap_or(0) }
    }

    /// Where counters are placed, or read.
    pub fn of_profile(script: &'a Script) -> Self {
        Self::new(script, |pass| [pgo::GENERATE.name, pgo::USE.name].contains(&pass.name))
    }

    /// Those of a function's edits that come before. One that follows an interruption has started no pass
    /// itself.
    fn edits(&self, index: usize) -> impl Iterator<Item = &Placed> {
        self.script.edits_of(index).take_while(|edit| edit.passes <= self.passes)
    }

    /// Its blocks have the ids that they have in a walk.
    pub fn function(&self, module: &mut Module, index: usize) -> Result<Function, Error> {
        let mut function = load(module, index)?;
        if self.edits(index).next().is_some() {
            let mut player = self.script.start(module, function);
            for edit in self.edits(index) {
                player.place(module, edit);
            }
            player.run(module, self.passes, usize::MAX);
            return Ok(player.into_counted(module));
        }
        let is_skipped = self.script.skips(module, &function);
        let mut edit = Edit::silent(module, &mut function);
        for invocation in self.script.pipeline.invocations().take(self.passes) {
            script::run(&mut edit, invocation, &self.script.pipeline.settings, is_skipped);
        }
        Ok(function)
    }

    /// The whole module, unless nothing comes before the pass.
    pub fn text(&self, module: &mut Module) -> Result<Option<String>, Error> {
        let definitions = 0..module.definitions.len();
        if self.passes == 0 && definitions.clone().all(|index| self.edits(index).next().is_none()) {
            return Ok(None);
        }
        let functions =
            definitions.map(|index| self.function(module, index)).collect::<Result<Vec<_>, _>>()?;
        Ok(Some(print_module(module, &functions)))
    }
}
