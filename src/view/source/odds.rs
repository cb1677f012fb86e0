//! Where a branch goes, in lines of source.

use std::iter::successors;

use super::files::Locator;
use crate::ir::{BlockId, Frame};
use crate::view::labels::edge_label;
use crate::view::snapshot::{BlockState, EdgeState, Snapshot};

/// Blocks in a row that may have no line of their own, as those on split edges do.
const MOST_HOPS: usize = 4;
const MOST_EXITS: usize = 8;

pub struct Odds {
    /// The likeliest way, such as `62%→11`.
    pub short: String,
    /// Every way.
    pub long: String,
}

/// `branch` is where the block's terminator is, in the given file with this index.
pub fn odds(
    locator: &Locator<'_>,
    snapshot: &Snapshot,
    block: &BlockState,
    branch: (usize, Frame<'_>),
) -> Odds {
    let line = |exit: &EdgeState| first_line(locator, exit.to, branch);
    let share = |exit: &EdgeState| exit.sum.unwrap_or(exit.chance.probability);
    let likeliest = block.exits.iter().rev().max_by_key(|exit| share(exit)).expect("a branch has edges");
    let percent = 100.0 * share(likeliest).to_f64();
    // Only what is certain is called so.
    let percent = if (99.5..100.0).contains(&percent) { ">99".into() } else { percent.round().to_string() };
    let way = |exit: &EdgeState| {
        let line = line(exit).map(|line| format!(", line {line}")).unwrap_or_default();
        format!("{} to {}{line}", edge_label(exit), snapshot.name(exit.to))
    };
    let mut ways: Vec<_> = block.exits.iter().take(MOST_EXITS).map(way).collect();
    ways.extend((block.exits.len() > MOST_EXITS).then(|| "…".into()));
    Odds {
        short: format!("{percent}%{}", line(likeliest).map(|line| format!("→{line}")).unwrap_or_default()),
        long: format!("From {}: {}", snapshot.name(block.id), ways.join("; ")),
    }
}

/// The first line that runs from `start` on, apart from code that only winds the branch's own statement up.
fn first_line(locator: &Locator<'_>, start: BlockId, (file, branch): (usize, Frame<'_>)) -> Option<u32> {
    let function = locator.moment.function;
    let onward = |&block: &BlockId| {
        function.successors(block).next().filter(|_| function.successors(block).len() == 1)
    };
    let insts = successors(Some(start), onward).take(MOST_HOPS).flat_map(|block| function.insts(block));
    let mut frames = insts.filter_map(|inst| locator.frames(inst).find(|&(other, _)| other == file));
    frames
        .find(|(_, frame)| frame.line != branch.line || frame.column > branch.column)
        .map(|(_, frame)| frame.line)
}
