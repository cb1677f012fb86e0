//! Plays a pipeline, with the user's edits among its steps.

use crate::edit::{Edit, Trace};
use crate::ir::{BlockId, Function, Module};
use crate::limits::RECORDED_STEPS;
use crate::passes::by_hand::{HandEdit, NamedEdit, Unweighed};
use crate::passes::pgo::USE;
use crate::passes::{Action, Invocation, Pass, Pipeline, Settings, is_optnone};

#[derive(Clone, Default)]
pub struct Script {
    pub pipeline: Pipeline,
    /// Those of one function are in the order of their steps.
    pub edits: Vec<Placed>,
    pub ignore_optnone: bool,
    /// The profile was counted with the edits that come before its pass, as a run's was in version 1.
    pub counts_with_edits: bool,
}

/// An edit that has been found to fit.
#[derive(Clone)]
pub struct Placed {
    pub function: usize,
    /// How many of the pipeline's passes start before it. No later one does, so that what the edit finds does
    /// not depend on what follows it.
    pub passes: usize,
    /// The step that it follows.
    pub after: usize,
    pub edit: NamedEdit,
}

/// Steps in a row that one pass took, or else the user.
pub struct Group {
    pub pass: Option<&'static Pass>,
    pub steps: usize,
    /// Whether the pass came to its end. One that an edit interrupts starts again after it.
    pub is_whole: bool,
}

/// One function on its way through a pipeline.
pub struct Player<'a> {
    settings: &'a Settings,
    passes: Vec<&'a Invocation>,
    is_skipped: bool,
    /// The branches that the user has weighed. Absent if their weights stay while a profile is read.
    weighed: Option<Vec<Unweighed>>,
    /// How many passes have come to their end.
    pub finished: usize,
    pub trace: Trace,
    pub groups: Vec<Group>,
}

impl Script {
    /// Whether `opt` would leave out some of the passes.
    pub fn skips(&self, module: &Module, function: &Function) -> bool {
        !self.ignore_optnone && is_optnone(module, function) && self.pipeline.passes().any(Pass::is_skippable)
    }

    /// As far as the pass that reads the profile or, without one, to the first pass.
    pub fn up_to_counts(&self) -> Self {
        let passes =
            self.pipeline.passes().position(|pass| pass.name == USE.name).map_or(0, |index| index + 1);
        let stages = vec![self.pipeline.invocations().take(passes).cloned().collect()];
        Self {
            pipeline: Pipeline { stages, settings: self.pipeline.settings.clone() },
            edits: self.edits.iter().filter(|edit| edit.passes <= passes).cloned().collect(),
            ..*self
        }
    }

    pub fn edits_of(&self, function: usize) -> impl Iterator<Item = &Placed> {
        self.edits.iter().filter(move |edit| edit.function == function)
    }

    pub fn start(&self, module: &Module, function: Function) -> Player<'_> {
        Player {
            settings: &self.pipeline.settings,
            passes: self.pipeline.invocations().collect(),
            is_skipped: self.skips(module, &function),
            weighed: (!self.counts_with_edits).then(Vec::new),
            finished: 0,
            trace: Trace::new(module, function),
            groups: Vec::new(),
        }
    }

    /// Takes the function with this index as far as `last_step`.
    pub fn play(&self, module: &Module, index: usize, function: Function, last_step: usize) -> Player<'_> {
        let mut player = self.start(module, function);
        for edit in self.edits_of(index).filter(|edit| edit.after < last_step) {
            player.place(module, edit);
        }
        player.run(module, usize::MAX, last_step);
        player.cut(module, last_step);
        player
    }
}

impl Player<'_> {
    pub fn steps(&self) -> usize {
        self.trace.steps().len()
    }

    /// Runs what is left of the first `passes`, and starts none once `last_step` is taken.
    pub fn run(&mut self, module: &Module, passes: usize, last_step: usize) {
        let wanted = last_step.min(RECORDED_STEPS + 1).saturating_sub(self.steps());
        self.trace.record(module, |edit| {
            for invocation in self.passes.iter().take(passes).skip(self.finished) {
                let pass = invocation.pass;
                let first = edit.steps_taken();
                if first >= wanted {
                    break;
                }
                if pass.name == USE.name {
                    set_weights_aside(&mut self.weighed, edit);
                }
                run(edit, invocation, self.settings, self.is_skipped);
                let steps = edit.steps_taken() - first;
                self.groups.push(Group { pass: Some(pass), steps, is_whole: true });
                self.finished += 1;
            }
        });
    }

    /// Takes back the steps after `step`, which the last pass took. Too many steps stay, to be refused.
    pub fn cut(&mut self, module: &Module, step: usize) {
        let excess = self.steps().saturating_sub(step);
        if excess == 0 || self.steps() > RECORDED_STEPS {
            return;
        }
        self.trace.seek(step);
        self.trace.record(module, |_| {});
        let group = self.groups.pop().expect("a pass took the steps");
        let steps = group.steps.saturating_sub(excess);
        if steps > 0 {
            self.groups.push(Group { steps, is_whole: false, ..group });
        }
        self.finished -= 1;
    }

    /// Takes the edit as the next step, or says why it cannot.
    pub fn edit(&mut self, module: &Module, named: &NamedEdit) -> Result<(), String> {
        if cfg!(lean) {
            unreachable!("the page loads the full module for edits by hand");
        }
        let by_hand = named.resolve(self.trace.function())?;
        by_hand.check(module, self.trace.function())?;
        if let (HandEdit::SetProbability { from, .. }, Some(weighed)) = (&by_hand, &mut self.weighed) {
            let before = Unweighed::of(module, self.trace.function(), BlockId::from_u32(*from));
            if weighed.iter().all(|known| known.branch != before.branch) {
                weighed.push(before);
            }
        }
        self.trace.record(module, |edit| by_hand.apply(edit));
        match self.groups.last_mut() {
            Some(Group { pass: None, steps, .. }) => *steps += 1,
            _ => self.groups.push(Group { pass: None, steps: 1, is_whole: true }),
        }
        Ok(())
    }

    /// The function as a profile's counters find it.
    pub fn into_counted(mut self, module: &Module) -> Function {
        self.trace.record(module, |edit| set_weights_aside(&mut self.weighed, edit));
        self.trace.into_function()
    }

    pub fn place(&mut self, module: &Module, placed: &Placed) {
        self.run(module, placed.passes, usize::MAX);
        self.cut(module, placed.after);
        let outcome = self.edit(module, &placed.edit);
        debug_assert_eq!(outcome, Ok(()), "the same steps were taken when it was fitted");
    }
}

fn set_weights_aside(weighed: &mut Option<Vec<Unweighed>>, edit: &mut Edit<'_>) {
    if let Some(branches) = weighed.as_mut().filter(|_| !cfg!(lean)) {
        for branch in branches.drain(..) {
            branch.restore(edit);
        }
    }
}

pub(super) fn run(edit: &mut Edit<'_>, invocation: &Invocation, settings: &Settings, is_skipped: bool) {
    edit.begin_pass();
    match invocation.pass.action {
        Action::Transform { .. } | Action::Tuned { .. } if !is_skipped => {
            invocation.transform(edit, settings)
        }
        Action::Module { steps, .. } => {
            steps(edit, settings);
            edit.forget_analyses();
        }
        // A printer leaves analyses behind, on which later passes act.
        Action::Print(print) => print(edit, settings, &mut String::new()),
        Action::Transform { .. } | Action::Tuned { .. } | Action::Verify => {}
        Action::Absent => unreachable!("the page loads the full module for {invocation}"),
    }
}
