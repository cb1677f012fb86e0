//! The object that a pointer points into.

use std::iter::successors;

use crate::analysis::effects::forwarded_argument;
use crate::ir::{ConstantKind, Flag, Function, InstId, Module, Name, Opcode, Slot, Value};

/// How many offsets and casts LLVM follows back.
pub const MAX_STEPS: usize = 10;
/// Unreachable code may derive a pointer from itself.
const MAX_CHAIN: usize = 1000;

fn strip(pointer: Value, steps: usize, base: impl Fn(InstId) -> Option<Value>) -> Value {
    successors(Some(pointer), |pointer| base(pointer.as_inst()?)).take(steps + 1).last().unwrap_or(pointer)
}

/// Without casts, and `getelementptr`s that stay where they are.
pub fn strip_casts(function: &Function, pointer: Value) -> Value {
    strip(pointer, MAX_CHAIN, |inst| {
        let is_same = match function.opcode(inst) {
            Opcode::GetElementPtr => function.has_zero_indices(inst),
            opcode => matches!(opcode, Opcode::BitCast | Opcode::AddrSpaceCast),
        };
        is_same.then(|| function.operand(inst, 0))
    })
}

pub fn strip_in_bounds_offsets(function: &Function, pointer: Value) -> Value {
    strip(pointer, MAX_CHAIN, |inst| {
        let opcode = function.opcode(inst);
        let is_offset = opcode == Opcode::GetElementPtr && function.inst(inst).has_flag(Flag::INBOUNDS);
        (is_offset || opcode == Opcode::BitCast).then(|| function.operand(inst, 0))
    })
}

pub fn underlying_object(module: &Module, function: &Function, pointer: Value) -> Value {
    strip(pointer, MAX_STEPS, |inst| match function.opcode(inst) {
        Opcode::GetElementPtr | Opcode::BitCast | Opcode::AddrSpaceCast => Some(function.operand(inst, 0)),
        Opcode::Phi => (function.operands(inst).len() == 1).then(|| function.operand(inst, 0)),
        _ => Some(function.operand(inst, forwarded_argument(module, function, inst)?)),
    })
}

#[derive(Clone, PartialEq, Eq)]
pub enum Object {
    /// Null or undefined: no access can be made through it.
    Nothing,
    Global(Name),
    /// An `alloca`, a fresh allocation, or a `noalias` or `byval` parameter.
    Local(Value),
    /// Any other parameter.
    Parameter(Value),
    /// A pointer that was loaded, returned by a call or made from an integer. It leads only to what has escaped.
    Received(Value),
    Unknown(Value),
}

impl Object {
    pub fn of(module: &Module, function: &Function, pointer: Value) -> Self {
        let object = underlying_object(module, function, pointer);
        match object {
            Value::Param(param) => {
                let attributes = module.attribute_set(&function.params[param].attributes);
                let is_own = attributes.has("noalias") || attributes.has("byval");
                if is_own { Self::Local(object) } else { Self::Parameter(object) }
            }
            Value::Inst(inst) => match function.opcode(inst) {
                Opcode::Alloca => Self::Local(object),
                Opcode::Call | Opcode::Invoke if module.call_has(function, inst, Slot::Result, "noalias") => {
                    Self::Local(object)
                }
                Opcode::Call | Opcode::Invoke if forwarded_argument(module, function, inst).is_some() => {
                    Self::Unknown(object)
                }
                Opcode::Call | Opcode::Invoke | Opcode::Load | Opcode::IntToPtr | Opcode::ExtractValue => {
                    Self::Received(object)
                }
                _ => Self::Unknown(object),
            },
            _ => Self::of_constant(module, function, object).unwrap_or(Self::Unknown(object)),
        }
    }

    fn of_constant(module: &Module, function: &Function, pointer: Value) -> Option<Self> {
        let mut constant = function.constant(pointer)?;
        while let Some(expression) = module.expression(constant) {
            if !matches!(expression.opcode, Opcode::GetElementPtr | Opcode::BitCast | Opcode::AddrSpaceCast) {
                return None;
            }
            constant = &expression.operands[0];
        }
        let null_is_no_object = || {
            module.types.address_space(constant.ty) == Some(0)
                && !module.has_attribute(&function.attributes, "null_pointer_is_valid")
        };
        match &constant.kind {
            ConstantKind::Undef | ConstantKind::Poison => Some(Self::Nothing),
            ConstantKind::Null => null_is_no_object().then_some(Self::Nothing),
            ConstantKind::Global(name) => {
                (!module.global_says(name, &["alias"])).then(|| Self::Global(name.clone()))
            }
            _ => None,
        }
    }

    /// How many bytes it has at most, with the padding that its alignment adds.
    pub fn size(&self, module: &Module, function: &Function) -> Option<u64> {
        let (ty, count, alignment) = match self {
            Self::Global(name) => {
                let is_fixed = !module.is_interposable(name) && !module.global_says(name, &["external"]);
                (module.variable_type(name).filter(|_| is_fixed)?, 1, module.stated_alignment(name))
            }
            Self::Local(object) => {
                let alloca = function.defined_by(*object, Opcode::Alloca)?;
                let count =
                    function.operands(alloca).next().map_or(Some(1), |count| function.int_value(count))?;
                (function.inst(alloca).element()?, count.try_into().ok()?, function.inst(alloca).alignment())
            }
            _ => return None,
        };
        let bytes = module.data_layout.size_of(&module.types, ty)?.checked_mul(count)?;
        bytes.checked_next_multiple_of(alignment.unwrap_or(1))
    }
}
