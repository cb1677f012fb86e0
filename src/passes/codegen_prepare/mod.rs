//! Reshapes the code for instruction selection, which sees one block at a time.

mod control;
mod driver;
mod heat;
mod modes;
mod placement;
mod table;
#[cfg(test)]
mod tests;
mod transform;
mod values;
mod worklist;

use std::rc::Rc;

use control::ControlState;
use driver::Effort;
use heat::Heat;
pub use modes::compare_modes;
use placement::PlacementState;
use rustc_hash::FxHashSet;
use transform::{Hook, Transform};
use worklist::Worklist;

use super::why::{Mention, Why, why};
use super::{Action, Pass, Settings, aim};
use crate::edit::Edit;
use crate::ir::{Function, InstId, Module};
use crate::target::{Arch, Machine};

pub const PASS: Pass = Pass {
    name: "codegenprepare",
    summary: "Reshapes the code for instruction selection",
    action: Action::Transform { run, idle: "No transform applies." },
};

fn run(edit: &mut Edit<'_>, settings: &Settings) {
    prepare(edit, settings);
}

/// Returns the work that it took, and the transforms that rewrote something.
fn prepare(edit: &mut Edit<'_>, settings: &Settings) -> (Effort, FxHashSet<&'static str>) {
    let mut state = State::new(edit.module(), edit.function(), settings);
    if state.machine.arch == Arch::Unknown {
        edit.decide(
            why!(notice = aim::notice(&state.machine.triple); "An unknown target", "{notice}").refused(),
        );
    }
    let effort = driver::run(edit, &mut state);
    if !state.fired.is_empty() && !edit.has_required_loops() {
        // `opt` builds them anew, and the order of their children is part of later answers.
        edit.forget_analyses();
    }
    (effort, state.fired)
}

/// What the transforms share besides the function: the target, and what lasts from one step to the next.
pub struct State {
    machine: Machine,
    settings: Settings,
    heat: Heat,
    /// Instructions that a transform has put where it wants them. They are not visited.
    inserted: FxHashSet<InstId>,
    control: ControlState,
    placement: PlacementState,
    /// The instruction to visit next. If it leaves the block, the visit starts again from the top.
    next: Option<InstId>,
    /// Set by a transform after which LLVM no longer trusts its dominator tree.
    restart: Option<Restart>,
    /// So many rounds have gone by that a transform should leave nothing to the next.
    is_hurried: bool,
    /// Present while the rounds of a huge function run.
    worklist: Option<Rc<Worklist>>,
    /// The name of the transform at work.
    transform: &'static str,
    /// The transforms that have rewritten something.
    fired: FxHashSet<&'static str>,
    refused: FxHashSet<(&'static str, InstId)>,
}

/// Where the visits of a huge function go on. Those of an ordinary one start again at the entry.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Restart {
    /// At the top of the block.
    Block,
    /// The rest of the block waits for the next round.
    NextRound,
}

impl State {
    fn new(module: &Module, function: &Function, settings: &Settings) -> Self {
        Self {
            machine: Machine::of(module, function, settings.triple.as_deref()),
            settings: settings.clone(),
            heat: Heat::of(module, function),
            inserted: FxHashSet::default(),
            control: ControlState::default(),
            placement: PlacementState::default(),
            next: None,
            restart: None,
            is_hurried: false,
            worklist: None,
            transform: "",
            fired: FxHashSet::default(),
            refused: FxHashSet::default(),
        }
    }

    /// Takes a step that says why `inst` is left alone. Later rounds do not say it again.
    fn refuse(&mut self, edit: &mut Edit<'_>, inst: InstId, why: Why) {
        if edit.is_recording() && self.refused.insert((self.transform, inst)) {
            edit.decide(why.refused());
        }
    }
}
