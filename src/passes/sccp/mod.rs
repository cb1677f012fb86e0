//! Sparse conditional constant propagation. The solver starts from the hope that no block runs and no value
//! varies, and gives up only as much of it as the code forces it to. So it finds constants that hold around a
//! loop, and branches that are never taken, where either finding needs the other.
//!
//! | file | job |
//! | --- | --- |
//! | `guards`, `network`, `wiring` | which value flows where, and what a branch says of it on the way |
//! | `beliefs`, `transfer`, `branches` | what is believed so far, and what follows from that |
//! | `solver`, `story`, `board`, `wording` | the worklists, their steps and their picture |
//! | `rewrites/`, `prune`, `result` | the changes to instructions, to the graph and to the header |

mod beliefs;
mod board;
mod branches;
mod guards;
mod network;
mod prune;
mod result;
mod rewrites;
mod solver;
mod story;
#[cfg(test)]
mod tests;
mod transfer;
mod wiring;
mod wording;

use self::network::Network;
use super::{Action, Pass, Settings};
use crate::edit::Edit;

pub const PASS: Pass = Pass {
    name: "sccp",
    summary: "Propagates constants and ranges, along the edges that can run",
    action: Action::Transform { run, idle: "No value is constant, and every edge can be taken." },
};

fn run(edit: &mut Edit<'_>, _: &Settings) {
    let network = Network::of(edit.facts(), edit.dominators());
    let mut beliefs = story::tell(edit, &network);
    rewrites::apply(edit, &network, &mut beliefs);
    result::annotate(edit, &network, &beliefs);
    prune::prune(edit, &beliefs);
}
