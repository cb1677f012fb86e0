//! Constant pointers: a global or a number, and so many bytes from there.

use std::cmp::Ordering;

use super::{Folder, foldable_width, same};
use crate::analysis::value::Int;
use crate::ir::{Constant, Flag, Flags, Name, Opcode, Parts, Predicate, Stride, Type, TypeId};

pub(super) struct Address<'c> {
    pub base: &'c Constant,
    pub offset: i64,
    /// What each step from the base promises.
    flags: Flag,
}

impl Folder<'_> {
    pub(super) fn address(self, pointer: &Constant) -> Address<'_> {
        let mut address = Address { base: pointer, offset: 0, flags: Flag::INBOUNDS | Flag::NUW };
        while let Some(expression) = self.0.expression(address.base)
            && let Some(step) = expression.offset(self.0)
        {
            let flags = address.flags & expression.flags.known;
            address =
                Address { base: &expression.operands[0], offset: address.offset.wrapping_add(step), flags };
        }
        address
    }

    /// The integer type that is as wide as a pointer. We know that of address space 0 only.
    fn index_type(self, pointer: TypeId) -> Option<TypeId> {
        self.types().address_space(pointer).filter(|&space| space == 0)?;
        let bits = u32::try_from(self.0.data_layout.pointer_bits()).ok().filter(|&bits| bits <= 128)?;
        Some(self.types().intern(Type::Int(bits)))
    }

    /// The pointer, if `integer` is a `ptrtoint` that holds all of it.
    pub(super) fn addressed(self, integer: &Constant) -> Option<&Constant> {
        let expression =
            self.0.expression(integer).filter(|expression| expression.opcode == Opcode::PtrToInt)?;
        Some(&expression.operands[0]).filter(|pointer| self.bits_of(integer.ty) >= self.bits_of(pointer.ty))
    }

    /// Of a pointer that is null or made from an integer, with its offsets.
    pub(super) fn numeric_address(self, pointer: &Constant) -> Option<Int> {
        let bits = foldable_width(self.types(), self.index_type(pointer.ty)?)?;
        let Address { base, offset, .. } = self.address(pointer);
        let start = match self.0.expression(base) {
            Some(made) if made.opcode == Opcode::IntToPtr => self.int(&made.operands[0])?.zext(bits),
            _ => base.is_zero().then_some(Int::zero(bits))?,
        };
        Some(start + start.with(offset.into()))
    }

    pub(super) fn pointer_at(self, ty: TypeId, address: i128) -> Option<Constant> {
        let number = self.number(self.index_type(ty)?, address);
        if number.is_zero() {
            return Some(Constant::zero(self.types(), ty));
        }
        let is_integral = !self.0.data_layout.is_non_integral(self.types(), ty);
        is_integral.then(|| self.cast_expression(Opcode::IntToPtr, &number, ty))
    }

    /// Between two integers that are addresses in one global.
    pub(super) fn distance(self, to: &Constant, from: &Constant) -> Option<i128> {
        let [to, from] = [self.address(self.addressed(to)?), self.address(self.addressed(from)?)];
        same(to.base, from.base).then_some(i128::from(to.offset) - i128::from(from.offset))
    }

    /// A `getelementptr` of type `ty`, in LLVM's one form: so many bytes from the base.
    pub fn offset_pointer(
        self,
        ty: TypeId,
        element: TypeId,
        flags: Flag,
        operands: &[&Constant],
    ) -> Option<Constant> {
        let (&pointer, indices) = operands.split_first()?;
        if operands.iter().any(|operand| operand.is_poison()) {
            return Some(Constant::poison(ty));
        }
        if pointer.is_undefined() {
            return Some(Constant::undef(ty));
        }
        if indices.iter().all(|index| index.is_zero() || index.is_undefined())
            && self.types().scalar(ty) == pointer.ty
        {
            return Some(self.splat(ty, pointer.clone()));
        }
        if self.0.has_typed_pointers {
            return None;
        }
        let stride = Stride::of(self.0, element, indices.iter().map(|index| index.splat_value()));
        let Some(stride) = stride.filter(|stride| stride.variable.is_none() && self.types().is_pointer(ty))
        else {
            self.0.data_layout.size_of(self.types(), element)?;
            return Some(self.offset_expression(ty, flags, "", element, operands));
        };
        let step = i128::from(stride.offset);
        if let Some(moved) =
            self.numeric_address(pointer).and_then(|it| self.pointer_at(ty, it.signed().wrapping_add(step)))
        {
            return Some(moved);
        }
        let inner = self.address(pointer);
        let offset = self.number(self.index_type(ty)?, i128::from(inner.offset) + step);
        let limits = moved_limits(&pointer.text, step).unwrap_or_default();
        if offset.is_zero() && limits.is_empty() {
            return Some(inner.base.clone());
        }
        let flags = self.provable_flags(flags & inner.flags, inner.base, offset.splat_value()?);
        Some(self.offset_expression(
            ty,
            flags,
            &limits,
            self.types().intern(Type::Int(8)),
            &[inner.base, &offset],
        ))
    }

    /// A step forwards that stays in a variable is in bounds, and one that is in bounds does not wrap.
    fn provable_flags(self, mut flags: Flag, base: &Constant, offset: i128) -> Flag {
        let size = base.global().and_then(|name| self.size_of_variable(name));
        if size.is_some_and(|size| (0..=size.into()).contains(&offset) && size != 0) {
            flags |= Flag::INBOUNDS;
        }
        if flags.contains(Flag::NUSW) && offset >= 0 { flags | Flag::NUW } else { flags }
    }

    fn size_of_variable(self, name: &Name) -> Option<u64> {
        self.0.data_layout.size_of(self.types(), self.0.variable_type(name)?)
    }

    fn offset_expression(
        self,
        ty: TypeId,
        flags: Flag,
        limits: &str,
        element: TypeId,
        operands: &[&Constant],
    ) -> Constant {
        let words: String = Flags::from(flags).words().flat_map(|word| [word, " "]).collect();
        let listed: Vec<_> = operands.iter().map(|operand| self.typed(operand)).collect();
        let text =
            format!("getelementptr {words}{limits}({}, {})", self.types().text(element), listed.join(", "));
        Constant::compound(ty, text.into())
    }

    pub fn is_non_null_global(self, constant: &Constant) -> bool {
        let exists = |name| self.0.global(name).is_some_and(|global| !global.is_extern_weak);
        self.types().address_space(constant.ty) == Some(0) && constant.global().is_some_and(exists)
    }

    /// No other global can have its address.
    fn has_own_address(self, name: &Name) -> bool {
        let is_function = self
            .0
            .global(name)
            .is_some_and(|it| matches!(self.types().get(it.value_type), Type::Function { .. }));
        !self.0.is_interposable(name)
            && !self.0.global_says(name, &["unnamed_addr", "alias", "ifunc"])
            && (is_function || self.size_of_variable(name).is_some_and(|size| size != 0))
    }

    /// An order that gives the right answer for `predicate`, of two pointers or integers made from them.
    pub(super) fn order_of_addresses(
        self,
        predicate: Predicate,
        left: &Constant,
        right: &Constant,
    ) -> Option<Ordering> {
        if right.is_zero() && matches!(predicate, Predicate::Uge | Predicate::Ult) {
            return Some(Ordering::Greater);
        }
        let pointer = |constant| {
            if Constant::is_zero(constant) { constant } else { self.addressed(constant).unwrap_or(constant) }
        };
        let (left, right) = (pointer(left), pointer(right));
        if let Some((one, other)) = self.numeric_address(left).zip(self.numeric_address(right)) {
            return Some(one.order(other, predicate.is_signed()));
        }
        let is_equality = matches!(predicate, Predicate::Eq | Predicate::Ne);
        let [one, other] = [self.address(left), self.address(right)];
        let is_label =
            |it: &Constant| it.is_compound() && matches!(self.0.parts(it), Ok(Parts::BlockAddress { .. }));
        // LLVM looks through one offset only.
        let is_direct = |pointer| {
            self.0.expression(pointer).is_none_or(|it| self.0.expression(&it.operands[0]).is_none())
        };
        let is_above_null = |it: &Address<'_>| {
            let is_alias = it.base.global().is_some_and(|name| self.0.global_says(name, &["alias"]));
            it.flags.contains(Flag::INBOUNDS)
                && (is_label(it.base) || (self.is_non_null_global(it.base) && !is_alias))
        };
        let is_apart = |it: &Address<'_>| {
            it.offset == 0 && it.base.global().is_some_and(|name| self.has_own_address(name))
        };
        match (left.is_zero(), right.is_zero()) {
            _ if predicate.is_signed() => None,
            (_, true) => (is_above_null(&one) && is_direct(left)).then_some(Ordering::Greater),
            (true, _) => (is_above_null(&other) && is_direct(right)).then_some(Ordering::Less),
            _ if same(one.base, other.base) => (is_equality
                || (one.flags & other.flags).contains(Flag::INBOUNDS))
            .then(|| one.offset.cmp(&other.offset)),
            _ => (is_equality && is_apart(&one) && is_apart(&other)).then_some(Ordering::Less),
        }
    }
}

/// The `inrange` of a pointer, as it is seen from `step` bytes further on.
fn moved_limits(text: &str, step: i128) -> Option<String> {
    let (limits, _) = text.split_once("inrange(")?.1.split_once(')')?;
    let (low, high) = limits.split_once(',')?;
    let moved = |limit: &str| limit.trim().parse::<i128>().ok()?.checked_sub(step);
    Some(format!("inrange({}, {}) ", moved(low)?, moved(high)?))
}
