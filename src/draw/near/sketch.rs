//! What a neighbourhood's picture has in it so far.

use std::rc::Rc;

use super::bundles::bundle;
use crate::draw::detail::{Detail, Rendering};
use crate::draw::diagram::{Diagram, Groups};
use crate::draw::draft::{Draft, Sharing};
use crate::draw::flow_graph::FlowGraph;
use crate::draw::folding::stubs::Cutout;
use crate::draw::step::Step;
use crate::graph::BlockId;

const FEWEST_COLUMNS: usize = 18;

#[derive(Clone)]
pub struct Sketch<'a> {
    pub detail: Detail,
    focus: Rc<[BlockId]>,
    cutout: Cutout<'a>,
    /// Of `cutout`, or none. They take time in proportion to the whole function.
    diagrams: Vec<Rc<Diagram<'a>>>,
    /// Those that `diagrams` were made from.
    groups: Rc<[Groups]>,
}

impl<'a> Sketch<'a> {
    /// The names of `focus` alone.
    pub fn of(step: &Step<'a>, focus: &[BlockId], is_shape: bool) -> Self {
        let lacking = |side: &&FlowGraph| focus.iter().filter(|&&block| side.block(block).is_none()).count();
        let lead = step.sides().min_by_key(lacking).unwrap_or(step.after);
        let detail = Detail {
            usual: Rendering::BARE,
            is_tight: true,
            is_shape,
            has_lines: is_shape,
            ..Detail::full()
        };
        let cutout = Cutout { lead, shown: Default::default(), outlined: Default::default() };
        let mut sketch =
            Self { detail, focus: focus.into(), cutout, diagrams: Vec::new(), groups: Rc::default() };
        for &block in focus {
            sketch.show(block);
        }
        sketch
    }

    /// For when not even the names fit: shortens those, or gives up the outlines and the stubs that they
    /// need.
    pub fn squeeze(&mut self, is_too_wide: bool, is_too_high: bool) {
        if is_too_wide {
            self.detail.usual.columns = FEWEST_COLUMNS;
        }
        if is_too_high {
            self.cutout.outlined.clear();
            self.diagrams.clear();
        }
    }

    pub fn shows(&self, block: BlockId) -> bool {
        self.cutout.shown.contains(&block)
    }

    /// From the top down.
    pub fn shown(&self) -> Vec<BlockId> {
        let mut shown: Vec<_> = self.cutout.shown.iter().copied().collect();
        shown.sort_by_key(|&block| (self.cutout.lead.rank(block), block));
        shown
    }

    /// A back edge at the block is drawn, so its loop is outlined too.
    pub fn show(&mut self, block: BlockId) {
        if !self.cutout.shown.insert(block) {
            return;
        }
        self.diagrams.clear();
        let side = self.cutout.lead;
        let regions = &self.cutout.lead.regions;
        let Some(state) = side.block(block) else { return };
        let back = state.successors().filter(|&to| side.rank(to) <= side.rank(block));
        let closed = back.filter_map(|to| regions.crossing(block, to).within);
        self.cutout.outlined.extend(regions.starting_at(block).chain(closed));
    }

    /// The innermost `loops` around the block.
    pub fn outline(&mut self, block: BlockId, loops: usize) {
        for region in self.cutout.lead.regions.around(block).take(loops) {
            if self.cutout.outlined.insert(region) {
                self.diagrams.clear();
            }
        }
    }

    pub fn in_stubs_of_at_most(&self, step: &Step<'a>, blocks: usize) -> Vec<BlockId> {
        let diagram = &self.diagrams[0];
        let groups = &self.groups[0];
        let fold_of = |block| diagram.node(groups[block]?.id)?.fold.as_ref();
        let is_in_small_stub = |&block: &BlockId| fold_of(block).is_some_and(|fold| fold.blocks <= blocks);
        step.after.order.iter().copied().filter(is_in_small_stub).collect()
    }

    pub fn draft(&mut self, step: &'a Step<'a>) -> Draft<'a> {
        if self.diagrams.is_empty() {
            self.groups = self.cutout.groups(step).into();
            for (side, groups) in step.sides().zip(self.groups.iter()) {
                let mut diagram = self.cutout.diagram(step, side, groups);
                bundle(step, &mut diagram);
                for link in diagram.nodes.iter_mut().flat_map(|node| &mut node.links) {
                    link.is_aside = !self.focus.contains(&link.from.id) && !self.focus.contains(&link.to);
                }
                self.diagrams.push(Rc::new(diagram));
            }
        }
        Draft::of(step, &self.diagrams, &self.detail, Sharing::Always)
    }
}
