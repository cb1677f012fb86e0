//! How often one block runs, from step to step.

use serde::Serialize;

use super::Walk;
use super::runs::Runs;
use crate::analysis::Summary;
use crate::edit::Place;
use crate::graph::Count;
use crate::ir::BlockId;
use crate::view::{Counts, Moment};

/// Our own passes may take very many steps, and each point costs the frequencies of the whole function.
const MOST_RECORDED_POINTS: usize = 48;
const MOST_COUNTED_BLOCKS: usize = 40_000;

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct CountPoint {
    pub step: usize,
    pub title: String,
    /// Absent where the block is not there, or the print lacks its weights.
    pub runs: Option<Runs>,
    pub is_estimated: bool,
}

impl Walk {
    /// At each step of a dump. Of many steps of our own, at the end of each pass and at some between.
    pub(crate) fn count_history(&mut self, block: u32) -> Vec<CountPoint> {
        let last = self.last_step();
        let stride = self.recording().map_or(1, |recording| {
            let affordable = MOST_COUNTED_BLOCKS / recording.trace.function().block_capacity();
            last.div_ceil(affordable.clamp(1, MOST_RECORDED_POINTS)).max(1)
        });
        let ends = self.groups().iter().scan(0, |end, group| {
            *end += group.steps;
            Some(*end)
        });
        let mut steps: Vec<_> = (0..=last).step_by(stride).chain(ends).collect();
        steps.sort_unstable();
        steps.dedup();
        let point = |step| {
            let runs = self.at(step, |moment| runs(moment, BlockId::from_u32(block)));
            CountPoint {
                step,
                title: self.title(step),
                runs,
                is_estimated: runs.is_some_and(Runs::is_estimated),
            }
        };
        steps.into_iter().map(point).collect()
    }
}

fn runs(moment: Moment<'_>, block: BlockId) -> Option<Runs> {
    let Moment { module, function, carried, .. } = moment;
    let lacks_weights = |block| module.missing_weights(function, function.terminator(block)).is_some();
    if !function.has_block(block) || function.written.is_some() || function.blocks().any(lacks_weights) {
        return None;
    }
    let summary = Summary::of(module, function);
    let frequencies = summary.frequencies(module, function, &carried.probabilities);
    match Counts::of(moment, &summary.cfg, &frequencies).at(Place::Block(block)) {
        Some(count) => Count::known(count).map(|(count, _)| Runs::Counted(count)),
        None => Some(Runs::new(frequencies.relative(block).to_f64(), false)),
    }
}
