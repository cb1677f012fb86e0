//! What a look at the few instructions before a value tells about it: LLVM's `ValueTracking`.

mod assumptions;
mod bits;
mod bounds;
mod classes;
mod conditions;
mod implication;
mod non_zero;
mod objects;
mod powers;
mod sign_bits;
mod unequal;

pub use self::classes::Classes;
use super::term::Scope;
use super::{ConstantRange, Facts, KnownBits, MAX_DEPTH};
use crate::ir::{InstId, Value};

/// Where an answer must hold, and how many definitions have been followed to get here.
#[derive(Clone, Copy, Default)]
pub struct Probe {
    pub at: Option<InstId>,
    depth: u32,
}

impl Probe {
    pub fn new(at: Option<InstId>) -> Self {
        Self { at, depth: 0 }
    }

    /// For the operands of a definition, unless enough have been followed.
    fn deeper(self) -> Option<Self> {
        (self.depth < MAX_DEPTH).then_some(Self { depth: self.depth + 1, ..self })
    }

    /// For what a phi gets after `at`. One step is enough, and keeps cycles cheap.
    fn behind_phi(self, at: InstId) -> Self {
        Self { at: Some(at), depth: self.depth.max(MAX_DEPTH - 1) }
    }
}

/// A question with an instruction `at` reads the assumptions that hold there.
impl Facts<'_> {
    /// Nothing unless `value` is a pointer, an integer of up to 128 bits, or a vector of those integers.
    pub fn known_bits(self, value: Value) -> Option<KnownBits> {
        Scope::new(self).term(value).known_bits(Probe::new(value.as_inst()))
    }

    pub fn known_bits_at(self, value: Value, at: InstId) -> Option<KnownBits> {
        Scope::with_assumptions(self).term(value).known_bits(Probe::new(Some(at)))
    }

    /// How many trailing bits are sure to be zero, by at most `steps` more definitions.
    pub(super) fn low_zeros_within(self, value: Value, steps: u32) -> u32 {
        let known = Scope::new(self).term(value).known_bits(Probe { at: None, depth: MAX_DEPTH - steps });
        known.map_or(0, |known| known.zeros.trailing_ones())
    }

    /// How many leading bits are sure to equal the sign, itself included.
    pub fn sign_bits_at(self, value: Value, at: InstId) -> u32 {
        Scope::with_assumptions(self).term(value).sign_bits(Probe::new(Some(at)))
    }

    /// Of an integer or a pointer. Poison counts as any value that suits.
    pub fn is_non_zero(self, value: Value) -> bool {
        Scope::new(self).term(value).is_non_zero(Probe::default())
    }

    pub fn is_non_null(self, pointer: Value, at: InstId) -> bool {
        Scope::with_assumptions(self).term(pointer).is_non_zero(Probe::new(Some(at)))
    }

    /// Nothing unless `value` is an integer of up to 128 bits, or a vector of them.
    pub fn range(self, value: Value) -> Option<ConstantRange> {
        Scope::new(self).term(value).range(false, Probe::default())
    }

    /// What `other` is wherever `condition` is `is_true`: LLVM's `isImpliedCondition`.
    pub fn implied(self, condition: Value, is_true: bool, other: Value) -> Option<bool> {
        let scope = Scope::new(self);
        scope.term(condition).implies(is_true, scope.term(other))
    }

    /// The condition of the branch on the only edge into the block of `at`, and its value on that edge.
    pub fn entry_condition(self, at: InstId) -> Option<(Value, bool)> {
        let block = self.function.block_of(at)?;
        let from = self.function.single_predecessor(block)?;
        Some((self.function.branch_condition(from)?, self.function.successors(from).next() == Some(block)))
    }
}
