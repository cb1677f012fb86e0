//! Draws a switch's many edges to one box as one, but for those that the step is about.

use rustc_hash::FxHashMap;

use crate::draw::diagram::{Diagram, Link};
use crate::graph::BlockId;

use crate::draw::step::Step;

/// To one box.
const MOST_MARKED: usize = 2;

pub fn bundle(step: &Step<'_>, diagram: &mut Diagram<'_>) {
    let side = diagram.graph;
    for node in diagram.nodes.iter_mut().filter(|node| node.fold.is_none() && node.links.len() > 2) {
        let mut links = Vec::<Link<'_>>::new();
        let mut marked = FxHashMap::<BlockId, usize>::default();
        let mut bundles = FxHashMap::default();
        for &link in &node.links {
            let count = marked.entry(link.to).or_default();
            if *count < MOST_MARKED && step.edge_change(side, link.edge()).is_some() {
                *count += 1;
                links.push(link);
                continue;
            }
            let number = *bundles.entry(link.to).or_insert(links.len());
            link.join(&mut links, number);
        }
        node.links = links;
    }
}
