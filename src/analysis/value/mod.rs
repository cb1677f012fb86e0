//! What is known of a value: its bits, its range, whether it may be poison, and what simpler value it equals.

mod alignment;
mod dead;
pub mod fold;
mod idioms;
mod implied_poison;
mod int;
mod known;
mod lattice;
mod poison;
mod range;
mod simplify;
#[cfg(test)]
mod soundness;
mod stated;
mod term;
#[cfg(test)]
mod tests;
mod tracking;
mod undefined_behaviour;

pub use self::int::{Arithmetic, Int};
pub use self::known::KnownBits;
pub use self::lattice::Lattice;
pub use self::range::ConstantRange;
use super::Dominators;
use crate::ir::{BlockId, Constant, ConstantKind, Function, InstId, Module, Value};

/// How many definitions deep LLVM follows a value.
const MAX_DEPTH: u32 = 6;

#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    /// LLVM concludes less without them, so give them only where it has them.
    pub dominators: Option<&'a Dominators>,
}

/// A constant is always a `Constant`, unless a phi gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Simplified {
    Value(Value),
    Constant(Constant),
}

impl Facts<'_> {
    /// Whether every path to `block` takes the one edge from `from` to `to`.
    fn edge_dominates(self, from: BlockId, to: BlockId, block: BlockId) -> bool {
        self.dominators.is_some_and(|dominators| {
            let entering = self.function.predecessors(to).filter(|&other| !dominators.dominates(to, other));
            !self.is_reachable(block) || (dominators.dominates(to, block) && entering.eq([from]))
        })
    }

    fn is_reachable(self, block: BlockId) -> bool {
        block == self.function.entry() || self.dominators.is_some_and(|tree| tree.is_reachable(block))
    }

    /// Whether `earlier` has run whenever `later` does.
    fn precedes(self, earlier: InstId, later: InstId) -> bool {
        let (upper, lower) = (self.block(earlier), self.block(later));
        if upper == lower {
            self.function.comes_before(earlier, later)
        } else {
            self.dominators.is_some_and(|dominators| dominators.dominates(upper, lower))
        }
    }

    fn block(self, inst: InstId) -> BlockId {
        self.function.block_of(inst).expect("a placed instruction")
    }

    fn kind(&self, value: Value) -> Option<&ConstantKind> {
        self.function.constant(value).map(|constant| &constant.kind)
    }
}
