//! How often a line of source runs: as its hottest block does, summed over its inlined copies.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::ir::Frame;

/// A function by any number, and the call at which code was inlined into it.
type Instance = (usize, Option<SmolStr>);

#[derive(Default)]
pub struct LineRuns {
    /// Of the hottest block with its own code, in each inlined copy.
    own: FxHashMap<Instance, f64>,
    /// Of the first block that was inlined at it, for a line that is nothing but a call.
    calls: FxHashMap<Instance, f64>,
}

impl LineRuns {
    /// Notes an instruction that has the line in `frame`, which is its innermost at `depth` 0.
    pub fn add(&mut self, function: usize, frame: &Frame<'_>, depth: usize, runs: f64) {
        let copy = (function, frame.inlined_at.map(SmolStr::from));
        if depth > 0 {
            self.calls.entry(copy).or_insert(runs);
        } else {
            self.own.entry(copy).and_modify(|most| *most = most.max(runs)).or_insert(runs);
        }
    }

    pub fn total(&self) -> Option<f64> {
        [&self.own, &self.calls].into_iter().find(|copies| !copies.is_empty()).map(|it| it.values().sum())
    }
}
