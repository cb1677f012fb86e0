//! Decides which blocks and instructions of two prints are the same. Names decide where there are names.
//! Clang and rustc discard them unless asked, and then contents and neighbours decide.

use std::collections::{BTreeSet, BinaryHeap};

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::pairs::{Pairs, keyed, unique_pairs};
use super::renumbering::{join_by_origin, join_sure};
use super::sketch::{BlockSketch, InstSketch, Sketch};
use crate::ir::{BlockId, Function, InstId, Opcode};

/// A search among similar things looks no further than this.
const CANDIDATES: usize = 16;

/// The lasting id of each block and instruction of one print, by the id that the parser gave it.
#[derive(Default)]
pub struct Ids {
    pub blocks: SecondaryMap<BlockId, Option<BlockId>>,
    pub insts: SecondaryMap<InstId, Option<InstId>>,
}

/// The next lasting ids.
#[derive(Clone, Copy, Default)]
pub struct Counters {
    pub blocks: u32,
    insts: u32,
}

impl Counters {
    /// For what follows a function that keeps its own ids.
    pub fn beyond(function: &Function) -> Self {
        let insts = function.blocks().flat_map(|block| function.insts(block)).map(InstId::as_u32);
        Self { blocks: function.block_capacity() as u32, insts: insts.max().map_or(0, |last| last + 1) }
    }
}

/// `ids` are those that machine code takes over from IR, with which it has no text in common.
pub fn identify(
    new: &Sketch,
    previous: Option<(&Sketch, &Ids)>,
    mut ids: Ids,
    counters: &mut Counters,
) -> Ids {
    if let Some((old, old_ids)) = previous.filter(|(old, _)| old.is_machine_code == new.is_machine_code) {
        let blocks = match_blocks(old, new);
        let insts = match_insts(old, new, &blocks);
        for &(old, new) in &blocks.list {
            ids.blocks[new] = old_ids.blocks[old];
        }
        for &(old, new) in &insts.list {
            ids.insts[new] = old_ids.insts[old];
        }
    }
    let next = |counter: &mut u32| std::mem::replace(counter, *counter + 1);
    for (block, inst) in new.insts() {
        ids.blocks[block].get_or_insert_with(|| BlockId::from_u32(next(&mut counters.blocks)));
        ids.insts[inst.id].get_or_insert_with(|| InstId::from_u32(next(&mut counters.insts)));
    }
    ids
}

fn match_blocks(old: &Sketch, new: &Sketch) -> Pairs<BlockId> {
    let mut pairs = Pairs::new();
    pairs.join_unique(keyed(old, |block| block.name.as_ref()), keyed(new, |block| block.name.as_ref()));
    pairs.join(old.order[0], new.order[0]);
    if new.is_machine_code {
        join_sure(&mut pairs, old, new);
    }
    let shape = |block: &BlockSketch| {
        (block.name.is_none() && block.insts.len() > 1).then(|| (block.origin.clone(), block.shape()))
    };
    pairs.join_unique(keyed(old, shape), keyed(new, shape));
    // A machine block never changes its origin.
    let may_be_one = |one: BlockId, other: BlockId| old.blocks[one].origin == new.blocks[other].origin;

    // An instruction that is alone of its kind on both sides speaks for its two blocks.
    let telling = |side: &Sketch| -> Vec<_> {
        let nameless = side
            .insts()
            .filter(|(block, inst)| side.blocks[*block].name.is_none() && !inst.opcode.is_terminator());
        nameless.map(|(block, inst)| (inst.shape, block)).collect()
    };
    let mut votes = FxHashMap::<_, usize>::default();
    for pair in unique_pairs(telling(old).into_iter(), telling(new).into_iter()) {
        *votes.entry(pair).or_default() += 1;
    }
    let ranked: BinaryHeap<_> = votes.into_iter().map(|(pair, votes)| (votes, pair)).collect();
    for (_, (old, new)) in ranked.into_sorted_vec().into_iter().rev() {
        if may_be_one(old, new) {
            pairs.join(old, new);
        }
    }

    let mut next = 0;
    while let Some(&(one, other)) = pairs.list.get(next) {
        let one = &old.blocks[one];
        let other = &new.blocks[other];
        for (olds, news) in [(&one.successors, &other.successors), (&one.predecessors, &other.predecessors)] {
            for (index, &block) in news.iter().enumerate() {
                if pairs.older[block].is_some() || new.blocks[block].name.is_some() {
                    continue;
                }
                let near = olds
                    .iter()
                    .copied()
                    .enumerate()
                    .skip(index.saturating_sub(CANDIDATES / 2))
                    .take(CANDIDATES);
                let free = near.filter(|&(_, it)| pairs.newer[it].is_none() && old.blocks[it].name.is_none());
                let scored = free.filter(|&(_, it)| may_be_one(it, block)).filter_map(|(place, it)| {
                    Some((likeness(&old.blocks[it], &new.blocks[block])?, place == index, it))
                });
                if let Some((_, _, partner)) = scored.max() {
                    pairs.join(partner, block);
                }
            }
        }
        next += 1;
    }
    join_by_origin(&mut pairs, old, new);
    pairs
}

