//! The value that a load would read, if a load or a store just before it has that value at hand.

use std::iter::successors;

use super::alias::{Address, Location, strip_casts, value_bits};
use crate::ir::{Constant, Flag, Function, InstId, Module, Opcode, Type, TypeId, Value, wrap_unsigned};

/// How many instructions LLVM looks back.
pub const MAX_SCANNED: usize = 6;

#[derive(Clone)]
pub struct Available {
    /// The load, the store or the `memset`.
    pub access: InstId,
    /// It has the size of the load's type, but may be of another.
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    Value(Value),
    Constant(Constant),
}

pub enum Finding {
    Available(Available),
    /// Something may have changed the memory, or the search has gone far enough.
    Lost,
    /// The memory is as it was at the top of the block.
    Untouched,
}

impl Location<'_> {
    /// Looks from `last` upwards in its block, and takes what it has looked at off `budget`.
    pub fn look_back(self, last: Option<InstId>, budget: &mut usize) -> Finding {
        let function = self.function;
        let is_code =
            |&inst: &InstId| !["dbg", "pseudoprobe"].iter().any(|name| function.calls_intrinsic(inst, name));
        for access in successors(last, |&inst| function.previous_inst(inst)).filter(is_code) {
            let Some(rest) = budget.checked_sub(1) else { return Finding::Lost };
            *budget = rest;
            if let Some(content) = self.content_after(access) {
                return Finding::Available(Available { access, content });
            }
            if !self.is_store_to_other_variable(access) && self.may_be_written_by(access) {
                return Finding::Lost;
            }
        }
        Finding::Untouched
    }

    /// Whatever its ordering, a store does not keep a later load from moving ahead of it.
    fn is_store_to_other_variable(self, access: InstId) -> bool {
        let Self { module, function, .. } = self;
        let is_variable = |pointer| match function.constant(pointer).and_then(Constant::global) {
            Some(name) => module.variable_type(name).is_some(),
            None => function.defined_by(pointer, Opcode::Alloca).is_some(),
        };
        function.opcode(access) == Opcode::Store && {
            let [read, written] =
                [self.pointer, function.operand(access, 1)].map(|it| strip_casts(function, it));
            read != written && is_variable(read) && is_variable(written)
        }
    }

    fn content_after(self, access: InstId) -> Option<Content> {
        let Self { module, function, load, .. } = self;
        let is_atomic = |inst| function.inst(inst).has_flag(Flag::ATOMIC);
        if is_atomic(load) && !is_atomic(access) {
            return None;
        }
        let (pointer, value) = match function.opcode(access) {
            Opcode::Load => (function.operand(access, 0), Value::Inst(access)),
            Opcode::Store => (function.operand(access, 1), function.operand(access, 0)),
            _ => return self.filled_by(access).map(Content::Constant),
        };
        let ty = function.inst(load).ty;
        if !are_equal_addresses(module, function, [pointer, self.pointer]) {
            None
        } else if function.type_of(value) == ty
            || reinterpretation(module, function.type_of(value), ty).is_some()
        {
            Some(Content::Value(value))
        } else {
            leading_part(module, function.constant(value)?, ty).map(Content::Constant)
        }
    }

    /// What a `memset` of a constant has left in all the bytes that are read.
    fn filled_by(self, call: InstId) -> Option<Constant> {
        let Self { module, function, .. } = self;
        let arguments = function.calls_intrinsic(call, "memset").then(|| function.operands(call))?;
        let [start, byte, length, _, _] = Vec::from_iter(arguments)[..] else { return None };
        let [start, read] = [start, self.pointer].map(|pointer| Address::of(module, function, pointer));
        let ty = function.inst(self.load).ty;
        let bits = value_bits(module, ty).filter(|bits| (1..=128).contains(bits))?;
        let offset = i128::from(read.offset) - i128::from(start.offset);
        let is_covered = start.has_same_base(&read)
            && start.terms == read.terms
            && (0..=function.int_value(length)?.saturating_sub(bits.div_ceil(8).into())).contains(&offset);
        let integer = module.types.intern(Type::Int(bits as u32));
        let filled = i128::from_ne_bytes([function.int_value(byte)? as u8; 16]);
        (is_covered && (integer == ty || reinterpretation(module, integer, ty).is_some()))
            .then(|| Constant::int(&module.types, integer, filled))
    }
}

/// They are one value, or are computed alike from the same operands.
fn are_equal_addresses(module: &Module, function: &Function, pointers: [Value; 2]) -> bool {
    let [one, other] = pointers.map(|pointer| strip_casts(function, pointer));
    let (Value::Inst(one), Value::Inst(other)) = (one, other) else { return one == other };
    let [ours, theirs] = [one, other].map(|inst| function.inst(inst));
    let same_type = |ours: Option<TypeId>, theirs: Option<TypeId>| match (ours, theirs) {
        (Some(ours), Some(theirs)) => module.types.same(ours, theirs),
        _ => ours == theirs,
    };
    one == other
        || (matches!(ours.opcode, Opcode::GetElementPtr | Opcode::IntToPtr | Opcode::Phi)
            && (ours.opcode, ours.ty) == (theirs.opcode, theirs.ty)
            && same_type(ours.element(), theirs.element())
            && ours.incoming_blocks() == theirs.incoming_blocks()
            && function.operands(one).eq(function.operands(other)))
}

/// The cast between two different types that changes no bit.
pub fn reinterpretation(module: &Module, from: TypeId, to: TypeId) -> Option<Opcode> {
    let Module { types, data_layout, .. } = module;
    let is_number = |ty| types.is_int(types.scalar(ty)) || types.is_float(types.scalar(ty));
    let is_address = |ty| types.is_pointer(ty) && !data_layout.is_non_integral(types, ty);
    let are_like_pointers = types.is_pointer(from) && types.address_space(from) == types.address_space(to);
    let opcode = if (is_number(from) && is_number(to)) || are_like_pointers {
        Opcode::BitCast
    } else if is_address(from) && types.is_int(to) {
        Opcode::PtrToInt
    } else if types.is_int(from) && is_address(to) {
        Opcode::IntToPtr
    } else {
        return None;
    };
    (value_bits(module, from)? == value_bits(module, to)?).then_some(opcode)
}

/// What a load of the type `ty` finds in the first bytes of a stored constant.
fn leading_part(module: &Module, stored: &Constant, ty: TypeId) -> Option<Constant> {
    let (whole, part) = (value_bits(module, stored.ty)?, value_bits(module, ty)?);
    if part > whole || !whole.is_multiple_of(8) {
        return None;
    }
    if stored.is_zero() {
        return Some(Constant::zero(&module.types, ty));
    }
    if stored.is_undefined() {
        return Some(Constant { ty, ..stored.clone() });
    }
    let is_plain = module.types.is_int(stored.ty) && module.types.is_int(ty) && whole <= 128;
    let number = wrap_unsigned(stored.splat_value().filter(|_| is_plain)?, whole as u32);
    let skipped = if module.data_layout.is_big_endian() { whole - part.next_multiple_of(8) } else { 0 };
    Some(Constant::int(&module.types, ty, (number >> skipped).cast_signed()))
}
