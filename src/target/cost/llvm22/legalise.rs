//! Type legalisation: which registers hold a value, and how many of them.

use super::value_type::{Class, ValueType};
use super::{Cost, Estimator};
use crate::target::{Arch, Fit};

const LANE_WIDTHS: [u32; 4] = [8, 16, 32, 64];
const WIDEST_REGISTER: u64 = 1024;

#[derive(Clone, Copy)]
pub struct Legalised {
    /// Saturated if no register will do, so that what is multiplied by it is invalid.
    pub parts: u64,
    pub ty: ValueType,
}

enum Step {
    Done,
    /// Promoted to wider integers, widened to more lanes, or scalarised.
    Become(ValueType),
    /// Into two of this type.
    Split(ValueType),
    Impossible,
}

impl Estimator<'_> {
    pub(super) fn legalise(&self, mut ty: ValueType) -> Legalised {
        let mut parts = 1u64;
        loop {
            match self.step(ty) {
                Step::Done => return Legalised { parts, ty },
                Step::Impossible => return Legalised { parts: Cost::INVALID.0, ty: ty.scalar() },
                Step::Become(next) => ty = next,
                Step::Split(half) => {
                    ty = half;
                    parts = parts.saturating_mul(2);
                }
            }
        }
    }

    /// Whether the first thing that happens to a vector is that it is cut in two.
    pub(super) fn is_split(&self, ty: ValueType) -> bool {
        let held = if ty.class == Class::Pointer { ty.with_ints(ty.bits) } else { ty };
        matches!(self.step(held), Step::Split(_))
    }

    fn step(&self, ty: ValueType) -> Step {
        match ty.class {
            Class::Pointer => Step::Become(ty.with_ints(ty.bits)),
            _ if ty.is_vector => self.vector_step(ty),
            Class::Int => match self.machine.fit(ty.bits) {
                Fit::Legal => Step::Done,
                Fit::Promoted(bits) => Step::Become(ValueType::int(bits)),
                Fit::Expanded => Step::Split(ValueType::int(ty.bits / 2)),
            },
            Class::Float(keyword) if self.machine.is_legal_float(keyword) => Step::Done,
            Class::Float("float" | "double") if self.machine.arch == Arch::Unknown => Step::Done,
            Class::Float("half" | "bfloat") => Step::Become(ValueType::FLOAT),
            Class::Float("ppc_fp128") => Step::Become(ValueType::DOUBLE),
            Class::Float(_) => Step::Become(ValueType::int(ty.bits)),
        }
    }

    fn vector_step(&self, ty: ValueType) -> Step {
        if self.is_register(ty) {
            return Step::Done;
        }
        if ty.lanes == 1 && !ty.is_scalable {
            return Step::Become(ty.scalar());
        }
        if !ty.lanes.is_power_of_two() {
            let lanes = ty.lanes.checked_next_power_of_two();
            return lanes.map_or(Step::Impossible, |lanes| Step::Become(ty.with_lanes(lanes)));
        }
        match self.promoted(ty).or_else(|| self.widened(ty)) {
            Some(register) => Step::Become(register),
            None if ty.lanes == 1 => Step::Impossible,
            None => Step::Split(ty.halved()),
        }
    }

    /// A register with as many lanes, but wider ones.
    fn promoted(&self, ty: ValueType) -> Option<ValueType> {
        // x86 would rather add lanes, and keeps a long mask in mask registers if it has them.
        let stays = LANE_WIDTHS.contains(&ty.bits) || ty.bits == 1 && self.has("avx512f");
        if !ty.is_int() || self.is_x86() && stays {
            return None;
        }
        let wider = LANE_WIDTHS.into_iter().filter(|&bits| bits > ty.bits);
        wider.map(|bits| ty.with_ints(bits)).find(|&wider| self.is_register(wider))
    }

    /// A register with more lanes of the same type.
    fn widened(&self, mut ty: ValueType) -> Option<ValueType> {
        if self.is_x86() && ty.class == Class::Float("half") && !self.has("f16c") {
            return None;
        }
        while (1..WIDEST_REGISTER).contains(&ty.size()) {
            ty.lanes *= 2;
            if self.is_register(ty) {
                return Some(ty);
            }
        }
        None
    }

    fn is_register(&self, vector: ValueType) -> bool {
        let float = if let Class::Float(keyword) = vector.class { Some(keyword) } else { None };
        self.machine.is_legal_vector(vector.lanes, vector.bits.into(), vector.is_scalable, float)
    }
}
