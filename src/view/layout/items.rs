//! Stage 4: everything that takes room becomes an item, with a width and a range of rows, and every
//! edge becomes a chain of hops from item to item.
//!
//! A rank is one row, followed where needed by a row for the labels of switches and by rows for new
//! blocks. An item is vertical, and a hop is horizontal, in the empty channel under a row.

use std::cmp::Reverse;
use std::ops::Range;

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use rustc_hash::FxHashMap;

use super::Graph;
use super::order::{Order, Slot};
use super::ranks::Ranks;
use super::skeleton::{Path, Skeleton};
use crate::analysis::RegionId;
use crate::ir::BlockId;
use crate::view::geometry::Size;

/// Between labels, and between a label and its block.
pub const LABEL_GAP: i32 = 4;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ItemId(u32);
entity_impl!(ItemId);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Block(BlockId),
    /// The labels of a switch's edges to one block, in a grid of this many columns of this cell.
    Labels {
        columns: i32,
        cell: Size,
    },
    Wire,
    /// Carries back edges up to the side of a block.
    Lane,
    Border,
}

#[derive(Clone, Copy)]
pub struct Item {
    pub kind: Kind,
    pub key: i32,
    pub top: usize,
    pub bottom: usize,
    pub size: Size,
    /// For the labels of a two-way branch.
    pub room_below: i32,
}

/// Where a hop leaves its upper item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Anywhere,
    /// On the left (-1) or the right (1), under a label of this width.
    Side(i32, i32),
    /// In the middle, on a line that all of a switch's edges share.
    Bus,
}

#[derive(Clone, Copy)]
pub struct Hop {
    pub upper: ItemId,
    pub lower: ItemId,
    pub exit: Exit,
    /// The higher, the more it deserves to be straight. Nothing if it need not be.
    pub priority: Option<u32>,
}

#[derive(Default)]
pub struct Items {
    pub items: PrimaryMap<ItemId, Item>,
    pub rows: usize,
    pub hops: Vec<Hop>,
    /// For each link, its hops.
    pub chains: Vec<Range<usize>>,
    pub blocks: SecondaryMap<BlockId, ItemId>,
    pub borders: SecondaryMap<RegionId, [ItemId; 2]>,
    /// Pairs that no hop joins and that should still be close.
    pub ties: Vec<(ItemId, ItemId)>,
}

/// Rows, in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Level(u32, Tier);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    Blocks,
    Labels,
    /// Those in deeper loops first, so that an outline can close above the others.
    NewBlocks {
        depth: Reverse<usize>,
        still_to_come: Reverse<usize>,
    },
}

struct Builder<'a> {
    graph: &'a Graph,
    skeleton: &'a Skeleton,
    ranks: &'a Ranks,
    order: &'a Order,
    levels: Vec<Level>,
    lines: FxHashMap<Slot, ItemId>,
    built: Items,
}

impl Items {
    pub fn of(graph: &Graph, skeleton: &Skeleton, ranks: &Ranks, order: &Order) -> Self {
        let built = Self { chains: vec![0..0; graph.links.len()], ..Self::default() };
        let mut builder =
            Builder { graph, skeleton, ranks, order, levels: Vec::new(), lines: FxHashMap::default(), built };
        builder.list_levels();
        builder.add_blocks();
        builder.add_borders();
        skeleton.blocks.iter().for_each(|&block| builder.add_edges(block));
        builder.built
    }
}

