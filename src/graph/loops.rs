//! Natural loops: a header, and the blocks that it dominates and that lead back to it.

use std::iter::successors;

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};

use super::{BlockId, Cfg, Dominators};

/// An inner loop has a smaller id than the loops around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LoopId(u32);
entity_impl!(LoopId);

pub struct Loop {
    pub header: BlockId,
    pub parent: Option<LoopId>,
    /// The blocks of the loop, inner loops included, as a range of `Loops::blocks`.
    start: usize,
    size: usize,
}

pub struct Loops {
    loops: PrimaryMap<LoopId, Loop>,
    innermost: SecondaryMap<BlockId, Option<LoopId>>,
    blocks: Vec<BlockId>,
    position: SecondaryMap<BlockId, usize>,
}

impl Loops {
    pub fn of(cfg: &Cfg, dominators: &Dominators) -> Self {
        let mut found = Self {
            loops: PrimaryMap::new(),
            innermost: SecondaryMap::new(),
            blocks: Vec::new(),
            position: SecondaryMap::new(),
        };
        let mut outermost = PrimaryMap::new();
        for &header in cfg.reverse_postorder().iter().rev() {
            let latches =
                cfg.reachable_predecessors(header).filter(|&from| dominators.dominates(header, from));
            let latches: Vec<_> = latches.collect();
            if !latches.is_empty() {
                found.collect(cfg, header, latches, &mut outermost);
            }
        }
        found.arrange_blocks(cfg);
        found
    }

    /// Walks back from the latches, stepping over the inner loops, which are already known.
    fn collect(
        &mut self,
        cfg: &Cfg,
        header: BlockId,
        mut stack: Vec<BlockId>,
        outermost: &mut PrimaryMap<LoopId, LoopId>,
    ) {
        let id = self.loops.push(Loop { header, parent: None, start: 0, size: 1 });
        outermost.push(id);
        self.innermost[header] = Some(id);
        while let Some(block) = stack.pop() {
            let (first, size) = match self.innermost[block].map(|inner| find_root(outermost, inner)) {
                Some(inner) if inner == id => continue,
                Some(inner) => {
                    self.loops[inner].parent = Some(id);
                    outermost[inner] = id;
                    (self.loops[inner].header, self.loops[inner].size)
                }
                None => {
                    self.innermost[block] = Some(id);
                    (block, 1)
                }
            };
            self.loops[id].size += size;
            stack.extend(cfg.reachable_predecessors(first));
        }
    }

    /// Lists the blocks so that each loop's are together.
    fn arrange_blocks(&mut self, cfg: &Cfg) {
        let mut next_free: SecondaryMap<LoopId, usize> = SecondaryMap::new();
        let mut total = 0;
        for &block in cfg.reverse_postorder() {
            let Some(id) = self.innermost[block] else { continue };
            let found = &mut self.loops[id];
            if found.header == block {
                let free = found.parent.map_or(&mut total, |parent| &mut next_free[parent]);
                found.start = *free;
                *free += found.size;
                next_free[id] = found.start;
                self.blocks.resize(total, block);
            }
            self.position[block] = next_free[id];
            self.blocks[next_free[id]] = block;
            next_free[id] += 1;
        }
    }

    pub fn get(&self, id: LoopId) -> &Loop {
        &self.loops[id]
    }

    pub fn innermost(&self, block: BlockId) -> Option<LoopId> {
        self.innermost[block]
    }

    /// The loops around `block`, from the inside out.
    pub fn around(&self, block: BlockId) -> impl Iterator<Item = LoopId> + '_ {
        successors(self.innermost[block], |&id| self.loops[id].parent)
    }

    pub fn headed_by(&self, block: BlockId) -> Option<LoopId> {
        self.innermost[block].filter(|&id| self.loops[id].header == block)
    }

    pub fn is_back_edge(&self, from: BlockId, to: BlockId) -> bool {
        self.headed_by(to).is_some_and(|id| self.contains(id, from))
    }

    pub fn blocks(&self, id: LoopId) -> &[BlockId] {
        &self.blocks[self.loops[id].start..][..self.loops[id].size]
    }

    pub fn contains(&self, id: LoopId, block: BlockId) -> bool {
        let Loop { start, size, .. } = self.loops[id];
        self.innermost[block].is_some() && (start..start + size).contains(&self.position[block])
    }
}

fn find_root(links: &mut PrimaryMap<LoopId, LoopId>, mut id: LoopId) -> LoopId {
    while links[id] != id {
        links[id] = links[links[id]];
        id = links[id];
    }
    id
}
