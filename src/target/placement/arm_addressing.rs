//! The addresses of Arm's three instruction sets, which differ for each type of access.

use super::Shape;
use crate::ir::{Module, TypeId};
use crate::target::Machine;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Set {
    Arm,
    Thumb1,
    Thumb2,
}

/// With the bits of a scalar or of one lane.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Int(u64),
    Float(u64),
    Vector { lane: u64, is_float: bool },
    Aggregate,
}

impl Machine {
    pub(super) fn can_address_on_arm(&self, module: &Module, shape: Shape, access: TypeId) -> bool {
        let set = match (self.has("thumb-mode"), self.has("thumb2")) {
            (false, _) => Set::Arm,
            (true, false) => Set::Thumb1,
            (true, true) => Set::Thumb2,
        };
        let types = &module.types;
        let is_float = types.is_float(types.scalar(access));
        let access = match (module.data_layout.scalar_bits(types, types.scalar(access)), types.shape(access))
        {
            (Some(lane), Some(_)) => Access::Vector { lane, is_float },
            (Some(bits), None) if is_float => Access::Float(bits),
            (Some(bits), None) if !bits.is_power_of_two() => return shape.scale == 0 && shape.offset == 0,
            (Some(bits), None) => Access::Int(bits.max(8)),
            (None, _) => Access::Aggregate,
        };
        match (shape.scale, shape.offset) {
            (0, 0) => true,
            (0, offset) => self.fits_arm_offset(set, access, offset),
            (_, offset) => offset == 0 && fits_index(set, access, shape),
        }
    }

    fn fits_arm_offset(&self, set: Set, access: Access, offset: i64) -> bool {
        use Access::*;
        // How many bits the instruction has, and how many bytes each unit is.
        let (bits, unit) = match (set, access) {
            (Set::Thumb1, _) if offset < 0 => return false,
            (Set::Thumb1, Int(bits @ (8 | 16))) => (5, bits / 8),
            (Set::Thumb1, _) => (5, 4),
            (Set::Arm, Int(8 | 32)) => (12, 1),
            (Set::Arm, Int(16)) => (8, 1),
            (Set::Arm, Float(32 | 64)) if self.has("vfp2") => (8, 4),
            (Set::Thumb2, Vector { lane: lane @ (8 | 16 | 32), is_float })
                if self.has(if is_float { "mve.fp" } else { "mve" }) =>
            {
                (7, lane / 8)
            }
            (Set::Thumb2, Float(16)) if self.has("fullfp16") || self.has("mve") => (8, 2),
            (Set::Thumb2, Float(_)) if self.has("vfp2") || self.has("vfp2sp") => (8, 4),
            (Set::Thumb2, Int(64) | Float(64)) => (8, 4),
            (Set::Thumb2, Int(..=32) | Float(..=32)) => (if offset < 0 { 8 } else { 12 }, 1),
            _ => return false,
        };
        let distance = offset.unsigned_abs();
        distance.is_multiple_of(unit) && distance / unit < 1 << bits
    }
}

fn fits_index(set: Set, access: Access, Shape { has_base, scale, .. }: Shape) -> bool {
    // Twice the index is the index plus itself.
    let is_sum = scale == 1 || scale == 2 && !has_base;
    match (set, access) {
        (Set::Thumb1, _) | (Set::Thumb2, Access::Int(64)) => is_sum,
        (Set::Thumb2, Access::Int(..=32)) => matches!(scale, 1..=5 | 8 | 9),
        (Set::Arm, Access::Int(8 | 32)) => {
            scale.unsigned_abs() == 1 || (scale.unsigned_abs() & !1).is_power_of_two()
        }
        (Set::Arm, Access::Int(16 | 64)) => is_sum || scale == -1 && has_base,
        _ => false,
    }
}