impl Builder<'_> {
    fn is_switch(&self, block: BlockId) -> bool {
        self.skeleton.leaving(block).len() > 2
    }

    /// The last new block of a path goes beside the old ones if there is a rank to spare. Others get a row.
    fn via_levels<'p>(&self, path: &'p Path) -> impl Iterator<Item = (BlockId, Level)> + use<'p> {
        let departure = self.ranks.departure(path);
        let has_spare_rank =
            !self.ranks.goes_back(path) && self.ranks.of_block[self.skeleton.anchor(path)] > departure + 1;
        let depth = Reverse(self.skeleton.regions.depth(path.crossing.within));
        path.via.iter().rev().enumerate().map(move |(still_to_come, &(block, _))| match still_to_come {
            0 if has_spare_rank => (block, Level(departure + 1, Tier::Blocks)),
            _ => (block, Level(departure, Tier::NewBlocks { depth, still_to_come: Reverse(still_to_come) })),
        })
    }

    fn list_levels(&mut self) {
        let blocks = || self.skeleton.blocks.iter();
        let own = blocks().map(|&block| Level(self.ranks.of_block[block], Tier::Blocks));
        let labels = blocks()
            .filter(|&&block| self.is_switch(block))
            .map(|&block| Level(self.ranks.of_block[block], Tier::Labels));
        let new = self.skeleton.paths.iter().flat_map(|path| self.via_levels(path)).map(|(_, level)| level);
        self.levels = own.chain(labels).chain(new).collect();
        self.levels.sort_unstable();
        self.levels.dedup();
        self.built.rows = self.levels.len();
    }

    fn row(&self, level: Level) -> usize {
        self.levels.partition_point(|&other| other < level)
    }

    fn add(&mut self, kind: Kind, slot: Slot, top: usize, bottom: usize, size: Size) -> ItemId {
        self.built.items.push(Item { kind, key: self.order.keys[slot], top, bottom, size, room_below: 0 })
    }

    fn add_blocks(&mut self) {
        let mut places = SecondaryMap::with_default((Slot::default(), Level(0, Tier::Blocks)));
        for &block in &self.skeleton.blocks {
            places[block] = (self.order.blocks[block], Level(self.ranks.of_block[block], Tier::Blocks));
        }
        for (path, &stub) in self.skeleton.paths.iter().zip(&self.order.stubs).rev() {
            self.via_levels(path).for_each(|(block, level)| places[block] = (stub, level));
        }
        for node in &self.graph.nodes {
            let (slot, level) = places[node.block];
            let id = self.add(Kind::Block(node.block), slot, self.row(level), self.row(level), node.size);
            self.built.blocks[node.block] = id;
            if !self.is_switch(node.block) {
                let paths = &self.skeleton.paths[self.skeleton.leaving(node.block)];
                for label in paths.iter().filter_map(|path| self.graph.links[path.link].label) {
                    let item = &mut self.built.items[id];
                    item.size.width = item.size.width.max(2 * (label.width + LABEL_GAP));
                    item.room_below = label.height + 2 * LABEL_GAP;
                }
            }
        }
    }

    fn add_borders(&mut self) {
        let regions = &self.skeleton.regions;
        let row_of = |block| self.built.items[self.built.blocks[block]].top;
        let own = self
            .skeleton
            .blocks
            .iter()
            .map(|&b| (regions.innermost(b), row_of(b) + usize::from(self.is_switch(b))));
        let new = self
            .skeleton
            .paths
            .iter()
            .filter_map(|path| Some((path.crossing.within, row_of(path.via.last()?.0))));
        let mut bottoms = SecondaryMap::<RegionId, usize>::new();
        for (region, row) in own.chain(new).filter_map(|(region, row)| Some((region?, row))) {
            bottoms[region] = bottoms[region].max(row);
        }
        for region in regions.ids().rev() {
            if let Some(parent) = regions.get(region).parent {
                bottoms[parent] = bottoms[parent].max(bottoms[region]);
            }
            let first = self.built.blocks[regions.get(region).first];
            let top = self.built.items[first].top;
            let sides = self.order.borders[region]
                .map(|slot| self.add(Kind::Border, slot, top, bottoms[region], Size::default()));
            self.built.borders[region] = sides;
            self.built.ties.extend(sides.map(|side| (first, side)));
        }
    }

    fn add_edges(&mut self, block: BlockId) {
        let (skeleton, source) = (self.skeleton, self.built.blocks[block]);
        let paths = skeleton.leaving(block);
        let grids = if self.is_switch(block) { self.add_label_grids(block) } else { FxHashMap::default() };
        let mut leads = FxHashMap::default();
        for index in paths.clone() {
            let path = &skeleton.paths[index];
            let link = &self.graph.links[path.link];
            let mut exit = match (paths.len(), link.label) {
                (3.., _) => Exit::Bus,
                (2, Some(label)) => Exit::Side(if index == paths.start { -1 } else { 1 }, label.width),
                _ => Exit::Anywhere,
            };
            let mut chain = vec![source];
            chain.extend(grids.get(&link.to));
            let mut link = path.link;
            for &(via, onward) in &path.via {
                let (above, below) = (chain[chain.len() - 1], self.built.blocks[via]);
                let (top, end) = (self.built.items[above].bottom + 1, self.built.items[below].top);
                if top < end {
                    let lead =
                        || self.add(Kind::Wire, self.order.stubs[index], top, end - 1, Size::default());
                    chain.push(*leads.entry((above, below)).or_insert_with(lead));
                }
                chain.push(below);
                self.add_hops(path, link, &chain, exit);
                (link, chain, exit) = (onward, vec![below], Exit::Anywhere);
            }
            self.finish_chain(index, link, chain, exit);
        }
    }

    /// One grid for each block that a switch goes to.
    fn add_label_grids(&mut self, block: BlockId) -> FxHashMap<BlockId, ItemId> {
        let mut groups: FxHashMap<BlockId, (usize, i32, Size)> = FxHashMap::default();
        for index in self.skeleton.leaving(block) {
            let link = &self.graph.links[self.skeleton.paths[index].link];
            let (_, count, cell) = groups.entry(link.to).or_insert((index, 0, Size::default()));
            *count += 1;
            *cell = cell.covering(link.label.unwrap_or_default());
        }
        let mut groups: Vec<_> = groups.into_iter().collect();
        groups.sort_unstable_by_key(|(_, (first, ..))| *first);
        let row = self.row(Level(self.ranks.of_block[block], Tier::Labels));
        let grid = |(to, (first, count, label)): (BlockId, (usize, i32, Size))| {
            let columns = (count / 4).isqrt().max(1);
            let cell = Size { width: label.width + LABEL_GAP, height: label.height + LABEL_GAP };
            let size =
                Size { width: columns * cell.width, height: (count + columns - 1) / columns * cell.height };
            (to, self.add(Kind::Labels { columns, cell }, self.order.stubs[first], row, row, size))
        };
        groups.into_iter().map(grid).collect()
    }

    /// Takes `chain` on to the destination of a path.
    fn finish_chain(&mut self, index: usize, link: usize, mut chain: Vec<ItemId>, exit: Exit) {
        let path = &self.skeleton.paths[index];
        let target = self.built.blocks[path.to];
        let row_of = |builder: &Self, block| builder.built.items[builder.built.blocks[block]].top;
        let mut row = self.built.items[chain[chain.len() - 1]].bottom;
        if self.ranks.goes_back(path) {
            let lane = self.stretch(Kind::Lane, self.order.lines[index], row_of(self, path.to), row);
            self.built.ties.push((target, lane));
            chain.push(lane);
        } else {
            let order = self.order;
            for slot in std::iter::successors(Some(order.lines[index]), |slot| order.wires[slot].next) {
                let last = row_of(self, order.wires[&slot].anchor) - 1;
                if row < last {
                    chain.push(self.stretch(Kind::Wire, slot, row + 1, last));
                    row = last;
                }
            }
            chain.push(target);
        }
        self.add_hops(path, link, &chain, exit);
        if let Some(region) = path.crossing.leaves.filter(|_| !self.ranks.goes_back(path)) {
            // What follows a loop goes under its header, not under the wire that leads there.
            self.built.ties.extend([(self.built.blocks[self.skeleton.regions.get(region).first], target); 2]);
        }
    }

    /// The item of a wire or a lane, made long enough for these rows too.
    fn stretch(&mut self, kind: Kind, slot: Slot, top: usize, bottom: usize) -> ItemId {
        let id = self
            .lines
            .get(&slot)
            .copied()
            .unwrap_or_else(|| self.add(kind, slot, top, bottom, Size::default()));
        self.lines.insert(slot, id);
        let item = &mut self.built.items[id];
        (item.top, item.bottom) = (item.top.min(top), item.bottom.max(bottom));
        id
    }

    /// The longest run of blocks gets to be straight, so short edges with much after them come first.
    fn add_hops(&mut self, path: &Path, link: usize, chain: &[ItemId], mut exit: Exit) {
        let is_short = self.ranks.of_block[path.to] == self.ranks.of_block[path.from] + 1;
        let priority = if self.ranks.goes_back(path) {
            0
        } else {
            (u32::from(is_short) << 30) + self.ranks.tail[path.to] + 1
        };
        let start = self.built.hops.len();
        for pair in chain.windows(2) {
            let kinds = [pair[0], pair[1]].map(|id| self.built.items[id].kind);
            // A long wire would drag its destination out to the side.
            let is_free = exit == Exit::Bus
                || kinds[1] == Kind::Lane
                || (kinds[0] == Kind::Wire && pair[1] == self.built.blocks[path.to] && !is_short);
            self.built.hops.push(Hop {
                upper: pair[0],
                lower: pair[1],
                exit,
                priority: (!is_free).then_some(priority),
            });
            exit = Exit::Anywhere;
        }
        self.built.chains[link] = start..self.built.hops.len();
    }
}
