//! Every cycle of a function, as one forest of natural loops and irreducible regions.
//!
//! An irreducible region is a strongly connected part of a loop's body (or of the function) that
//! remains when inner loops are taken as single nodes and the loop's own back edges are left out.

use std::iter::successors;

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use petgraph::algo::kosaraju_scc;

use super::{BlockId, Cfg, Loops};

/// A region has a smaller id than those inside it, and than those that control reaches after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RegionId(u32);
entity_impl!(RegionId);

pub struct Region {
    /// A loop's header, or an irreducible region's first block in reverse postorder.
    pub first: BlockId,
    pub parent: Option<RegionId>,
    /// 1 for an outermost region.
    pub depth: usize,
    pub is_irreducible: bool,
}

/// A direct part of a region or of the function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Member {
    Block(BlockId),
    Region(RegionId),
}

pub struct Regions {
    regions: PrimaryMap<RegionId, Region>,
    innermost: SecondaryMap<BlockId, Option<RegionId>>,
}

impl Regions {
    pub fn of(cfg: &Cfg, loops: &Loops) -> Self {
        let component_of = irreducible_parts(cfg, loops);
        let mut forest = Self { regions: PrimaryMap::new(), innermost: SecondaryMap::new() };
        let mut component_regions: SecondaryMap<BlockId, Option<RegionId>> = SecondaryMap::new();
        for &block in cfg.reverse_postorder() {
            let enclosing_loop =
                loops.around(block).map(|id| loops.get(id).header).find(|&header| header != block);
            let mut region = enclosing_loop.and_then(|header| forest.innermost[header]);
            if let Some(component) = component_of[block] {
                region = Some(
                    *component_regions[component].get_or_insert_with(|| forest.add(block, region, true)),
                );
            }
            if loops.headed_by(block).is_some() {
                region = Some(forest.add(block, region, false));
            }
            forest.innermost[block] = region;
        }
        forest
    }

    fn add(&mut self, first: BlockId, parent: Option<RegionId>, is_irreducible: bool) -> RegionId {
        self.regions.push(Region { first, parent, depth: self.depth(parent) + 1, is_irreducible })
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = RegionId> + use<> {
        self.regions.keys()
    }

    pub fn get(&self, id: RegionId) -> &Region {
        &self.regions[id]
    }

    pub fn depth(&self, region: Option<RegionId>) -> usize {
        region.map_or(0, |id| self.regions[id].depth)
    }

    pub fn innermost(&self, block: BlockId) -> Option<RegionId> {
        self.innermost[block]
    }

    /// The regions around `block`, from the inside out.
    pub fn around(&self, block: BlockId) -> impl Iterator<Item = RegionId> + '_ {
        successors(self.innermost[block], |&id| self.regions[id].parent)
    }

    pub fn owner(&self, member: Member) -> Option<RegionId> {
        match member {
            Member::Block(block) => self.innermost[block],
            Member::Region(id) => self.regions[id].parent,
        }
    }

    /// The regions whose first block is `block`, from the inside out.
    pub fn starting_at(&self, block: BlockId) -> impl Iterator<Item = RegionId> + '_ {
        self.around(block).take_while(move |&id| self.regions[id].first == block)
    }

    /// The function's members and each region's, in the order in which `blocks` has their first blocks.
    pub fn members(&self, blocks: &[BlockId]) -> (Vec<Member>, SecondaryMap<RegionId, Vec<Member>>) {
        let mut outermost = Vec::new();
        let mut inside = SecondaryMap::<RegionId, Vec<Member>>::new();
        for &block in blocks {
            for member in self.starting_at(block).map(Member::Region).chain([Member::Block(block)]) {
                self.owner(member).map_or(&mut outermost, |id| &mut inside[id]).push(member);
            }
        }
        (outermost, inside)
    }

    /// `blocks`, which are in reverse postorder, with a region's blocks all before whatever follows its
    /// first.
    pub fn in_one_piece(&self, blocks: &[BlockId]) -> Vec<BlockId> {
        let (outermost, inside) = self.members(blocks);
        let mut sequence = Vec::with_capacity(blocks.len());
        let mut stack: Vec<Member> = outermost.into_iter().rev().collect();
        while let Some(member) = stack.pop() {
            match member {
                Member::Block(block) => sequence.push(block),
                Member::Region(region) => stack.extend(inside[region].iter().rev()),
            }
        }
        sequence
    }

    /// The innermost region that holds both. `None` is the function.
    pub fn common(&self, one: Option<RegionId>, other: Option<RegionId>) -> Option<RegionId> {
        self.between(Some(one?), Some(other?)).within
    }

    /// How an edge passes through the forest.
    pub fn crossing(&self, from: BlockId, to: BlockId) -> Crossing {
        self.between(self.innermost[from], self.innermost[to])
    }

    fn between(&self, mut source: Option<RegionId>, mut target: Option<RegionId>) -> Crossing {
        let mut leaves = None;
        let mut enters = None;
        while source != target {
            let is_source_deeper = self.depth(source) >= self.depth(target);
            let (side, passed) =
                if is_source_deeper { (&mut source, &mut leaves) } else { (&mut target, &mut enters) };
            *passed = *side;
            *side = side.and_then(|id| self.regions[id].parent);
        }
        Crossing { leaves, enters, within: source }
    }
}

#[derive(Clone, Copy)]
pub struct Crossing {
    /// The outermost region that holds the source and not the destination.
    pub leaves: Option<RegionId>,
    /// The outermost region that holds the destination and not the source.
    pub enters: Option<RegionId>,
    /// The innermost region that holds both.
    pub within: Option<RegionId>,
}

/// For each block (or loop, by its header) in an irreducible region, one block that stands for the region.
fn irreducible_parts(cfg: &Cfg, loops: &Loops) -> SecondaryMap<BlockId, Option<BlockId>> {
    let mut edges = Vec::new();
    let mut is_reducible = true;
    for &from in cfg.reverse_postorder() {
        for &to in cfg.successors(from) {
            if !loops.is_back_edge(from, to) {
                is_reducible &= !cfg.retreats(from, to);
                let left = loops.around(from).take_while(|&id| !loops.contains(id, to)).last();
                edges.push((left.map_or(from, |id| loops.get(id).header), to));
            }
        }
    }
    let mut parts = SecondaryMap::new();
    if !is_reducible {
        let collapsed = Cfg::from_edges(cfg.reverse_postorder().to_vec(), &edges);
        for part in kosaraju_scc(&collapsed).iter().filter(|part| part.len() > 1) {
            for &block in part {
                parts[block] = Some(part[0]);
            }
        }
    }
    parts
}
