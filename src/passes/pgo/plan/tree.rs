//! The maximum spanning tree, by Kruskal's algorithm. The counts of its edges follow from those of the
//! others, so the heaviest edges go without counters.

use std::cmp::Reverse;
use std::collections::VecDeque;

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::network::{Link, Network};
use crate::edit::Place;
use crate::ir::{Function, Opcode};

/// What became of a link when its turn came.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Joins,
    /// A critical edge to a landing pad cannot be split, so it has its turn before all others.
    JoinsFirst,
    ClosesCycle,
    /// The entry edge of a function that has one block, or no exit.
    MustBeCounted,
    Suspends,
}

/// Sorts the links and picks the tree's. Returns each link's index and fate, in the order of deciding.
pub fn grow(network: &mut Network, function: &Function) -> Vec<(usize, Fate)> {
    network.links.sort_by_key(|link| Reverse(link.weight));
    let mut parts = UnionFind::<u32>::new(network.blocks.len() + 1);
    let mut connects = |link: &Link| {
        let [from, to] =
            [link.from, link.to].map(|node| network.number(node).expect("a node of the network"));
        parts.union(from, to)
    };
    let is_landing = |link: &Link| {
        let pad = link.to.and_then(|block| function.pad(block));
        link.is_critical && pad.is_some_and(|pad| function.opcode(pad) == Opcode::LandingPad)
    };
    let (first, others): (Vec<_>, Vec<_>) =
        network.links.iter().enumerate().partition(|(_, link)| is_landing(link) && connects(link));
    let mut fate = |link: &Link| match link.place {
        _ if link.is_removed => Fate::Suspends,
        Place::Entry if !network.has_exit => Fate::MustBeCounted,
        _ if connects(link) => Fate::Joins,
        _ => Fate::ClosesCycle,
    };
    let first = first.into_iter().map(|(index, _)| (index, Fate::JoinsFirst));
    let turns: Vec<_> = first.chain(others.into_iter().map(|(index, link)| (index, fate(link)))).collect();
    for &(index, fate) in &turns {
        network.links[index].in_tree = matches!(fate, Fate::Joins | Fate::JoinsFirst);
    }
    turns
}

/// Of several edges between two blocks LLVM splits the first ones, whichever it had picked for the tree.
/// They are alike, so the tree takes the last.
pub fn settle_parallel_edges(network: &mut Network, function: &Function) {
    let mut places = FxHashMap::<_, VecDeque<Place>>::default();
    for edge in function.blocks().flat_map(|block| function.edges(block)) {
        places.entry((edge.from, function.destination(edge))).or_default().push_back(Place::Edge(edge));
    }
    for link in &mut network.links {
        let Some(free) = link.from.zip(link.to).and_then(|ends| places.get_mut(&ends)) else { continue };
        link.place =
            if link.in_tree { free.pop_back() } else { free.pop_front() }.expect("an edge for each link");
    }
}
