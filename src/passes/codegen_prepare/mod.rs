//! Reshapes the code for instruction selection.

use super::{Action, Pass, Settings};
use crate::edit::Editor;

pub const PASS: Pass = Pass {
    name: "codegenprepare",
    summary: "Reshapes the code for instruction selection",
    action: Action::Transform { run, idle: "No transform applies." },
};

fn run(_editor: &mut Editor<'_>, _settings: &Settings) {}
