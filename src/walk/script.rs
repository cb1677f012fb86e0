//! Plays a pipeline, with the user's edits among its steps.

use serde::{Deserialize, Serialize};

use crate::edit::{Editor, Trace};
use crate::ir::{Function, Module};
use crate::limits::RECORDED_STEPS;
use crate::passes::by_hand::HandEdit;
use crate::passes::{Action, Pass, Pipeline, Settings, is_optnone};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Intervention {
    /// The step that the edit follows.
    pub after: usize,
    pub edit: HandEdit,
}

#[derive(Clone, Default)]
pub struct Script {
    pub pipeline: Pipeline,
    /// In the order of their steps.
    pub edits: Vec<Intervention>,
    pub ignore_optnone: bool,
}

/// Steps in a row that one pass took, or else the user.
pub struct Group {
    pub pass: Option<&'static Pass>,
    pub steps: usize,
}

impl Script {
    /// Whether `opt` would leave out some of the passes.
    pub fn skips(&self, module: &Module, function: &Function) -> bool {
        let is_skippable = |pass: &Pass| matches!(pass.action, Action::Transform { .. });
        !self.ignore_optnone && is_optnone(module, function) && self.pipeline.passes().any(is_skippable)
    }

    /// An edit drops the steps that followed its place. The pass that it interrupts starts again after it.
    pub fn play(&self, module: &Module, trace: &mut Trace, last_step: usize) -> Vec<Group> {
        let passes: Vec<_> = self.pipeline.passes().collect();
        let (mut groups, mut next) = (Vec::<Group>::new(), 0);
        let is_skipped = self.skips(module, trace.function());
        // No later pass runs before an edit, so the ids that it names do not depend on what follows it.
        let mut run_until = |trace: &mut Trace, groups: &mut Vec<Group>, end: usize| {
            let wanted = end.min(RECORDED_STEPS + 1).saturating_sub(trace.steps().len());
            trace.record(module, |editor| {
                while let Some(&pass) = passes.get(next).filter(|_| editor.steps_taken() < wanted) {
                    let first = editor.steps_taken();
                    run(editor, pass, &self.pipeline.settings, is_skipped);
                    groups.push(Group { pass: Some(pass), steps: editor.steps_taken().min(wanted) - first });
                    next += usize::from(editor.steps_taken() <= wanted);
                }
            });
            if trace.steps().len() <= RECORDED_STEPS {
                trace.seek(end.min(trace.steps().len()));
                trace.record(module, |_| {});
            }
        };
        for Intervention { after, edit } in self.edits.iter().filter(|edit| edit.after < last_step) {
            run_until(trace, &mut groups, *after);
            if trace.steps().len() != *after || edit.check(module, trace.function()).is_err() {
                break;
            }
            trace.record(module, |editor| edit.apply(editor));
            match groups.last_mut() {
                Some(Group { pass: None, steps }) => *steps += 1,
                _ => groups.push(Group { pass: None, steps: 1 }),
            }
        }
        run_until(trace, &mut groups, last_step);
        groups
    }
}

pub(super) fn run(editor: &mut Editor<'_>, pass: &Pass, settings: &Settings, is_skipped: bool) {
    editor.begin_pass();
    match pass.action {
        Action::Transform { run, .. } if !is_skipped => run(editor, settings),
        Action::Module { steps, .. } => {
            steps(editor, settings);
            editor.forget_analyses();
        }
        // A printer leaves analyses behind, on which later passes act.
        Action::Print(print) => print(editor, &mut String::new()),
        Action::Transform { .. } | Action::Verify => {}
        Action::Absent => unreachable!("the page loads the full module for {}", pass.name),
    }
}
