//! From counters to a count on every block and edge. A block runs as often as it is entered and as often
//! as it is left, and in a tree there is always a block at which only one term of that is unknown.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use cranelift_entity::SecondaryMap;

use super::reasons::{self, Equation, Side, Unknown};
use crate::edit::{Edit, Evidence, Place};
use crate::ir::BlockId;
use crate::passes::pgo::plan::{Counter, Link, Network};

pub type Count = (u64, Evidence);

pub struct Counts {
    pub blocks: SecondaryMap<BlockId, Option<Count>>,
    /// By index into the network's links.
    pub links: Vec<Option<Count>>,
}

impl Counts {
    /// 0 for a block outside the network.
    pub fn of_block(&self, block: BlockId) -> u64 {
        self.blocks[block].map_or(0, |count| count.0)
    }

    pub fn hottest(&self) -> u64 {
        self.blocks.values().flatten().map(|count| count.0).max().unwrap_or(0)
    }

    /// Each link that takes part, with its count.
    pub fn of_links<'a>(&'a self, network: &'a Network) -> impl Iterator<Item = (&'a Link, u64)> {
        network.links.iter().zip(&self.links).filter_map(|(link, count)| Some((link, (*count)?.0)))
    }
}

/// The links on one side of a block.
#[derive(Clone, Default)]
struct Bundle {
    links: Vec<usize>,
    unknown: usize,
}

struct Solver<'a> {
    links: &'a [Link],
    /// By `Side`.
    bundles: SecondaryMap<BlockId, [Bundle; 2]>,
    counts: Counts,
}

/// `values` starts with one for each of `counters`.
pub fn recover(edit: &mut Edit<'_>, network: &Network, counters: &[Counter], values: &[u64]) -> Counts {
    let mut solver = Solver::new(&network.links);
    solver.read(edit, counters, values);

    // LLVM sweeps the blocks from last to first until nothing changes. When counters contradict each other
    // the order matters, so it is kept, but only the blocks where something has changed are visited.
    let blocks: Vec<_> =
        edit.function().blocks().filter(|&block| network.number(Some(block)).is_some()).collect();
    let position: SecondaryMap<BlockId, usize> = blocks.iter().copied().zip(0..).collect();
    let mut due: BTreeSet<_> = (0..blocks.len()).map(|index| (0, Reverse(index))).collect();
    while let Some((sweep, Reverse(index))) = due.pop_first() {
        for link in solver.visit(edit, blocks[index]) {
            let ends = [link.from, link.to].into_iter().flatten().map(|block| position[block]);
            due.extend(ends.map(|end| (sweep + usize::from(end >= index), Reverse(end))));
        }
    }
    solver.counts
}

impl<'a> Solver<'a> {
    fn new(links: &'a [Link]) -> Self {
        let mut bundles = SecondaryMap::<BlockId, [Bundle; 2]>::new();
        for (index, link) in links.iter().enumerate().filter(|(_, link)| !link.is_removed) {
            for (block, side) in ends(link) {
                let bundle = &mut bundles[block][side as usize];
                bundle.links.push(index);
                bundle.unknown += 1;
            }
        }
        Self {
            links,
            bundles,
            counts: Counts { blocks: SecondaryMap::new(), links: vec![None; links.len()] },
        }
    }

