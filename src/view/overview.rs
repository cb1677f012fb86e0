//! The function from top to bottom in a few rows. It shows where a neighbourhood lies, and needs no layout.

use serde::Serialize;

use super::diagram::Diagram;
use super::heat::Heat;
use super::step::Step;
use crate::ir::BlockId;

const MOST_ROWS: usize = 96;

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

pub fn overview(step: &Step<'_>, shown: &Diagram<'_>) -> Vec<OverviewRow> {
    let (side, heat) = (shown.snapshot, Heat::of(shown.snapshot));
    let row = |blocks: &[BlockId]| {
        let states = blocks.iter().rev().filter_map(|&block| side.block(block));
        let hottest = states.max_by_key(|block| block.frequency.magnitude())?;
        Some(OverviewRow {
            block: hottest.id.as_u32(),
            name: hottest.name.plain(),
            depth: side.regions.depth(side.regions.innermost(hottest.id)),
            heat: heat.at(hottest.frequency.log2()),
            is_shown: blocks.iter().any(|&block| shown.node(block).is_some()),
            is_changed: blocks.iter().any(|&block| step.changes(block)),
        })
    };
    side.order.chunks(side.order.len().div_ceil(MOST_ROWS)).filter_map(row).collect()
}
