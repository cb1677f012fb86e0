//! What is known of a value, and where that came from.

use crate::analysis::value::fold::{self, Folder, foldable_width};
use crate::analysis::value::{ConstantRange, Lattice};
use crate::ir::{BlockId, Constant, Module, Predicate, Types, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    pub lattice: Lattice,
    pub source: Source,
}

/// Where several things contribute, it is the one that was met first on the way back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The value is a constant, or nothing is known of it.
    Itself,
    /// The branch or switch of `from` has gone to `to`.
    Edge { from: BlockId, to: BlockId },
    /// An `llvm.assume` or a guard in this block.
    Assumption(BlockId),
    /// This block uses the pointer in a way that null would not survive.
    Access(BlockId),
    /// The attributes or the metadata of this value.
    Promise(Value),
    /// The operation that computes this value, on what is known of its operands.
    Operation(Value),
    /// The edges into this block, each for a reason of its own.
    Join(BlockId),
}

impl Fact {
    pub const NOTHING: Self = Self { lattice: Lattice::Overdefined, source: Source::Itself };

    pub(super) fn of_range(range: ConstantRange, source: Source) -> Self {
        Self { lattice: Lattice::of_range(range, false), source }
    }

    /// Both hold.
    pub(super) fn and(self, other: Self) -> Self {
        let lattice = self.lattice.intersect(&other.lattice);
        let is_theirs = lattice != self.lattice && lattice == other.lattice;
        Self { lattice, source: if is_theirs { other.source } else { self.source } }
    }

    /// `other` holds on one more edge into `block`.
    pub(super) fn admit(&mut self, module: &Module, other: &Self, block: BlockId) {
        if self.lattice == Lattice::Unknown {
            self.source = other.source;
        } else if other.lattice != Lattice::Unknown
            && (other.source != self.source || other.source == Source::Itself)
        {
            self.source = Source::Join(block);
        }
        self.lattice.merge(module, &other.lattice);
    }

    /// The result of comparing the value with `bound`, if that is the same for all that it can be.
    pub fn compare(&self, module: &Module, predicate: Predicate, bound: &Constant) -> Option<Constant> {
        let types = &module.types;
        let answer = match &self.lattice {
            Lattice::Constant(constant) => return Folder(module).compare(predicate, constant, bound),
            Lattice::Range { range, .. } => {
                range.compare(predicate, fold::range_of(module, bound, foldable_width(types, bound.ty)?))
            }
            lattice => lattice.compare(module, predicate, &Lattice::Constant(bound.clone())),
        }?;
        Some(Constant::int(types, types.shaped_like(bound.ty, Types::BOOL), answer.into()))
    }
}
