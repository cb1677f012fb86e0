//! The way that a run took through one function, for replay.

use serde::Serialize;

use crate::ir::{BlockId, Function};

/// Calls nest: after an `Enter`, the steps up to its `Leave` belong to the inner call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathStep {
    Enter,
    /// A block's place in the text, and a successor's index.
    Edge {
        position: u32,
        index: u32,
    },
    /// By returning, or because an exception or a `longjmp` passed through.
    Leave,
}

#[derive(Clone, Debug, Default)]
pub struct Path {
    /// The first steps, up to the limit.
    pub steps: Vec<PathStep>,
    /// More were taken.
    pub is_cut: bool,
    pub(super) limit: usize,
}

/// Where a run is: in a block, and about to take one of its edges unless it calls or returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Whereabouts {
    pub block: u32,
    pub edge: Option<u32>,
    /// How many calls of the function are open, this one included.
    pub depth: usize,
}

impl Path {
    /// `function` has the blocks of the one that ran, in their order. Its ids may differ.
    /// Nothing if it lacks an edge that was taken.
    pub fn through(&self, function: &Function) -> Option<Vec<Whereabouts>> {
        let blocks: Vec<_> = function.blocks().collect();
        let mut open = Vec::new();
        let mut visits = Vec::new();
        let mut visit = |open: &[BlockId], edge| {
            visits.extend(open.last().map(|block| Whereabouts {
                block: block.as_u32(),
                edge,
                depth: open.len(),
            }));
        };
        for &step in &self.steps {
            match step {
                PathStep::Enter => {
                    visit(&open, None);
                    open.push(function.entry());
                }
                PathStep::Edge { position, index } => {
                    visit(&open, Some(index));
                    open.pop();
                    open.push(function.successors(*blocks.get(position as usize)?).nth(index as usize)?);
                }
                PathStep::Leave => {
                    visit(&open, None);
                    open.pop();
                }
            }
        }
        visit(&open, None);
        Some(visits)
    }

    pub(super) fn push(&mut self, step: PathStep) {
        if self.steps.len() < self.limit {
            self.steps.push(step);
        } else {
            self.is_cut = true;
        }
    }
}
