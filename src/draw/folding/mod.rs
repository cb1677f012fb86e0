//! Draws groups of blocks as one box each: a loop, a cold path, or all that lies one way from the blocks on
//! show.

mod cold;
mod hot;
pub mod stubs;

use rustc_hash::FxHashSet;

use self::stubs::Cutout;
use super::diagram::{Diagram, Group, Groups};
use super::flow_graph::FlowGraph;
use super::framing::Folds;
use super::picture::FoldKind;
use super::step::Step;

/// The whole function on each side, with the user's folds.
pub fn diagrams<'a>(step: &Step<'a>, folds: &Folds) -> Vec<Diagram<'a>> {
    let opened = step.existing(&folds.opened);
    if let Some(coverage) = folds.hot {
        let ways: Vec<_> = step.sides().map(hot::likeliest_way).collect();
        let mut shown: FxHashSet<_> = opened.into_iter().collect();
        for (side, way) in step.sides().zip(&ways) {
            shown.extend(hot::covering(side, coverage));
            shown.extend(way.iter().flat_map(|&edge| [edge.from, side.destination(edge)]));
        }
        let outlined = shown.iter().flat_map(|&block| step.after.regions.around(block)).collect();
        let cutout = Cutout { lead: step.after, shown, outlined };
        let diagram = |((side, mut groups), way): ((&'a FlowGraph, Groups), Vec<_>)| {
            fold_loops(side, folds, &mut groups);
            let mut diagram = cutout.diagram(step, side, &groups);
            diagram.likeliest = way.into_iter().collect();
            diagram
        };
        return step.sides().zip(cutout.groups(step)).zip(ways).map(diagram).collect();
    }
    let sink = step.spare_ids().next().expect("ids do not run out");
    let diagram = |side| {
        let mut groups = if folds.cold { cold::groups(side, sink, &opened) } else { Groups::new() };
        fold_loops(side, folds, &mut groups);
        Diagram::of(step, side, &groups)
    };
    step.sides().map(diagram).collect()
}

fn fold_loops(side: &FlowGraph, folds: &Folds, groups: &mut Groups) {
    if folds.loops.is_empty() {
        return;
    }
    for block in &side.blocks {
        let headers = side.loops_around(block.id);
        if let Some(id) = headers.filter(|header| folds.loops.contains(&header.as_u32())).last() {
            groups[block.id] = groups[id].or(Some(Group { id, kind: FoldKind::Loop }));
        }
    }
}