    /// A counter counts its block, and with it a link that is alone on one side of that block.
    fn read(&mut self, edit: &mut Edit<'_>, counters: &[Counter], values: &[u64]) {
        let entry = edit.function().entry();
        // Something in the function ran, so it was entered.
        let believed = |block, value: u64| if block == entry { value.max(1) } else { value };
        for (counter, &value) in counters.iter().zip(values) {
            self.counts.blocks[counter.block] = Some((believed(counter.block, value), Evidence::Measured));
        }
        let outside = (0..self.links.len())
            .filter(|&index| !self.links[index].in_tree && !self.links[index].is_removed);
        let outside: Vec<_> = outside.collect();
        for &index in &outside {
            let mut alone =
                ends(&self.links[index]).filter(|&(block, side)| self.bundle(block, side).links.len() == 1);
            let count = alone.find_map(|(block, _)| self.counts.blocks[block]);
            self.settle(index, count.unwrap_or((0, Evidence::Guessed)));
        }

        let mut is_counted = vec![false; self.links.len()];
        for ((&counter, &value), number) in counters.iter().zip(values).zip(0..) {
            is_counted[counter.index] = true;
            let counts = [self.counts.links[counter.index], self.counts.blocks[counter.block]];
            edit.step(|edit| {
                for (place, count) in
                    [counter.link.place, Place::Block(counter.block)].into_iter().zip(counts)
                {
                    edit.mark(place, |mark| {
                        mark.counter = Some(number);
                        mark.count = count;
                    });
                }
                reasons::read(counter, number, value, believed(counter.block, value))
            });
        }
        for index in outside.into_iter().filter(|&index| !is_counted[index]) {
            let link = self.links[index];
            let count = self.counts.links[index];
            edit.step(|edit| {
                edit.mark(link.place, |mark| mark.count = count);
                reasons::assumed(link, count.map_or(0, |count| count.0))
            });
        }
    }

    /// Solves what can be solved at `block`, and returns the links that got their counts.
    fn visit(&mut self, edit: &mut Edit<'_>, block: BlockId) -> Vec<Link> {
        let mut sides = [Side::Out, Side::In].into_iter();
        if self.counts.blocks[block].is_none()
            && let Some(side) = sides.clone().find(|&side| self.bundle(block, side).unknown == 0)
        {
            let count = self.sum(block, side);
            self.show(edit, block, side, Unknown::Block, count);
            self.counts.blocks[block] = Some(count);
        }
        let mut solved = Vec::new();
        while let Some((total, evidence)) = self.counts.blocks[block]
            && let Some(side) = sides.find(|&side| self.bundle(block, side).unknown == 1)
        {
            let links = self.bundle(block, side).links.iter();
            let index =
                links.copied().find(|&index| self.counts.links[index].is_none()).expect("one is unknown");
            let others = self.sum(block, side);
            // The others can add up to more if a call never came back.
            let count = (total.saturating_sub(others.0), weaker(evidence, others.1));
            self.show(edit, block, side, Unknown::Link { link: self.links[index], total }, count);
            self.settle(index, count);
            solved.push(self.links[index]);
        }
        solved
    }

    fn bundle(&self, block: BlockId, side: Side) -> &Bundle {
        &self.bundles[block][side as usize]
    }

    fn known(&self, block: BlockId, side: Side) -> impl Iterator<Item = (&Link, Count)> {
        let links = self.bundle(block, side).links.iter();
        links.filter_map(|&index| Some((&self.links[index], self.counts.links[index]?)))
    }

    fn sum(&self, block: BlockId, side: Side) -> Count {
        let add = |sum: Count, (_, term): (_, Count)| (sum.0.saturating_add(term.0), weaker(sum.1, term.1));
        self.known(block, side).fold((0, Evidence::Derived), add)
    }

    fn settle(&mut self, index: usize, count: Count) {
        self.counts.links[index] = Some(count);
        for (block, side) in ends(&self.links[index]) {
            self.bundles[block][side as usize].unknown -= 1;
        }
    }

    fn show(&self, edit: &mut Edit<'_>, block: BlockId, side: Side, unknown: Unknown, count: Count) {
        if edit.is_recording() {
            let place =
                if let Unknown::Link { link, .. } = unknown { link.place } else { Place::Block(block) };
            let terms = self.known(block, side).map(|(link, count)| (*link, count.0)).collect();
            edit.step(|edit| {
                edit.mark(place, |mark| mark.count = Some(count));
                Equation { block, side, unknown, terms, result: count.0 }
            });
        }
    }
}

/// The real blocks at the ends of a link, each with its side that the link is on.
fn ends(link: &Link) -> impl Iterator<Item = (BlockId, Side)> + use<> {
    [link.from.zip(Some(Side::Out)), link.to.zip(Some(Side::In))].into_iter().flatten()
}

/// Of what is computed from two counts.
fn weaker(one: Evidence, other: Evidence) -> Evidence {
    if [one, other].contains(&Evidence::Guessed) { Evidence::Guessed } else { Evidence::Derived }
}
