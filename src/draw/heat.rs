//! How hot a block or an edge looks.

use super::flow_graph::{BasicBlock, FlowGraph};
use crate::graph::Count;

/// A logarithmic scale from a sixteenth of the entry's frequency to the hottest block's.
pub struct Heat {
    /// Absent if the function has no figures.
    hottest: Option<f64>,
    /// The entry's count, once a profile has given every block one. Counts then take the place of
    /// frequencies.
    calls: Option<f64>,
}

impl Heat {
    const COLDEST: f64 = -4.0;

    pub fn of(graph: &FlowGraph) -> Self {
        let count = |block: &BasicBlock| block.count.and_then(Count::recovered);
        let is_counted =
            graph.blocks.iter().all(|block| !graph.is_reachable(block.id) || count(block).is_some());
        let calls = count(&graph.blocks[0]).filter(|_| is_counted).map(|calls| calls.max(1) as f64);
        let scale = Self { hottest: None, calls };
        let hottest = graph.has_figures.then(|| graph.hottest());
        // Without a loop nothing is really hot.
        Self { hottest: hottest.map(|block| scale.runs(block.count, block.frequency.log2()).max(1.5)), calls }
    }

    pub fn of_block(&self, block: &BasicBlock) -> f32 {
        self.at(block.count, block.frequency.log2())
    }

    /// From 0 to 1. `log2` is that of a frequency.
    pub fn at(&self, count: Option<Count>, log2: f64) -> f32 {
        let Some(hottest) = self.hottest else { return 0.0 };
        let share = (self.runs(count, log2) - Self::COLDEST) / (hottest - Self::COLDEST);
        (share.clamp(0.0, 1.0) * 100.0).round() as f32 / 100.0
    }

    /// The logarithm of the runs for each call.
    fn runs(&self, count: Option<Count>, log2: f64) -> f64 {
        count
            .and_then(Count::recovered)
            .zip(self.calls)
            .map_or(log2, |(count, calls)| (count as f64 / calls).log2())
    }
}
