//! Reshapes the code for instruction selection, which sees one block at a time.

mod aim;
mod control;
mod driver;
mod heat;
mod modes;
mod placement;
mod state;
mod table;
mod transform;
mod values;
mod worklist;

use driver::Effort;
pub use modes::compare_modes;
use rustc_hash::FxHashSet;
use state::{Restart, State};
use transform::{Hook, Transform};

use super::why::{Mention, Why, why};
use super::{Action, Pass, Settings};
use crate::edit::Edit;
use crate::target::Arch;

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
