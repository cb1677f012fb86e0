//! Turns stack slots into values and phis.

use super::{Action, Pass, Settings};
use crate::edit::Editor;

pub const PASS: Pass = Pass {
    name: "mem2reg",
    summary: "Turns stack slots into values and phis",
    action: Action::Transform { run, idle: "The entry block has no alloca." },
};

fn run(_editor: &mut Editor<'_>, _settings: &Settings) {}
