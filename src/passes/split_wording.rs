//! Words for the splits that several passes make. A sentence to append starts with a space, or is empty.

use super::why::{Why, why};
use super::wording::{block_name, listed};
use crate::edit::graph::Split;
use crate::edit::{Entry, IndirectSplit, Ledger};
use crate::ir::{BlockId, Function, InstId};

pub const IRREDUCIBLE: &str = " A cycle that was a loop can now be entered at two blocks. It is irreducible, \
    so that part of the loop nest is rebuilt.";

pub fn phis_made(function: &Function, phis: &[InstId]) -> String {
    let noun = match phis {
        [] => return String::new(),
        [_] => "phi",
        _ => "phis",
    };
    format!(" The edges bring different values, which meet in the new {noun} {}.", listed(function, phis))
}

pub fn pads_made(function: &Function, block: BlockId, split: &Split) -> String {
    let Some((second, _)) = split.rest else { return String::new() };
    format!(
        " Only unwinding may enter a landing pad, so the other edges go through a second new block, {}, and \
         both get a copy of the landingpad of {}.",
        block_name(function, second),
        block_name(function, block)
    )
}

pub fn indirect_target_split(split: &IndirectSplit) -> Why {
    let IndirectSplit { target, direct, body, .. } = *split;
    let direct_edges = split.edges.len();
    why!(target, direct, body; "Split the indirect target {target}",
        "No block can be put on the edge of an indirectbr, so {target} is left to that edge alone: its \
         code moves to {body}, which its other predecessors reach through {direct}.")
    .about(target.into())
    .ledger(move |before| Ledger {
        title: format!("What enters {}?", block_name(before.function, target)),
        rows: vec![
            Entry::words("Edges from an indirectbr", 1),
            Entry::words("Edges from a br or a switch", direct_edges),
        ],
        note: "Afterwards, code in the target runs on the indirect edge alone.".into(),
        ..Ledger::default()
    })
}
