//! Whether two accesses are sure to have no byte in common, going by their addresses.

use super::address::{Address, Term};
use super::captures::{Escape, escape};
use super::objects::{Object, strip_casts, underlying_object};
use super::value_bits;
use crate::analysis::value::{ConstantRange, Facts};
use crate::ir::{Flag, Function, InstId, Module, Opcode, TypeId, Value};

/// How many pairs of pointers one question may lead to, through phis and selects.
const MAX_PAIRS: u32 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Bytes(u64),
    /// Any part of the object, before the pointer too.
    Anywhere,
}

impl Extent {
    pub fn of(module: &Module, ty: TypeId) -> Self {
        value_bits(module, ty).map_or(Self::Anywhere, |bits| Self::Bytes(bits.div_ceil(8)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub pointer: Value,
    pub extent: Extent,
}

pub fn are_apart(module: &Module, function: &Function, one: Place, other: Place) -> bool {
    Search { module, function, assumed: Vec::new(), budget: MAX_PAIRS, spans_iterations: false }
        .are_apart(one, other)
}

struct Search<'a> {
    module: &'a Module,
    function: &'a Function,
    /// The pairs that are being asked about. One that comes up again, around a loop, holds by induction.
    assumed: Vec<([Place; 2], bool)>,
    budget: u32,
    /// One pointer has been followed through a phi, so a value may be that of two different iterations.
    spans_iterations: bool,
}

impl Search<'_> {
    fn are_apart(&mut self, one: Place, other: Place) -> bool {
        let (module, function) = (self.module, self.function);
        let places =
            [one, other].map(|place| Place { pointer: strip_casts(function, place.pointer), ..place });
        let [one, other] = places;
        let [ours, theirs] = places.map(|place| Object::of(module, function, place.pointer));
        if self.excludes(&ours, &theirs, other.extent) || self.excludes(&theirs, &ours, one.extent) {
            return true;
        }
        if self.assumed.contains(&(places, self.spans_iterations)) {
            return true;
        }
        let Some(budget) = self.budget.checked_sub(1) else { return false };
        self.budget = budget;
        self.assumed.push((places, self.spans_iterations));
        let answer =
            self.by_offsets(one, other) || self.by_choices(one, other) || self.by_choices(other, one);
        self.assumed.pop();
        answer
    }

    /// Whether an access of `extent` through a pointer into `other` cannot touch `object`.
    fn excludes(&self, object: &Object, other: &Object, extent: Extent) -> bool {
        let is_too_small = |bytes| object.size(self.module, self.function).is_some_and(|size| size < bytes);
        let is_distinct = match (object, other) {
            (Object::Nothing, _) => true,
            (Object::Global(_) | Object::Local(_), Object::Global(_) | Object::Local(_)) => object != other,
            (Object::Local(_), Object::Parameter(_)) => true,
            (&Object::Local(local), Object::Received(_)) => {
                escape(self.module, self.function, local) == Escape::None
            }
            _ => false,
        };
        is_distinct || matches!(extent, Extent::Bytes(bytes) if bytes == 0 || is_too_small(bytes))
    }

    /// Whether `value` is the same wherever the two pointers are computed.
    fn is_stable(&self, value: Value) -> bool {
        !self.spans_iterations
            || value.as_inst().is_none_or(|inst| self.function.block_of(inst) == Some(self.function.entry()))
    }

    fn by_offsets(&mut self, one: Place, other: Place) -> bool {
        let [ours, theirs] = [one, other].map(|place| Address::of(self.module, self.function, place.pointer));
        if self.lies_beyond(&ours, &theirs, other.extent) || self.lies_beyond(&theirs, &ours, one.extent) {
            return true;
        }
        if ours.has_same_base(&theirs) {
            let (Extent::Bytes(our_bytes), Extent::Bytes(their_bytes)) = (one.extent, other.extent) else {
                return false;
            };
            let mut values = ours.terms.iter().chain(&theirs.terms).map(|term| term.value).chain([ours.base]);
            return values.all(|value| self.is_stable(value))
                && (self.keeps_distance(&ours, our_bytes, &theirs, their_bytes)
                    || self.keeps_distance(&theirs, their_bytes, &ours, our_bytes));
        }
        if [ours.base, theirs.base] == [one.pointer, other.pointer] {
            return false;
        }
        let is_parallel = ours.offset == theirs.offset
            && [&ours, &theirs].iter().all(|it| it.terms.is_empty() && !it.base.is_constant());
        let base = |address: Address, place: Place| Place {
            pointer: address.base,
            extent: if is_parallel { place.extent } else { Extent::Anywhere },
        };
        self.are_apart(base(ours, one), base(theirs, other))
    }

    /// A pointer that has gone forward within its object is past the first bytes of any object.
    fn lies_beyond(&self, address: &Address, other: &Address, extent: Extent) -> bool {
        let is_global = matches!(Object::of(self.module, self.function, other.base), Object::Global(_));
        let starts_object = is_global || self.function.defined_by(other.base, Opcode::Alloca).is_some();
        let Extent::Bytes(bytes) = extent else { return false };
        starts_object
            && !address.base.is_constant()
            && address.promises.contains(Flag::INBOUNDS)
            && address.terms.is_empty()
            && other.terms.is_empty()
            && i128::from(address.offset) >= i128::from(other.offset) + i128::from(bytes)
    }

    /// The two have one base.
    fn keeps_distance(&self, ours: &Address, our_bytes: u64, theirs: &Address, their_bytes: u64) -> bool {
        let bits = self.module.data_layout.pointer_bits().clamp(1, 64) as u32;
        let mut distance = ours.clone();
        distance.offset = ours.offset.wrapping_sub(theirs.offset);
        for &term in &theirs.terms {
            distance.add(Term { scale: term.scale.wrapping_neg(), ..term });
        }
        let [offset, our_bytes, their_bytes] =
            [distance.offset.into(), our_bytes.into(), i128::from(their_bytes)];
        if ours.promises.contains(Flag::NUW)
            && theirs.terms.is_empty()
            && theirs.offset >= 0
            && offset >= their_bytes
        {
            return true;
        }
        // The distance is the offset plus a multiple of this. Only a power of two survives wrapping.
        let period = distance.terms.iter().map(|term| 1i128 << term.scale.trailing_zeros().min(bits)).min();
        if period
            .is_some_and(|period| (their_bytes..=period - our_bytes).contains(&offset.rem_euclid(period)))
        {
            return true;
        }
        let range = distance.terms.iter().fold(ConstantRange::single(offset, bits), |sum, &term| {
            sum.binary(Opcode::Add, Flag::empty(), self.range_of(term, bits))
        });
        (our_bytes + their_bytes) >> bits == 0
            && range.intersect(ConstantRange::inclusive(1 - our_bytes, their_bytes - 1, bits)).is_empty()
    }

    fn range_of(&self, term: Term, bits: u32) -> ConstantRange {
        let facts = Facts { module: self.module, function: self.function, dominators: None };
        let Some((range, known)) = facts.range(term.value).zip(facts.known_bits(term.value)) else {
            return ConstantRange::full(bits);
        };
        let range = range.intersect(ConstantRange::of_known_bits(known, !term.is_unsigned));
        let scale = ConstantRange::single(term.scale.into(), bits);
        range.resize(bits, !term.is_unsigned).binary(Opcode::Mul, Flag::empty(), scale)
    }

    /// Whether `one` is a select or a phi, of pointers that are all apart from `other`.
    fn by_choices(&mut self, one: Place, other: Place) -> bool {
        let function = self.function;
        let with = |place: Place, pointer| Place { pointer, ..place };
        if let Some(select) = function.defined_by(one.pointer, Opcode::Select) {
            let condition = function.operand(select, 0);
            let twin = function.defined_by(other.pointer, Opcode::Select);
            let twin =
                twin.filter(|&twin| function.operand(twin, 0) == condition && self.is_stable(condition));
            return [1, 2].into_iter().all(|arm| {
                let other = twin.map_or(other, |twin| with(other, function.operand(twin, arm)));
                self.are_apart(with(one, function.operand(select, arm)), other)
            });
        }
        let Some(phi) = function.defined_by(one.pointer, Opcode::Phi) else { return false };
        let twin = function.block_of(phi).and_then(|block| function.phi_of(block, other.pointer));
        match twin.filter(|_| !self.spans_iterations) {
            Some(twin) => function.incoming(phi).all(|(value, from)| {
                self.are_apart(with(one, value), with(other, function.incoming_value(twin, from)))
            }),
            None => self.by_entries(phi, one.extent, other),
        }
    }

    fn by_entries(&mut self, phi: InstId, extent: Extent, other: Place) -> bool {
        let (module, function) = (self.module, self.function);
        let is_step = |&value: &Value| underlying_object(module, function, value) == Value::Inst(phi);
        let (steps, mut starts): (Vec<_>, Vec<_>) = function.operands(phi).partition(is_step);
        starts.dedup();
        // LLVM follows a phi into another only if it has no other source.
        let has_phi = starts.iter().any(|&start| function.defined_by(start, Opcode::Phi).is_some());
        if starts.is_empty() || (has_phi && starts.len() > 1) {
            return false;
        }
        // A pointer that steps through a loop may get anywhere in its object.
        let extent =
            if steps.iter().all(|&step| step == Value::Inst(phi)) { extent } else { Extent::Anywhere };
        let spanned = std::mem::replace(&mut self.spans_iterations, true);
        let answer = starts.into_iter().all(|pointer| self.are_apart(Place { pointer, extent }, other));
        self.spans_iterations = spanned;
        answer
    }
}
