//! The function from top to bottom in a few rows. It shows where a neighbourhood lies, and needs no layout.

use cranelift_entity::SecondaryMap;
use serde::Serialize;

use super::diagram::Diagram;
use super::flow_graph::FlowGraph;
use super::heat::Heat;
use super::step::Step;
use crate::graph::{BlockId, Cfg, RegionId};

const MOST_ROWS: usize = 96;
/// The level of a block that nothing leads to.
const UNREACHABLE: u32 = u32::MAX / 2;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct OverviewRow {
    /// The id, the name, the depth in loops and the heat of its hottest block.
    pub block: u32,
    pub name: String,
    pub depth: usize,
    pub heat: f32,
    /// Whether any of its blocks is in the picture.
    pub is_shown: bool,
    /// Whether the step changes any of them.
    pub is_changed: bool,
}

pub fn overview(step: &Step<'_>, graph: &Cfg, shown: &Diagram<'_>) -> Vec<OverviewRow> {
    let side = shown.graph;
    let heat = Heat::of(shown.graph);
    let row = |blocks: &[BlockId]| {
        let states = blocks.iter().rev().filter_map(|&block| side.block(block));
        let hottest = states.max_by_key(|block| block.heat_rank())?;
        Some(OverviewRow {
            block: hottest.id.as_u32(),
            name: hottest.name.clone(),
            depth: side.regions.depth(side.regions.innermost(hottest.id)),
            heat: heat.of_block(hottest),
            is_shown: blocks.iter().any(|&block| shown.node(block).is_some()),
            is_changed: blocks.iter().any(|&block| step.changes(block)),
        })
    };
    top_down(side, graph).chunks(side.order.len().div_ceil(MOST_ROWS)).filter_map(row).collect()
}

/// About as the whole graph has them: a block is below its predecessors, and below the loops that those are
/// in.
fn top_down(side: &FlowGraph, graph: &Cfg) -> Vec<BlockId> {
    let mut levels = SecondaryMap::<BlockId, u32>::new();
    let mut bottoms = SecondaryMap::<RegionId, u32>::new();
    for &block in &side.order {
        let above = graph
            .predecessors(block)
            .iter()
            .filter(|&&from| side.block(from).is_some() && side.rank(from) < side.rank(block));
        let departure = |&from: &BlockId| {
            side.regions.crossing(from, block).leaves.map_or(levels[from], |left| bottoms[left])
        };
        let is_entry = block == side.order[0];
        let level =
            above.map(departure).max().map_or(if is_entry { 0 } else { UNREACHABLE }, |level| level + 1);
        levels[block] = level;
        for region in side.regions.around(block) {
            bottoms[region] = bottoms[region].max(level);
        }
    }
    let mut blocks = side.order.clone();
    blocks.sort_by_key(|&block| levels[block]);
    blocks
}
