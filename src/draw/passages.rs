//! Which new blocks merely lie on the edges from one block to another, and so have no say in the layout.

use cranelift_entity::{EntityRef, SecondaryMap};

use super::diagram::{Diagram, Node};
use crate::graph::BlockId;

#[derive(Clone, Copy, Default, PartialEq)]
enum Origin {
    #[default]
    None,
    One(BlockId),
    Several,
}

impl Origin {
    fn and(self, block: BlockId) -> Self {
        if self == Self::None || self == Self::One(block) { Self::One(block) } else { Self::Several }
    }
}

/// Blocks from the id `first_new` on were made by steps. No cycle consists of passages alone.
pub fn passages(diagram: &Diagram<'_>, first_new: usize) -> SecondaryMap<BlockId, bool> {
    // Where the edges into a block start, and where the chains of links into it do.
    let mut near = SecondaryMap::<_, Origin>::new();
    let mut far = SecondaryMap::<_, Origin>::new();
    let mut last_chain = SecondaryMap::<BlockId, usize>::new();
    let edges = diagram.links().map(|(node, link)| (node, link.to));
    for (from, to) in edges.clone() {
        near[to] = near[to].and(from.id);
    }
    let is_link = |node: &&Node<'_>| {
        node.id.index() >= first_new
            && node.fold.is_none()
            && node.links.len() == 1
            && near[node.id] != Origin::None
    };
    for (chain, (from, to)) in (1..).zip(edges) {
        let mut next = Some(to).filter(|_| !is_link(&from));
        while let Some(link) = next.and_then(|next| diagram.node(next)).filter(is_link) {
            let is_cycle = std::mem::replace(&mut last_chain[link.id], chain) == chain;
            let origin = if is_cycle { Origin::Several } else { far[link.id].and(from.id) };
            next = (std::mem::replace(&mut far[link.id], origin) != origin).then(|| link.links[0].to);
        }
    }
    let mut passages = SecondaryMap::new();
    for &Node { id, .. } in &diagram.nodes {
        passages[id] = matches!((near[id], far[id]), (_, Origin::One(_)) | (Origin::One(_), Origin::Several));
    }
    passages
}
