//! Post-dominators: the dominators of the reversed graph, entered from a virtual exit.

use cranelift_entity::{EntityRef, SecondaryMap};
use petgraph::visit::{Dfs, Reversed, VisitMap, Walker};
use rustc_hash::FxHashSet;

use super::{Cfg, Dominators};
use crate::ir::BlockId;

pub struct PostDominators(Dominators);

impl PostDominators {
    pub fn of(cfg: &Cfg) -> Self {
        Self(Dominators::of(&reversed(cfg)))
    }

    pub fn post_dominates(&self, later: BlockId, earlier: BlockId) -> bool {
        self.0.dominates(later, earlier)
    }

    /// Where the ways from `block` meet again. It is the virtual exit if they do not.
    pub fn parent(&self, block: BlockId) -> Option<BlockId> {
        self.0.parent(block)
    }
}

pub(super) fn reversed(cfg: &Cfg) -> Cfg {
    let exit = BlockId::new(cfg.capacity());
    let flipped =
        cfg.blocks().iter().flat_map(|&to| cfg.predecessors(to).iter().map(move |&from| (to, from)));
    let edges: Vec<_> = roots(cfg).into_iter().map(|root| (exit, root)).chain(flipped).collect();
    Cfg::from_edges([&[exit], cfg.blocks()].concat(), &edges)
}

/// The blocks that end the function, and one block of each endless loop: the one that LLVM picks.
fn roots(cfg: &Cfg) -> Vec<BlockId> {
    let mut roots: Vec<_> = cfg.blocks().iter().copied().filter(|&b| cfg.successors(b).is_empty()).collect();
    let mut covered = Dfs::empty(Reversed(cfg));
    covered.stack.clone_from(&roots);
    while covered.next(Reversed(cfg)).is_some() {}

    let mut position = SecondaryMap::new();
    for (index, &block) in cfg.blocks().iter().enumerate() {
        position[block] = index;
    }
    let mut endless = Vec::new();
    for &block in cfg.blocks() {
        if !covered.discovered.is_visited(&block) {
            let root = furthest_from(block, cfg, &position, |block| covered.discovered.is_visited(&block));
            endless.push(root);
            covered.move_to(root);
            while covered.next(Reversed(cfg)).is_some() {}
        }
    }

    // A loop that leads into another endless one needs no root of its own.
    let chosen: FxHashSet<_> = endless.iter().copied().collect();
    let leads_to_another = |root| Dfs::new(cfg, root).iter(cfg).skip(1).any(|block| chosen.contains(&block));
    roots.extend(endless.into_iter().filter(|&root| !leads_to_another(root)));
    roots
}

/// The last block that a depth-first walk finds, if it takes later blocks of the text first.
fn furthest_from(
    start: BlockId,
    cfg: &Cfg,
    position: &SecondaryMap<BlockId, usize>,
    is_covered: impl Fn(BlockId) -> bool,
) -> BlockId {
    let mut stack = vec![start];
    let mut seen = FxHashSet::default();
    let mut last = start;
    while let Some(block) = stack.pop() {
        if !is_covered(block) && seen.insert(block) {
            last = block;
            let first_new = stack.len();
            stack.extend(cfg.successors(block));
            stack[first_new..].sort_by_key(|&next| position[next]);
        }
    }
    last
}
