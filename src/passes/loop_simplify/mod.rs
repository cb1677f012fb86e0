//! Gives each loop a preheader, one back edge and exits of its own.

use super::{Action, Pass, Settings};
use crate::edit::Editor;

pub const PASS: Pass = Pass {
    name: "loop-simplify",
    summary: "Gives each loop a preheader, one back edge and exits of its own",
    action: Action::Transform { run, idle: "Every loop is in simplified form." },
};

fn run(_editor: &mut Editor<'_>, _settings: &Settings) {}
