//! Moving scalars into and out of vectors.

use super::masks::Shuffle;
use super::value_type::ValueType;
use super::{Cost, Estimator};
use crate::ir::{Function, InstId, Opcode};

/// x86 reaches single lanes only in the lowest 128 bits of a register.
pub const XMM: u64 = 128;

/// What an `insertelement` puts into what.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Insertion {
    /// A step of a longer sequence.
    Unknown,
    IntoVector,
    LoadIntoUndefined,
    ConstantIntoUndefined,
    IntoUndefined,
}

impl Insertion {
    pub fn of(function: &Function, insert: InstId) -> Self {
        let scalar = function.operand(insert, 1);
        if !function.constant(function.operand(insert, 0)).is_some_and(|vector| vector.is_undefined()) {
            Self::IntoVector
        } else if function.defined_by(scalar, Opcode::Load).is_some() {
            Self::LoadIntoUndefined
        } else if scalar.is_constant() {
            Self::ConstantIntoUndefined
        } else {
            Self::IntoUndefined
        }
    }
}

impl Estimator<'_> {
    pub(super) fn extract(&self, vector: ValueType, lane: u64) -> Cost {
        if !self.is_x86() {
            return self.scalar_move(vector);
        }
        // `movmsk` gives all the bits of a mask.
        if vector.bits == 1 && vector.lanes > 1 {
            return Cost::BASIC;
        }
        let register = self.legalise(vector).ty;
        if !register.is_vector {
            return Cost::FREE;
        }
        let (is_upper, lane) = place(register, lane);
        let instructions = match lane {
            _ if vector.is_float() => u64::from(lane != 0),
            0 if vector.is_int() => 1,
            _ if self.reaches_any_lane(register) => 1,
            _ => 2,
        };
        Cost(instructions + u64::from(is_upper))
    }

    pub(super) fn insert(&self, vector: ValueType, lane: u64) -> Cost {
        self.insert_with(vector, lane, Insertion::Unknown)
    }

    pub(super) fn insert_with(&self, vector: ValueType, lane: u64, insertion: Insertion) -> Cost {
        use Insertion::*;
        if !self.is_x86() {
            return self.scalar_move(vector);
        }
        let register = self.legalise(vector).ty;
        if !register.is_vector {
            return Cost::FREE;
        }
        let (is_upper, lane) = place(register, lane);
        let is_direct = self.reaches_any_lane(register) || lane == 0 && register.scalar() == ValueType::FLOAT;
        let cost = match (lane, insertion) {
            (0, _) if vector.is_float() && insertion != IntoVector => Cost::FREE,
            (0, LoadIntoUndefined) => Cost::FREE,
            _ if is_direct => Cost::BASIC,
            (0, ConstantIntoUndefined) if vector.is_int() => Cost(2),
            (0, ConstantIntoUndefined | IntoUndefined) => Cost::BASIC,
            _ => {
                let is_short = vector.bits == register.bits && vector.size() < XMM;
                let piece = if is_short { vector } else { vector.with_lanes(lanes_in_xmm(register)) };
                self.shuffle(Shuffle::TwoSources, piece) + Cost::free_if(vector.is_float())
            }
        };
        // An upper part is taken out and put back.
        cost + Cost(2) * u64::from(is_upper)
    }

    /// With a variable index, x86 goes through the stack.
    pub(super) fn extract_anywhere(&self, vector: ValueType) -> Cost {
        if !self.is_x86() {
            return self.scalar_move(vector);
        }
        self.spill(Opcode::Store, vector) + self.spill(Opcode::Load, vector.scalar())
    }

    pub(super) fn insert_anywhere(&self, vector: ValueType) -> Cost {
        if !self.is_x86() {
            return self.scalar_move(vector);
        }
        let stores = self.spill(Opcode::Store, vector) + self.spill(Opcode::Store, vector.scalar());
        stores + self.spill(Opcode::Load, vector)
    }

    /// Makes a vector of scalars.
    pub(super) fn build(&self, vector: ValueType) -> Cost {
        self.insert_lanes(vector, &all_lanes(vector))
    }

    /// Makes scalars of a vector.
    pub(super) fn take_apart(&self, vector: ValueType) -> Cost {
        self.extract_lanes(vector, &all_lanes(vector))
    }

    /// Both, around work on each lane.
    pub(super) fn rebuild(&self, vector: ValueType) -> Cost {
        self.extract_singly(vector, &all_lanes(vector)) + self.build(vector)
    }

    /// `lanes` rise.
    pub(super) fn insert_lanes(&self, vector: ValueType, lanes: &[u64]) -> Cost {
        if vector.is_scalable {
            return Cost::INVALID;
        }
        let legal = self.legalise(vector);
        let register = legal.ty;
        if self.is_x86() && !self.reaches_any_lane(register) {
            // Each integer is moved over, and a tree of unpacks joins them.
            let moves = if vector.is_int() { lanes.len() as u64 } else { 0 };
            let unpacks = register.lanes.min(vector.lanes.next_power_of_two()) - 1;
            return if register.is_vector { Cost(unpacks) * legal.parts + Cost(moves) } else { Cost::FREE };
        }
        if !self.is_x86() || register.size() <= XMM {
            return lanes.iter().map(|&lane| self.insert(vector, lane)).sum();
        }
        let piece = vector.with_lanes(lanes_in_xmm(register));
        let mut cost = Cost::FREE;
        for within in lanes.chunk_by(|one, next| one / register.lanes == next / register.lanes) {
            let pieces: Vec<_> =
                within.chunk_by(|one, next| one / piece.lanes == next / piece.lanes).collect();
            let is_all_new = pieces.len() as u64 == register.lanes / piece.lanes;
            for (position, lanes) in pieces.into_iter().enumerate() {
                let start = lanes[0] - lanes[0] % piece.lanes;
                if (lanes.len() as u64) < piece.lanes {
                    cost += self.shuffle(Shuffle::Extract { start, lanes: piece.lanes }, vector);
                }
                cost += lanes.iter().map(|lane| self.insert(piece, lane - start)).sum();
                if position > 0 || !is_all_new {
                    cost += self.shuffle(Shuffle::Insert { start, lanes: piece.lanes }, vector);
                }
            }
        }
        cost
    }

    /// `lanes` rise.
    pub(super) fn extract_lanes(&self, vector: ValueType, lanes: &[u64]) -> Cost {
        if self.is_x86() && vector.bits == 1 && !vector.is_scalable && !self.has("avx512f") {
            // One `movmsk` for each register of bytes.
            return Cost(vector.lanes.div_ceil(if self.has("avx2") { 32 } else { 16 }));
        }
        self.extract_singly(vector, lanes)
    }

    fn extract_singly(&self, vector: ValueType, lanes: &[u64]) -> Cost {
        if vector.is_scalable {
            return Cost::INVALID;
        }
        let register = self.legalise(vector).ty;
        if !self.is_x86() || register.size() <= XMM {
            return lanes.iter().map(|&lane| self.extract(vector, lane)).sum();
        }
        let piece = vector.with_lanes(lanes_in_xmm(register));
        let mut cost = Cost::FREE;
        for lanes in lanes.chunk_by(|one, next| one / piece.lanes == next / piece.lanes) {
            let start = lanes[0] - lanes[0] % piece.lanes;
            cost += self.shuffle(Shuffle::Extract { start, lanes: piece.lanes }, vector);
            cost += lanes.iter().map(|lane| self.extract(piece, lane - start)).sum();
        }
        cost
    }

    /// One move for each register of the scalar.
    fn scalar_move(&self, vector: ValueType) -> Cost {
        Cost(self.legalise(vector.scalar()).parts)
    }

    /// Whether x86 has a `pinsr` or an `insertps` for such lanes.
    fn reaches_any_lane(&self, register: ValueType) -> bool {
        let is_word = register.is_int() && register.bits == 16;
        is_word || self.has("sse4.1") && (register.is_int() || register.scalar() == ValueType::FLOAT)
    }
}

fn all_lanes(vector: ValueType) -> Vec<u64> {
    (0..vector.lanes).collect()
}

fn lanes_in_xmm(register: ValueType) -> u64 {
    register.lanes / register.size().div_ceil(XMM)
}

/// Whether a lane is above the lowest 128 bits of its register, and its index among its own 128.
fn place(register: ValueType, lane: u64) -> (bool, u64) {
    let low = lanes_in_xmm(register);
    (lane % register.lanes >= low, lane % low)
}
