//! The object that a pointer points into, and where in it.

use crate::analysis::value::term::Term;
use crate::ir::{Flag, Opcode, Slot, Stride, Value, wrap_signed};

/// How many steps LLVM takes from a pointer towards its object.
const MAX_STEPS: usize = 10;

/// Unreachable code may derive a pointer from itself.
const MAX_OFFSETS: usize = 256;

impl<'a> Term<'a> {
    /// We know that of address space 0 only.
    pub fn pointer_width(self) -> Option<u32> {
        let bits = u32::try_from(self.module().data_layout.pointer_bits()).ok()?;
        (self.types().address_space(self.ty()) == Some(0) && bits <= 128).then_some(bits)
    }

    /// The pointer, if it is a `ptrtoint` of just its width.
    pub fn addressed(self) -> Option<Self> {
        self.under(Opcode::PtrToInt)
            .filter(|pointer| pointer.pointer_width().is_some_and(|bits| Some(bits) == self.width()))
    }

    /// Whether no object of this pointer's address space can lie at null.
    pub fn null_is_no_object(self) -> bool {
        self.facts().null_is_no_object(self.ty())
    }

    /// The argument that a call is sure to return.
    pub fn returned_argument(self) -> Option<Self> {
        let (module, function, call) = (self.module(), self.function(), self.inst()?);
        let count = function.inst(call).call()?.argument_attributes.len();
        let index =
            (0..count).find(|&index| module.call_has(function, call, Slot::Argument(index), "returned"))?;
        Some(self.operand(index)).filter(|argument| argument.ty() == self.ty())
    }

    /// The pointer that it is a constant number of bytes from, and that number.
    pub fn strip_offsets(self, only_in_bounds: bool) -> (Self, i128) {
        let (mut base, mut offset) = (self, 0);
        for _ in 0..MAX_OFFSETS {
            let Some((inner, step)) = base.one_offset(only_in_bounds) else { break };
            (base, offset) = (inner, offset + i128::from(step));
        }
        (base, wrap_signed(offset, self.pointer_width().unwrap_or(64)))
    }

    fn one_offset(self, only_in_bounds: bool) -> Option<(Self, i64)> {
        if let Some(expression) = self.constant.and_then(|constant| self.module().expression(constant)) {
            let is_allowed = !only_in_bounds || expression.flags.known.contains(Flag::INBOUNDS);
            let offset = expression.offset(self.module()).filter(|_| is_allowed)?;
            return Some((Self { value: None, constant: Some(&expression.operands[0]), ..self }, offset));
        }
        let Some(base) = self.under(Opcode::GetElementPtr) else {
            return Some((self.returned_argument()?, 0));
        };
        let indices = self.operands().skip(1).map(|index| index.constant?.splat_value());
        let stride = Stride::of(self.module(), self.function().inst(self.inst()?).element()?, indices)?;
        let is_allowed = self.is_pointer() && (!only_in_bounds || self.has(Flag::INBOUNDS));
        (is_allowed && stride.variable.is_none()).then_some((base, stride.offset))
    }

    /// What is left when all offsets, constant or not, are taken off.
    pub fn underlying_object(self) -> Self {
        (0..MAX_STEPS).fold(self, |pointer, _| {
            let base = pointer.under(Opcode::GetElementPtr).or(pointer.under(Opcode::BitCast));
            base.or_else(|| Some(pointer.one_offset(false)?.0))
                .filter(|base| base.is_pointer())
                .unwrap_or(pointer)
        })
    }

    /// It is an `alloca`, or a copy that the caller made.
    pub fn is_on_stack(self) -> bool {
        self.opcode() == Some(Opcode::Alloca) || self.is_passed_by_value()
    }

    pub fn is_passed_by_value(self) -> bool {
        matches!(self.value, Some(param @ Value::Param(_)) if self.facts().is_annotated(param, &["byval"]))
    }

    /// The bytes of the stack slot or the global variable that it is.
    pub fn object_size(self) -> Option<u64> {
        let module = self.module();
        let size = |ty| module.data_layout.size_of(&module.types, ty);
        if let Some(constant) = self.constant {
            return size(module.variable_type(constant.global()?)?);
        }
        if let Value::Param(param) = self.value? {
            return size(
                module.pointee(&self.function().params[param].attributes, "byval", self.ty()).ok()??,
            );
        }
        let alloca = self.inst().filter(|_| self.opcode() == Some(Opcode::Alloca))?;
        let count =
            self.operands().next().map_or(Some(1), |count| u64::try_from(count.int()?.unsigned()).ok())?;
        size(self.function().inst(alloca).element()?)?.checked_mul(count)
    }
}
