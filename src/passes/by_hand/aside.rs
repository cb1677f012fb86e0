//! A profile holds only the values of counters, and weights decide where counters go. So the weights that the user
//! has set are put back as they were before a profile is read, or made.

use smol_str::SmolStr;

use crate::edit::Edit;
use crate::ir::{BlockId, Function, InstId, Module};
use crate::passes::why::why;

/// A branch as it was before the user first weighed it.
pub struct Unweighed {
    pub branch: InstId,
    successors: Vec<BlockId>,
    node: Option<SmolStr>,
    weights: Option<Vec<u32>>,
}

impl Unweighed {
    pub fn of(module: &Module, function: &Function, block: BlockId) -> Self {
        let branch = function.terminator(block);
        Self {
            branch,
            successors: function.successors(block).collect(),
            node: function.inst(branch).attachment("prof").map(|attachment| attachment.node.clone()),
            weights: module.branch_weights(function, branch),
        }
    }

    pub fn restore(self, edit: &mut Edit<'_>) {
        let branch = self.branch;
        let function = edit.function();
        let Some(block) = function.block_of(branch).filter(|&block| function.has_block(block)) else {
            return;
        };
        let now: Vec<_> = function.successors(block).collect();
        let is_swapped =
            matches!((&self.successors[..], &now[..]), ([a, b], [c, d]) if a != b && (a == d || b == c));
        edit.step(|edit| {
            match self.weights.as_deref() {
                Some(&[first, second]) if is_swapped => edit.set_branch_weights(branch, &[second, first]),
                _ => edit.set_attachment(branch, "prof", self.node),
            }
            why!(block; "Set aside your probability for {block}",
                "The program was counted without the probability that you set for {block}, and with it the \
                 counters would be looked for on other edges. To ask what if, set it after this pass.")
        });
    }
}
