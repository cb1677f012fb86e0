//! Makes attempts at one step of a dump, and holds each against LLVM's print.

use super::attempts::Attempt;
use super::comparison::{self, Difference, Renamings};
use super::listing::{Listing, Standard};
use super::names::counter_lead;
use crate::analysis::{Cfg, Dominators, LoopNest, Loops};
use crate::error::Error;
use crate::ir::{BlockId, Change, Function};
use crate::passes::{Pipeline, Settings, is_optnone};
use crate::walk::Script;
use crate::walk::recording::Recording;
use crate::walk::timeline::Start;

/// Each run comes nearer, but a name that is taken makes the counter skip.
const MOST_RUNS_FOR_NAMES: usize = 3;

pub struct Trial<'a> {
    pub start: &'a Start,
    /// The function of `start`.
    pub before: &'a Function,
    pub settings: &'a Settings,
    pub theirs: Listing,
    /// `theirs` is only a loop.
    pub is_loop: bool,
    pub has_metadata: bool,
}

pub struct Run {
    pub script: Script,
    pub recording: Recording,
    pub ours: Listing,
    pub outcome: Result<Renamings, Difference>,
}

impl Trial<'_> {
    /// `counter` is the last number that was appended to a name.
    pub fn run(&self, attempt: &Attempt, counter: u32) -> Result<Run, Error> {
        let mut pipeline: Pipeline = attempt.pass.parse()?;
        pipeline.settings = Settings { only_loop: attempt.header, ..self.settings.clone() };
        for flag in attempt.flags {
            pipeline.set_flag(flag)?;
        }
        // LLVM did run the pass, whatever the attributes say.
        let ignore_optnone = is_optnone(&self.start.module.borrow(), self.before);
        let script = Script { pipeline, ignore_optnone, ..Script::default() };
        let mut function = self.start.function()?;
        function.apply(Change::SetNameSuffix(counter));
        let recording = Recording::new(self.start.module.clone(), self.start.index, function, &script)?;

        let module = &*self.start.module.borrow();
        let function = recording.trace.function();
        let ours =
            Listing::of_function(module, function, &Standard { module, has_metadata: self.has_metadata });
        let outcome = match attempt.header.filter(|_| self.is_loop) {
            Some(header) => comparison::of_loop(&ours, self.preheader(function, header), &self.theirs),
            None => comparison::of_functions(&ours, &self.theirs, &parameters(function)),
        };
        Ok(Run { script, recording, ours, outcome })
    }

    /// A run that agrees as `run` does, with as many of LLVM's names as can be had.
    pub fn with_llvms_names(&self, attempt: &Attempt, mut run: Run) -> Run {
        let mut counter = 0;
        for _ in 0..MOST_RUNS_FOR_NAMES {
            let Ok(renamings) = &run.outcome else { break };
            let moved =
                counter_lead(renamings).and_then(|lead| u32::try_from(i64::from(counter) + lead).ok());
            // The counter needs room to go on.
            let Some(moved) = moved.filter(|&moved| moved < u32::MAX / 2) else { break };
            let is_no_worse = |next: &Run| next.outcome.as_ref().is_ok_and(|it| it.len() <= renamings.len());
            let Some(next) = self.run(attempt, moved).ok().filter(is_no_worse) else { break };
            (run, counter) = (next, moved);
        }
        run
    }

    /// The position in `function` of the preheader of what was the loop at `header`.
    fn preheader(&self, function: &Function, header: BlockId) -> usize {
        let (was, is) = (nest(self.before), nest(function));
        let is_own =
            |&block: &BlockId| was.innermost(block) == was.innermost(header) && function.has_block(block);
        let preheader =
            self.before.blocks().filter(is_own).find_map(|it| is.preheader(function, is.innermost(it)?));
        function.blocks().position(|block| Some(block) == preheader).unwrap_or(0)
    }
}

impl Run {
    pub fn has_rewritten(&self) -> bool {
        self.recording.trace.steps().iter().any(|step| !step.changes().is_empty())
    }
}

fn parameters(function: &Function) -> Vec<String> {
    function.params.values().map(|param| format!("%{}", param.name)).collect()
}

pub fn nest(function: &Function) -> LoopNest {
    let cfg = Cfg::of(function);
    LoopNest::of(&cfg, &Loops::of(&cfg, &Dominators::of(&cfg)))
}
