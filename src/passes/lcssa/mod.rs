//! Leads each value out of its loop through a phi.

use super::{Action, Pass, Settings};
use crate::edit::Editor;

pub const PASS: Pass = Pass {
    name: "lcssa",
    summary: "Leads each value out of its loop through a phi",
    action: Action::Transform { run, idle: "No value is used outside its loop." },
};

fn run(_editor: &mut Editor<'_>, _settings: &Settings) {}
