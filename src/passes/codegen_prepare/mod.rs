//! Reshapes the code for instruction selection, which sees one block at a time.

mod aim;
mod context;
mod control;
mod driver;
mod heat;
mod modes;
mod placement;
mod table;
mod values;
mod worklist;

use context::{Cx, Rewrite, State, Upset};
use driver::Effort;
use heat::Heat;
pub use modes::compare_modes;
use rustc_hash::FxHashSet;
use table::{Hook, Transform};

use super::why::{Mention, Why, why};
use super::{Action, Pass, Settings};
use crate::edit::{Editor, Outcome};
use crate::target::{Arch, Machine};

pub const PASS: Pass = Pass {
    name: "codegenprepare",
    summary: "Reshapes the code for instruction selection",
    action: Action::Transform { run, idle: "No transform applies." },
};

fn run(editor: &mut Editor<'_>, settings: &Settings) {
    prepare(editor, settings);
}

/// Returns the work that it took, and the transforms that rewrote something.
fn prepare(editor: &mut Editor<'_>, settings: &Settings) -> (Effort, FxHashSet<&'static str>) {
    let (module, function) = (editor.module(), editor.function());
    let machine = Machine::of(module, function, settings.triple.as_deref());
    let mut state = State::default();
    state.heat = Heat::of(module, function);
    let mut cx = Cx { editor, machine: &machine, settings, state };
    if machine.arch == Arch::Unknown && cx.is_recording() {
        cx.tell(
            Outcome::Refused,
            why!(notice = aim::notice(&machine.triple); "An unknown target", "{notice}"),
        );
    }
    let effort = driver::run(&mut cx);
    (effort, cx.state.fired)
}
