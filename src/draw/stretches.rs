//! The loops to outline in a column. A loop's blocks may lie apart there, so its outline holds those that stand in a
//! row with its header, but for rare ones at the end.

use cranelift_entity::EntityRef;

use super::diagram::Diagram;
use super::layout::column::Stretch;
use crate::graph::{BlockId, RegionId};

/// Each outline makes the picture wider.
const DEEPEST: usize = 4;

/// In the order in which they start, outer ones first. A header goes by its position.
pub fn stretches(diagram: &Diagram<'_>) -> Vec<Stretch> {
    let regions = &diagram.graph.regions;
    let lies_in = |position: usize, region: RegionId| {
        let node = &diagram.nodes[position];
        regions.common(node.region, Some(region)) == Some(region)
    };
    let stretch = |region: RegionId| {
        let depth = Some(regions.depth(Some(region))).filter(|&depth| depth <= DEEPEST)?;
        let header = diagram.position(regions.get(region).first);
        let header = header.filter(|&it| diagram.nodes[it].fold.is_none() && lies_in(it, region))?;
        let first = (0..=header).rev().take_while(|&it| lies_in(it, region)).last()?;
        let last = (header..diagram.nodes.len()).take_while(|&it| lies_in(it, region)).last()?;
        let is_body =
            |&it: &usize| !diagram.graph.is_rare_in(diagram.nodes[it].block.id, regions.get(region).first);
        let last = (header..=last).rfind(is_body).unwrap_or(header);
        let is_irreducible = regions.get(region).is_irreducible;
        Some(Stretch { nodes: first..=last, header: BlockId::new(header), depth, is_irreducible })
    };
    let mut stretches: Vec<_> = regions.ids().filter_map(stretch).collect();
    stretches.sort_by_key(|stretch| (*stretch.nodes.start(), stretch.depth));
    // An inner loop that is rare as a whole may reach beyond the body of the outer one.
    let mut open = Vec::new();
    stretches.retain(|stretch| {
        while open.pop_if(|end| *end < *stretch.nodes.start()).is_some() {}
        let is_nested = open.last().is_none_or(|end| stretch.nodes.end() <= end);
        open.extend(is_nested.then_some(*stretch.nodes.end()));
        is_nested
    });
    stretches
}
