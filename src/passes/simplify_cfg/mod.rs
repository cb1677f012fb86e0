//! Simplifies the graph: sweeps over the blocks, trying each transform of `table` on each, until nothing changes.

mod blocks;
mod branches;
mod builder;
mod common_code;
mod driver;
mod exceptions;
mod selects;
mod state;
mod switches;
mod table;
#[cfg(test)]
mod tests;
mod weights;

use state::State;

use super::why::{Why, why};
use super::{Action, Options, Pass, Settings};
use crate::edit::Edit;

const NAME: &str = "simplifycfg";

pub const PASS: Pass = Pass {
    name: NAME,
    summary: "Merges blocks, and turns branches into selects and switches",
    action: Action::Tuned {
        run,
        options: state::OPTIONS,
        idle: "The graph is as simple as this pass can make it.",
    },
};

fn run(edit: &mut Edit<'_>, settings: &Settings, options: &Options) {
    driver::simplify(edit, &mut State::new(settings, options));
}
