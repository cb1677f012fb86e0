//! Stage 3: one left-to-right order for everything, from a single sweep down the ranks.
//!
//! The sweep keeps a front: the wires that are on their way down, the lanes on which back edges will
//! come up, and the sides of open regions. A block takes the place of the middle wire that arrives at
//! it, and is then replaced by its own edges. An edge joins a wire to the same block if it can.

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::ranks::Ranks;
use super::skeleton::Skeleton;
use crate::graph::{BlockId, RegionId};

/// With this many wires to its destination on its own side, an edge crosses others to join the nearest.
const WIRES_PER_SIDE: usize = 2;

/// A place in the order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Slot(u32);
entity_impl!(Slot);

/// A vertical line that any number of edges to one block share.
#[derive(Clone, Copy)]
pub struct Wire {
    /// It ends above this block's rank.
    pub anchor: BlockId,
    /// Where it goes on, if it enters an irreducible region for a block further down.
    pub next: Option<Slot>,
    to: BlockId,
    is_short: bool,
}

#[derive(Default)]
pub struct Order {
    pub blocks: SecondaryMap<BlockId, Slot>,
    pub borders: SecondaryMap<RegionId, [Slot; 2]>,
    pub wires: FxHashMap<Slot, Wire>,
    /// For each path, the place under its source.
    pub stubs: Vec<Slot>,
    /// For each path, its wire or, if it goes back, its lane.
    pub lines: Vec<Slot>,
    /// Each slot's number, from the left.
    pub keys: SecondaryMap<Slot, i32>,
}

#[derive(Clone, Copy)]
enum Strand {
    Wire(Slot),
    Block(BlockId),
    /// A lane or a border, which stays until this rank.
    Fixed(Slot, u32),
}

struct Sweep<'a> {
    skeleton: &'a Skeleton,
    ranks: &'a Ranks,
    order: Order,
    /// The slot to the right of each slot. Slot 0 is the left end.
    right_of: PrimaryMap<Slot, Option<Slot>>,
    /// The lanes left and right of a block, and the last rank from which an edge comes back to it.
    lanes: SecondaryMap<BlockId, [Slot; 2]>,
    last_return: SecondaryMap<BlockId, Option<u32>>,
    wires_to: FxHashMap<(BlockId, Option<RegionId>), SmallVec<[Slot; 4]>>,
    /// Where each strand was last seen in the front.
    seen_at: SecondaryMap<Slot, usize>,
}

impl Order {
    pub fn of(skeleton: &Skeleton, ranks: &Ranks) -> Self {
        let paths = vec![Slot(0); skeleton.paths.len()];
        let order = Self { stubs: paths.clone(), lines: paths, ..Self::default() };
        let right_of = PrimaryMap::from_iter([None]);
        let mut sweep = Sweep {
            skeleton,
            ranks,
            order,
            right_of,
            lanes: Default::default(),
            last_return: Default::default(),
            wires_to: Default::default(),
            seen_at: Default::default(),
        };
        let mut is_entered = SecondaryMap::<BlockId, bool>::new();
        for path in &skeleton.paths {
            if ranks.goes_back(path) {
                sweep.last_return[path.to] = sweep.last_return[path.to].max(Some(ranks.of_block[path.from]));
            } else {
                is_entered[path.to] = true;
            }
        }

        let mut roots = skeleton.blocks.iter().copied().filter(|&block| !is_entered[block]).peekable();
        let mut front = Vec::new();
        for rank in 0..=skeleton.blocks.iter().map(|&block| ranks.of_block[block]).max().unwrap_or(0) {
            front = sweep.arrive(&front, rank);
            while let Some(root) = roots.next_if(|&root| ranks.of_block[root] == rank) {
                let rightmost = front.last().map_or(Slot(0), |&strand| sweep.slot(strand));
                sweep.open(root, rightmost, [&[], &[]], &mut front);
            }
            front = sweep.leave(&front, rank);
        }
        for (slot, key) in std::iter::successors(Some(Slot(0)), |&slot| sweep.right_of[slot]).zip(0..) {
            sweep.order.keys[slot] = key;
        }
        sweep.order
    }
}

