//! Splits what a step touches into connected changes, each few enough blocks for one picture.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use super::step::Step;
use crate::graph::{BlockId, Cfg};

/// Of one change.
const MOST_BLOCKS: usize = 6;
const MOST_WITH_LEFTOVERS: usize = 8;
/// Blocks in which only instructions differ need room for those, and tell little about each other.
const MOST_REWRITTEN: usize = 4;

pub struct Changes {
    /// The edges of both sides.
    pub graph: Cfg,
    /// From the top of the function down, after the one that the reason is about.
    list: Vec<Vec<BlockId>>,
}

impl Changes {
    pub fn of(step: &Step<'_>) -> Self {
        let graph = union(step);
        let changed: Vec<_> = graph.blocks().iter().copied().filter(|&block| step.changes(block)).collect();
        let mut splitter = Splitter { step, graph: &graph, is_taken: SecondaryMap::new() };
        let mut list = Vec::new();
        let mut lead = subject(step);
        if !lead.is_empty() {
            let others: Vec<_> = changed.iter().filter(|block| !lead.contains(block)).collect();
            // One rewrite stays one picture if it can, however far apart its effects are.
            if lead.len() + others.len() <= MOST_BLOCKS {
                lead.extend(others);
            }
            list.push(splitter.grow(lead));
        }
        let mut owners = SecondaryMap::<BlockId, Option<usize>>::new();
        for block in changed {
            if splitter.is_taken[block] {
                continue;
            }
            let blocks = splitter.grow(vec![block]);
            // Blocks that only come or go mean little without the change that they were left over from.
            let has_room = |&owner: &usize| list[owner].len() + blocks.len() <= MOST_WITH_LEFTOVERS;
            let around = blocks.iter().flat_map(|&block| neighbours(&graph, block));
            let is_leftover = !blocks.iter().any(|&block| step.keeps(block));
            let owner = around.filter_map(|block| owners[block]).find(has_room).filter(|_| is_leftover);
            let owner = owner.unwrap_or_else(|| {
                list.push(Vec::new());
                list.len() - 1
            });
            for &block in &blocks {
                owners[block] = Some(owner);
            }
            list[owner].extend(blocks);
        }
        Self { graph, list }
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    /// The blocks of one change, the most important first. None if the step is about no block.
    pub fn blocks(&self, index: usize) -> &[BlockId] {
        self.list.get(index).map_or(&[], Vec::as_slice)
    }

    pub fn holding(&self, block: BlockId) -> Option<usize> {
        self.list.iter().position(|blocks| blocks.contains(&block))
    }

    /// The first of `blocks` that is on both sides, or else the nearest such block.
    pub fn survivor(&self, step: &Step<'_>, blocks: &[BlockId]) -> Option<BlockId> {
        let mut found = blocks.to_vec();
        let mut next = 0;
        let mut seen: FxHashSet<_> = blocks.iter().copied().collect();
        while let Some(&block) = found.get(next) {
            if step.keeps(block) {
                return Some(block);
            }
            found.extend(neighbours(&self.graph, block).filter(|&other| seen.insert(other)));
            next += 1;
        }
        step.after.order.iter().copied().find(|&block| step.keeps(block))
    }
}

struct Splitter<'a> {
    step: &'a Step<'a>,
    graph: &'a Cfg,
    is_taken: SecondaryMap<BlockId, bool>,
}

impl Splitter<'_> {
    /// Adds the changed blocks next to `blocks`, the nearest first.
    fn grow(&mut self, mut blocks: Vec<BlockId>) -> Vec<BlockId> {
        for &block in &blocks {
            self.is_taken[block] = true;
        }
        let mut next = 0;
        while let Some(&block) = blocks.get(next) {
            let is_rewired = self.is_rewired(block);
            for other in neighbours(self.graph, block) {
                if self.step.changes(other) && !self.is_taken[other] {
                    let most =
                        if is_rewired || self.is_rewired(other) { MOST_BLOCKS } else { MOST_REWRITTEN };
                    if blocks.len() < most {
                        self.is_taken[other] = true;
                        blocks.push(other);
                    }
                }
            }
            next += 1;
        }
        blocks
    }

    fn is_rewired(&self, block: BlockId) -> bool {
        let twins = self.step.before.and_then(|before| before.block(block)).zip(self.step.after.block(block));
        twins.is_none_or(|(old, new)| !old.successors().eq(new.successors()))
    }
}

fn neighbours(graph: &Cfg, block: BlockId) -> impl Iterator<Item = BlockId> + '_ {
    graph.predecessors(block).iter().chain(graph.successors(block)).copied()
}

/// Its blocks are those before the step, from the top down, and then the new ones.
fn union(step: &Step<'_>) -> Cfg {
    let older = step.before.unwrap_or(step.after);
    let newer = step.after.order.iter().filter(|&&block| older.block(block).is_none());
    let mut edges = Vec::new();
    for block in &older.blocks {
        edges.extend(block.successors().map(|to| (block.id, to)));
    }
    for block in step.after.blocks.iter().filter(|block| step.changes(block.id)) {
        edges.extend(block.successors().map(|to| (block.id, to)));
    }
    Cfg::from_edges(older.order.iter().chain(newer).copied().collect(), &edges)
}

/// The first few of the blocks that the step is about.
fn subject(step: &Step<'_>) -> Vec<BlockId> {
    let mut seen = FxHashSet::default();
    let blocks = step.subject_blocks.iter().copied();
    blocks.filter(|&block| step.block(block).is_some() && seen.insert(block)).take(MOST_BLOCKS).collect()
}
