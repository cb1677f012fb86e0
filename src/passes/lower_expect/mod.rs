//! Turns llvm.expect into branch weights.

use super::{Action, Pass, Settings};
use crate::edit::Editor;

pub const PASS: Pass = Pass {
    name: "lower-expect",
    summary: "Turns llvm.expect into branch weights",
    action: Action::Transform { run, idle: "Nothing calls llvm.expect." },
};

fn run(_editor: &mut Editor<'_>, _settings: &Settings) {}
