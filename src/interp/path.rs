//! The way that a run took through one function, for replay.

use serde::Serialize;

/// Calls nest: after an `Enter`, the steps up to its `Leave` belong to the inner call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum PathStep {
    Enter,
    /// A block's id and a successor's index, in the function as it was parsed.
    Edge {
        block: u32,
        index: u32,
    },
    /// By returning, or because an exception or a `longjmp` passed through.
    Leave,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify), tsify(rename = "RunPath"))]
#[serde(rename_all = "camelCase")]
pub struct Path {
    /// The first steps, up to the limit.
    pub steps: Vec<PathStep>,
    /// More were taken.
    pub is_cut: bool,
    #[serde(skip)]
    pub(super) limit: usize,
}

impl Path {
    pub(super) fn push(&mut self, step: PathStep) {
        if self.steps.len() < self.limit {
            self.steps.push(step);
        } else {
            self.is_cut = true;
        }
    }
}
