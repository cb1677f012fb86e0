//! Reshapes the code for instruction selection, which sees one block at a time.

mod aim;
mod context;
mod control;
mod driver;
mod heat;
mod placement;
mod table;
mod values;
mod worklist;

use context::{Cx, Rewrite, State, Upset};
use heat::Heat;
use table::{Hook, Transform};

use super::why::{Mention, Why, why};
use super::{Action, Pass, Settings};
use crate::edit::Editor;
use crate::target::Machine;

pub const PASS: Pass = Pass {
    name: "codegenprepare",
    summary: "Reshapes the code for instruction selection",
    action: Action::Transform { run, idle: "No transform applies." },
};

fn run(editor: &mut Editor<'_>, settings: &Settings) {
    let (module, function) = (editor.module(), editor.function());
    let machine = Machine::of(module, function, settings.triple.as_deref());
    let mut state = State::default();
    state.heat = Heat::of(module, function);
    driver::run(&mut Cx { editor, machine: &machine, settings, state });
}
