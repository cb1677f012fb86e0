//! What a solver believes of a value. The belief starts at "nothing reaches here", and only ever admits more:
//!
//! ```text
//! unknown -> undef -> one constant -> ever wider ranges -> overdefined
//! ```

use std::fmt;

use super::ConstantRange;
use super::fold::{self, Folder, foldable_width};
use crate::ir::{Constant, ConstantKind, Module, Predicate, TypeId, Types};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Lattice {
    /// No value has been seen yet.
    #[default]
    Unknown,
    Undef,
    /// Never an integer, which is a range of one.
    Constant(Constant),
    /// Anything else, such as a pointer that is not null.
    NotConstant(Constant),
    /// Neither empty nor full. Of a vector, it holds for each lane.
    Range {
        range: ConstantRange,
        may_be_undef: bool,
        /// How often it has grown under a limit.
        widenings: u32,
    },
    /// It may be anything.
    Overdefined,
}

impl Lattice {
    pub fn of_constant(types: &Types, constant: &Constant) -> Self {
        match (&constant.kind, foldable_width(types, constant.ty)) {
            (ConstantKind::Undef | ConstantKind::Poison, _) => Self::Undef,
            (&ConstantKind::Int(value), Some(bits)) => {
                Self::of_range(ConstantRange::single(value, bits), false)
            }
            _ => Self::Constant(constant.clone()),
        }
    }

    /// Any value but `constant`.
    pub fn all_but(types: &Types, constant: &Constant) -> Self {
        match Self::of_constant(types, constant) {
            Self::Range { range, .. } => Self::of_range(range.inverse(), false),
            Self::Constant(constant) => Self::NotConstant(constant),
            _ => Self::Overdefined,
        }
    }

    pub fn of_range(range: ConstantRange, may_be_undef: bool) -> Self {
        match range.is_empty() {
            true if may_be_undef => Self::Undef,
            true => Self::Unknown,
            false if range.is_full() => Self::Overdefined,
            false => Self::Range { range, may_be_undef, widenings: 0 },
        }
    }

    pub fn is_overdefined(&self) -> bool {
        matches!(self, Self::Overdefined)
    }

    pub fn is_unknown_or_undef(&self) -> bool {
        matches!(self, Self::Unknown | Self::Undef)
    }

    /// It is a range, and `undef` may be among its values.
    pub fn may_be_undef(&self) -> bool {
        matches!(self, Self::Range { may_be_undef: true, .. })
    }

    /// The range that it is, with or without `undef`.
    pub fn range(&self) -> Option<ConstantRange> {
        if let Self::Range { range, .. } = self { Some(*range) } else { None }
    }

    /// The range that it amounts to. Unless `allows_undef`, one that may be `undef` says nothing.
    pub fn as_range(&self, module: &Module, bits: u32, allows_undef: bool) -> ConstantRange {
        match self {
            Self::Unknown => ConstantRange::empty(bits),
            Self::Range { range, may_be_undef, .. } if allows_undef || !may_be_undef || range.size() == 1 => {
                *range
            }
            Self::Constant(constant) => fold::range_of(module, constant, bits),
            _ => ConstantRange::full(bits),
        }
    }

    /// Whether it stands for one constant.
    pub fn is_single(&self) -> bool {
        matches!(self, Self::Constant(_)) || self.integer().is_some()
    }

    pub fn integer(&self) -> Option<i128> {
        self.range()?.single_element()
    }

    /// The one constant that it stands for, as a value of type `ty`.
    pub fn constant(&self, types: &Types, ty: TypeId) -> Option<Constant> {
        match self {
            Self::Constant(constant) => Some(constant.clone()),
            _ => Some(Constant::int(types, ty, self.integer()?)),
        }
    }

    /// Admits the values of `other` too. Returns whether that changed anything.
    pub fn merge(&mut self, module: &Module, other: &Self) -> bool {
        self.merge_widening(module, other, None)
    }

    /// A range that would grow more often than `limit` gives up, so that a loop's counter is not counted out.
    pub fn merge_widening(&mut self, module: &Module, other: &Self, limit: Option<u32>) -> bool {
        let merged = match (&*self, other) {
            (Self::Overdefined, _) | (_, Self::Unknown) | (Self::Undef | Self::Constant(_), Self::Undef) => {
                return false;
            }
            (Self::Constant(one), Self::Constant(other))
            | (Self::NotConstant(one), Self::NotConstant(other))
                if fold::same(one, other) =>
            {
                return false;
            }
            (Self::Unknown, _) | (Self::Undef, Self::Constant(_)) => other.clone(),
            (Self::Undef, Self::Range { range, .. }) => Self::of_range(*range, true),
            (&Self::Range { range, widenings, .. }, Self::Undef) => {
                Self::Range { range, may_be_undef: true, widenings }
            }
            (&Self::Range { range: old, may_be_undef, widenings }, _) => {
                let range = old.union(other.as_range(module, old.bits(), true));
                let widenings = widenings + u32::from(limit.is_some() && range != old);
                let gives_up = range != old && limit.is_some_and(|limit| widenings > limit);
                match gives_up || range.is_full() {
                    true => Self::Overdefined,
                    false => {
                        Self::Range { range, may_be_undef: may_be_undef || other.may_be_undef(), widenings }
                    }
                }
            }
            (Self::Constant(vector), _) => match foldable_width(&module.types, vector.ty) {
                Some(bits) => {
                    let range = self.as_range(module, bits, true).union(other.as_range(module, bits, true));
                    Self::of_range(range, other.may_be_undef())
                }
                None => Self::Overdefined,
            },
            _ => Self::Overdefined,
        };
        let has_changed = merged != *self;
        *self = merged;
        has_changed
    }

    /// What is known of a value of which both are true. If that cannot be said, it is the more useful one.
    pub fn intersect(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Unknown, _) | (_, Self::Unknown) => Self::Unknown,
            (Self::Overdefined, known) | (known, Self::Overdefined) => known.clone(),
            _ if self.is_single() => self.clone(),
            _ if other.is_single() => other.clone(),
            (Self::Range { range: one, .. }, Self::Range { range: another, .. }) => {
                Self::of_range(one.intersect(*another), self.may_be_undef() || other.may_be_undef())
            }
            _ => self.clone(),
        }
    }

    /// The answer of an `icmp` or an `fcmp`, if it is the same for all their values and in every lane.
    pub fn compare(&self, module: &Module, predicate: Predicate, other: &Self) -> Option<bool> {
        match (self, other) {
            (Self::Constant(left), Self::Constant(right)) => {
                Some(Folder(module).compare(predicate, left, right)?.splat_value()? != 0)
            }
            (Self::Constant(one), Self::NotConstant(other))
            | (Self::NotConstant(one), Self::Constant(other)) => {
                let is_equality = matches!(predicate, Predicate::Eq | Predicate::Ne);
                (is_equality && fold::same(one, other)).then_some(predicate == Predicate::Ne)
            }
            _ => self.range()?.compare(predicate, other.range()?),
        }
    }
}

/// Such as `7`, `[0, 9] or undef` or `not null`.
impl fmt::Display for Lattice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => write!(out, "unknown"),
            Self::Undef => write!(out, "undef"),
            Self::Constant(constant) => write!(out, "{}", constant.text),
            Self::NotConstant(constant) => write!(out, "not {}", constant.text),
            Self::Range { range, may_be_undef: false, .. } => write!(out, "{range}"),
            Self::Range { range, .. } => write!(out, "{range} or undef"),
            Self::Overdefined => write!(out, "overdefined"),
        }
    }
}