/// In percent. Nothing if the blocks have too little in common to be one.
fn likeness(old: &BlockSketch, new: &BlockSketch) -> Option<usize> {
    let mut left = FxHashMap::<u64, usize>::default();
    for inst in &old.insts {
        *left.entry(inst.shape).or_default() += 1;
    }
    let take = |inst: &&InstSketch| {
        left.get_mut(&inst.shape).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
    };
    let percent = 200 * new.insts.iter().filter(take).count() / (old.insts.len() + new.insts.len());
    // A bare jump is what a new block on an edge looks like.
    let is_alike =
        old.terminator().shape == new.terminator().shape && (old.insts.len() == 1) == (new.insts.len() == 1);
    (percent >= 40 || is_alike).then_some(percent)
}

fn match_insts(old: &Sketch, new: &Sketch, blocks: &Pairs<BlockId>) -> Pairs<InstId> {
    let mut pairs = Pairs::new();
    let named = |side: &Sketch| -> Vec<_> {
        side.insts().filter_map(|(_, inst)| Some((inst.name.clone()?, inst.id))).collect()
    };
    pairs.join_unique(named(old).into_iter(), named(new).into_iter());

    follow_conditions(old, new, &mut pairs);

    // A branch is known by its destinations, in whatever block it has ended up.
    let branches = |side: &Sketch, known_as: &dyn Fn(BlockId) -> Option<BlockId>| -> Vec<_> {
        let branch = |block: &BlockSketch| {
            let targets: Option<BTreeSet<_>> = block.successors.iter().map(|&to| known_as(to)).collect();
            Some((targets.filter(|targets| targets.len() > 1)?, block.terminator().id))
        };
        side.order.iter().filter_map(|&block| branch(&side.blocks[block])).collect()
    };
    pairs.join_unique(
        branches(old, &Some).into_iter(),
        branches(new, &|block| blocks.older[block]).into_iter(),
    );

    let within_blocks = |pairs: &mut Pairs<InstId>, key: fn(&InstSketch) -> u64, checks_inputs: bool| {
        for (one, other) in new
            .order
            .iter()
            .filter_map(|&block| Some((&old.blocks[blocks.older[block]?], &new.blocks[block])))
        {
            let mut waiting = FxHashMap::<u64, Vec<&InstSketch>>::default();
            let is_free = |inst: &&InstSketch| inst.name.is_none() && pairs.newer[inst.id].is_none();
            for inst in one.insts.iter().rev().filter(is_free) {
                waiting.entry(key(inst)).or_default().push(inst);
            }
            for inst in other.insts.iter().filter(|inst| inst.name.is_none()) {
                let Some(stack) = waiting.get_mut(&key(inst)).filter(|_| pairs.older[inst.id].is_none())
                else {
                    continue;
                };
                let agrees =
                    |(&old, &new): (&InstId, &InstId)| pairs.older[new].is_none_or(|known| known == old);
                let fits =
                    |it: &&InstSketch| !checks_inputs || it.inputs.iter().zip(&inst.inputs).all(agrees);
                if let Some(depth) = stack.iter().rev().take(CANDIDATES).position(fits) {
                    pairs.join(stack.remove(stack.len() - 1 - depth).id, inst.id);
                }
            }
        }
    };
    within_blocks(&mut pairs, |inst| inst.shape, true);
    let shaped = |side: &Sketch| -> Vec<_> {
        let telling = side.insts().filter(|(block, inst)| {
            !inst.opcode.is_terminator() || side.blocks[*block].successors.len() != 1
        });
        telling.map(|(_, inst)| (inst.shape, inst.id)).collect()
    };
    pairs.join_unique(shaped(old).into_iter(), shaped(new).into_iter());
    follow_conditions(old, new, &mut pairs);
    within_blocks(&mut pairs, |inst| inst.shape, false);
    within_blocks(&mut pairs, |inst| inst.kind, false);

    // What is left is known by one destination, as a loop's test is by the body when it has moved to the
    // latch.
    let ways = |side: &Sketch, known_as: &dyn Fn(BlockId) -> Option<BlockId>| -> Vec<_> {
        let ways = choices(side).flat_map(|block| block.successors.iter().map(move |&to| (to, block)));
        ways.filter_map(|(to, block)| Some((known_as(to)?, block.terminator().id))).collect()
    };
    pairs.join_unique(ways(old, &Some).into_iter(), ways(new, &|block| blocks.older[block]).into_iter());
    pairs
}

fn choices(side: &Sketch) -> impl Iterator<Item = &BlockSketch> {
    side.order.iter().map(|&block| &side.blocks[block]).filter(|block| block.successors.len() > 1)
}

/// A branch with new destinations is known by its condition.
fn follow_conditions(old: &Sketch, new: &Sketch, pairs: &mut Pairs<InstId>) {
    let tests = |side: &Sketch, known_as: &dyn Fn(InstId) -> Option<InstId>| -> Vec<_> {
        let branches =
            choices(side).map(BlockSketch::terminator).filter(|inst| inst.opcode != Opcode::Invoke);
        branches.filter_map(|branch| Some((known_as(*branch.inputs.first()?)?, branch.id))).collect()
    };
    let olds = tests(old, &Some);
    let news = tests(new, &|inst| pairs.older[inst]);
    pairs.join_unique(olds.into_iter(), news.into_iter());
}
