//! Which blocks of two prints of machine code are the same. A pass may give them all new numbers, and several may
//! come from one IR block, so neither decides alone.

use rustc_hash::FxHashMap;

use super::pairs::{Pairs, keyed};
use super::sketch::{BlockSketch, Sketch};
use crate::ir::BlockId;

/// A jump and the terminator are what every new block on an edge has.
const BARE_LENGTH: usize = 2;

/// Joins the blocks that are sure to be the same.
pub fn join_sure(pairs: &mut Pairs<BlockId>, old: &Sketch, new: &Sketch) {
    let code = |block: &BlockSketch| {
        let is_telling =
            block.origin.is_some() || block.insts.len() > BARE_LENGTH || block.successors.len() != 1;
        is_telling.then(|| (block.origin.clone(), block.shape()))
    };
    pairs.join_unique(keyed(old, code), keyed(new, code));

    let origins: FxHashMap<_, _> =
        old.order.iter().map(|&it| (old.blocks[it].number, &old.blocks[it].origin)).collect();
    let has_its_origin =
        |block: &BlockSketch| origins.get(&block.number).is_none_or(|&it| *it == block.origin);
    let keeps_numbers =
        pairs.list.iter().all(|&(one, other)| old.blocks[one].number == new.blocks[other].number)
            && new.order.iter().all(|&block| has_its_origin(&new.blocks[block]));
    if keeps_numbers {
        pairs.join_unique(keyed(old, |block| block.number), keyed(new, |block| block.number));
    }
    join_by_origin(pairs, old, new);
}

/// Joins the blocks that are the last of their IR block on both sides.
pub fn join_by_origin(pairs: &mut Pairs<BlockId>, old: &Sketch, new: &Sketch) {
    pairs.join_unique(keyed(old, |block| block.origin.as_ref()), keyed(new, |block| block.origin.as_ref()));
}
