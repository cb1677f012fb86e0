//! Keeps one of several phis that have the same entries in the same order.

use rustc_hash::FxHashMap;

use crate::edit::Edit;
use crate::ir::{BlockId, Function, InstId, Value};
use crate::passes::why::why;

pub fn merge_duplicate_phis(edit: &mut Edit<'_>, block: BlockId) -> bool {
    let rewrites = edit.rewrites();
    // A replacement can make two earlier phis alike, so each search starts at the top.
    while let Some([first, second]) = first_pair(edit.function(), block) {
        edit.step(|edit| {
            let shared = edit.function().inst(first).flags.intersection(&edit.function().inst(second).flags);
            edit.redefine(first, |phi| phi.flags = shared);
            edit.replace(second, Value::Inst(first));
            why!(first, second; "Merge the phi {second} into {first}",
                "{second} takes the same value as {first} on every edge, so one phi will do.")
        });
    }
    edit.rewrites() > rewrites
}

fn first_pair(function: &Function, block: BlockId) -> Option<[InstId; 2]> {
    function.phis(block).nth(1)?;
    // Most phis differ at one end or the other, and then nothing between is read.
    let mut by_ends: FxHashMap<_, Vec<InstId>> = FxHashMap::default();
    function.phis(block).find_map(|phi| {
        let ends = (function.operands(phi).next()?, function.operands(phi).next_back()?);
        let similar = by_ends.entry(ends).or_default();
        let earlier =
            similar.iter().copied().find(|&other| function.incoming(other).eq(function.incoming(phi)));
        similar.push(phi);
        Some([earlier?, phi])
    })
}
