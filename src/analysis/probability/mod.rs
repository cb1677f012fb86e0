//! Branch probabilities, as LLVM's BranchProbabilityInfo has them. The first rule that applies to a
//! branch decides: its `!prof` weights, the estimated weights of its successors, then its comparison.
//! Machine code has its own.

mod comparison;
mod estimate;
mod profile;
mod table;
mod unlikely;

use self::estimate::Estimates;
pub use self::table::{Chance, Outlook, Probabilities, Row, Rule};
use super::{Cfg, Dominators, Loops, Probability};
use crate::ir::{BlockId, Function, Module};

impl Probabilities {
    pub fn of(
        module: &Module,
        function: &Function,
        cfg: &Cfg,
        dominators: &Dominators,
        loops: &Loops,
    ) -> Self {
        Self::by_rules(module, function, cfg, dominators, loops, true)
    }

    /// As they would be if no branch had weights.
    pub fn guessed(
        module: &Module,
        function: &Function,
        cfg: &Cfg,
        dominators: &Dominators,
        loops: &Loops,
    ) -> Self {
        Self::by_rules(module, function, cfg, dominators, loops, false)
    }

    fn by_rules(
        module: &Module,
        function: &Function,
        cfg: &Cfg,
        dominators: &Dominators,
        loops: &Loops,
        reads_weights: bool,
    ) -> Self {
        if function.is_machine_code() {
            return Self::of_machine_code(function);
        }
        let estimates = Estimates::of(module, function, cfg, dominators, loops);
        let mut table = Self::default();
        for &block in cfg.reverse_postorder().iter().filter(|&&block| cfg.successors(block).len() > 1) {
            let row = profile::row(module, function, block, |to| estimates.is_never_taken(block, to))
                .filter(|_| reads_weights)
                .or_else(|| estimates.row(block, &unlikely::successors(module, function, loops, block)))
                .or_else(|| comparison::row(module, function, block));
            if let Some(row) = row {
                table.set(block, row);
            }
        }
        table
    }

    /// What the `!prof` weights of `block` say by themselves; empty if it has none.
    pub fn weighed(module: &Module, function: &Function, block: BlockId) -> Row {
        profile::row(module, function, block, |_| false).unwrap_or_default()
    }
}

/// What LLVM divides weights by so that their sum fits 32 bits.
fn shrink_factor(total: u64) -> u64 {
    let limit = u64::from(u32::MAX);
    if total > limit { total / limit + 1 } else { 1 }
}