impl Sweep<'_> {
    /// A new slot just right of `cursor`, which moves on to it.
    fn extend(&mut self, cursor: &mut Slot) -> Slot {
        let slot = self.right_of.push(self.right_of[*cursor]);
        self.right_of[*cursor] = Some(slot);
        *cursor = slot;
        slot
    }

    fn slot(&self, strand: Strand) -> Slot {
        match strand {
            Strand::Wire(slot) | Strand::Fixed(slot, _) => slot,
            Strand::Block(block) => self.order.blocks[block],
        }
    }

    /// Replaces the wires that end at `rank` by their blocks.
    fn arrive(&mut self, front: &[Strand], rank: u32) -> Vec<Strand> {
        let ending = |sweep: &Self, strand: Strand| match strand {
            Strand::Wire(slot) if sweep.last_rank(slot) < rank => {
                Some((sweep.order.wires[&slot].anchor, slot))
            }
            _ => None,
        };
        let mut arriving: FxHashMap<BlockId, SmallVec<[Slot; 2]>> = FxHashMap::default();
        for (anchor, slot) in front.iter().filter_map(|&strand| ending(self, strand)) {
            arriving.entry(anchor).or_default().push(slot);
        }
        let mut next = Vec::with_capacity(front.len() + 4);
        for &strand in front {
            let Some((anchor, slot)) = ending(self, strand) else {
                next.push(strand);
                continue;
            };
            let wires = &arriving[&anchor];
            let low = (wires.len() - 1) / 2;
            let high = wires.len() / 2;
            let middle = if self.order.wires[&wires[low]].is_short { low } else { high };
            if wires[middle] == slot {
                self.open(anchor, slot, [&wires[..middle], &wires[middle..]], &mut next);
            }
        }
        next
    }

    fn last_rank(&self, wire: Slot) -> u32 {
        self.ranks.of_block[self.order.wires[&wire].anchor] - 1
    }

    /// Puts `block` after `cursor`, within its lanes and the borders of the regions that it starts.
    /// Of the `arriving` wires on each side, those for other blocks of the region go on inside it.
    fn open(&mut self, block: BlockId, mut cursor: Slot, arriving: [&[Slot]; 2], front: &mut Vec<Strand>) {
        let regions: SmallVec<[RegionId; 2]> = self.skeleton.regions.starting_at(block).collect();
        let mut inside = FxHashMap::default();
        for (index, &region) in regions.iter().rev().enumerate() {
            self.order.borders[region][0] = self.fix(&mut cursor, self.ranks.bottom[region], front);
            if index == 0 {
                self.carry_on(block, arriving[0], &mut inside, &mut cursor, front);
            }
        }
        for side in 0..2 {
            if let Some(until) = self.last_return[block] {
                self.lanes[block][side] = self.fix(&mut cursor, until, front);
            }
            if side == 0 {
                self.order.blocks[block] = self.extend(&mut cursor);
                front.push(Strand::Block(block));
            }
        }
        for (index, &region) in regions.iter().enumerate() {
            if index + 1 == regions.len() {
                self.carry_on(block, arriving[1], &mut inside, &mut cursor, front);
            }
            self.order.borders[region][1] = self.fix(&mut cursor, self.ranks.bottom[region], front);
        }
    }

    fn fix(&mut self, cursor: &mut Slot, until: u32, front: &mut Vec<Strand>) -> Slot {
        let slot = self.extend(cursor);
        front.push(Strand::Fixed(slot, until));
        slot
    }

    fn carry_on(
        &mut self,
        first: BlockId,
        arriving: &[Slot],
        inside: &mut FxHashMap<BlockId, Slot>,
        cursor: &mut Slot,
        front: &mut Vec<Strand>,
    ) {
        for outer in arriving {
            let wire = self.order.wires[outer];
            if wire.to != first {
                let next = *inside
                    .entry(wire.to)
                    .or_insert_with(|| self.start_wire(cursor, wire.to, wire.to, false, front));
                self.order.wires.insert(*outer, Wire { next: Some(next), ..wire });
            }
        }
    }

    fn start_wire(
        &mut self,
        cursor: &mut Slot,
        to: BlockId,
        anchor: BlockId,
        is_short: bool,
        front: &mut Vec<Strand>,
    ) -> Slot {
        let slot = self.extend(cursor);
        self.order.wires.insert(slot, Wire { anchor, next: None, to, is_short });
        front.push(Strand::Wire(slot));
        slot
    }

    /// Replaces the blocks of `rank` by their edges.
    fn leave(&mut self, front: &[Strand], rank: u32) -> Vec<Strand> {
        for (index, &strand) in front.iter().enumerate() {
            let slot = self.slot(strand);
            self.seen_at[slot] = index;
        }
        let mut next = Vec::with_capacity(front.len() + 4);
        for (index, &strand) in front.iter().enumerate() {
            match strand {
                Strand::Block(block) => {
                    self.send_edges(block, index, front.get(index + 1).copied(), &mut next)
                }
                _ => next.push(strand),
            }
        }
        next.retain(|strand| !matches!(strand, Strand::Fixed(_, until) if *until <= rank));
        next
    }

    fn send_edges(
        &mut self,
        block: BlockId,
        at: usize,
        right_neighbour: Option<Strand>,
        front: &mut Vec<Strand>,
    ) {
        let skeleton = self.skeleton;
        let mut paths: SmallVec<[usize; 2]> = skeleton.leaving(block).collect();
        if paths.len() > 2 {
            let first_to: FxHashMap<_, _> =
                paths.iter().rev().map(|&index| (skeleton.paths[index].to, index)).collect();
            paths.sort_by_key(|&index| first_to[&skeleton.paths[index].to]);
        }
        let mut cursor = self.order.blocks[block];
        for (turn, &index) in paths.iter().enumerate() {
            let path = &skeleton.paths[index];
            let to_left = turn;
            let to_right = paths.len() - 1 - turn;
            if turn == 0 || skeleton.paths[paths[turn - 1]].to != path.to {
                // Parallel edges are split from the left, so their wire goes to the right of them all.
                for &parallel in
                    paths[turn..].iter().take_while(|&&other| skeleton.paths[other].to == path.to)
                {
                    self.order.stubs[parallel] = self.extend(&mut cursor);
                }
            }
            if self.ranks.goes_back(path) {
                let [left, right] = self.lanes[path.to];
                let is_left_nearer =
                    self.seen_at[left].abs_diff(at) + to_left < self.seen_at[right].abs_diff(at) + to_right;
                self.order.lines[index] = if is_left_nearer { left } else { right };
                continue;
            }
            let leads_there = |strand| match strand {
                Some(Strand::Wire(slot)) if self.order.wires[&slot].to == path.to => Some(slot),
                _ => None,
            };
            let family = (path.to, skeleton.regions.innermost(block));
            let joined = leads_there(front.last().copied())
                .or_else(|| leads_there(right_neighbour.filter(|_| to_right == 0)))
                .or_else(|| self.crowded_wire(family, at, to_left == 0, to_right == 0));
            let anchor = skeleton.anchor(path);
            let is_short = self.ranks.of_block[anchor] == self.ranks.of_block[block] + 1;
            self.order.lines[index] = joined.unwrap_or_else(|| {
                let wire = self.start_wire(&mut cursor, path.to, anchor, is_short, front);
                self.seen_at[wire] = at;
                if !is_short {
                    self.wires_to.entry(family).or_default().push(wire);
                }
                wire
            });
        }
    }

    /// The nearest wire of a family, if enough of them run on the sides to which the edge is open.
    fn crowded_wire(
        &self,
        family: (BlockId, Option<RegionId>),
        at: usize,
        left: bool,
        right: bool,
    ) -> Option<Slot> {
        let is_on_open_side = |wire: &&Slot| left == right || (self.seen_at[**wire] < at) == left;
        let wires = self.wires_to.get(&family)?.iter().filter(is_on_open_side);
        let nearest = wires.clone().min_by_key(|&&wire| self.seen_at[wire].abs_diff(at));
        nearest.copied().filter(|_| wires.count() >= WIRES_PER_SIDE)
    }
}
