//! Whether a load cannot fault, because its address lies within an object that is known to be there.

use super::forwarded_argument;
use crate::ir::{Constant, Function, InstId, Module, Name, Opcode, Slot, Stride, TypeId, Value};

/// How many offsets and selects LLVM follows to an object.
const MAX_DEPTH: u32 = 16;
/// Each says that a parameter points to an object of the type that it names.
const POINTEE_ATTRIBUTES: [&str; 5] = ["byval", "byref", "inalloca", "preallocated", "sret"];

/// An access of `bytes` bytes that claims `alignment`, as it would be made at `at`.
#[derive(Clone, Copy)]
pub struct Access<'a> {
    module: &'a Module,
    function: &'a Function,
    at: Option<InstId>,
    bytes: u64,
    alignment: u64,
}

/// What is known to lie at a pointer.
struct Object {
    bytes: u64,
    alignment: u64,
}

impl<'a> Access<'a> {
    pub fn of(
        module: &'a Module,
        function: &'a Function,
        ty: TypeId,
        alignment: u64,
        at: Option<InstId>,
    ) -> Option<Self> {
        Some(Self { module, function, at, bytes: stored_bytes(module, ty)?, alignment })
    }

    /// LLVM's `isDereferenceableAndAlignedPointer`.
    pub fn is_valid(self, pointer: Value) -> bool {
        let mut budget = MAX_DEPTH;
        self.reaches_object(pointer, &mut budget).unwrap_or(false)
    }

    fn reaches_object(self, pointer: Value, budget: &mut u32) -> Option<bool> {
        let function = self.function;
        *budget = budget.checked_sub(1)?;
        if let Some(constant) = function.constant(pointer) {
            return self.reaches_global(constant);
        }
        let Value::Inst(inst) = pointer else { return Some(self.fits(self.stated_object(pointer)?)) };
        let operand = |index| function.operand(inst, index);
        match function.opcode(inst) {
            Opcode::GetElementPtr => {
                let indices = function.operands(inst).skip(1).map(|index| function.int_value(index));
                let stride = Stride::of(self.module, function.inst(inst).element()?, indices)?;
                self.moved(stride.variable.is_none().then_some(stride.offset)?)?
                    .reaches_object(operand(0), budget)
            }
            Opcode::BitCast | Opcode::AddrSpaceCast => self.reaches_object(operand(0), budget),
            Opcode::Select => {
                Some(self.reaches_object(operand(1), budget)? && self.reaches_object(operand(2), budget)?)
            }
            Opcode::Alloca => {
                let alloca = function.inst(inst);
                let is_single = function.operands(inst).all(|count| function.int_value(count) == Some(1));
                let bytes = stored_bytes(self.module, alloca.element()?)?;
                Some(is_single && self.fits(Object { bytes, alignment: alloca.alignment().unwrap_or(1) }))
            }
            _ if self.has_run(inst) && self.stated_object(pointer).is_some_and(|it| self.fits(it)) => {
                Some(true)
            }
            // A mask may lead out of the object.
            _ if function.calls_intrinsic(inst, "ptrmask") => None,
            _ => self.reaches_object(operand(forwarded_argument(self.module, function, inst)?), budget),
        }
    }

    fn reaches_global(mut self, mut constant: &Constant) -> Option<bool> {
        while let Some(expression) = self.module.expression(constant) {
            if !matches!(expression.opcode, Opcode::BitCast | Opcode::AddrSpaceCast) {
                self = self.moved(expression.offset(self.module)?)?;
            }
            constant = &expression.operands[0];
        }
        Some(self.fits(variable(self.module, constant.global()?)?))
    }

    /// The same access, seen from a pointer that is `offset` bytes lower.
    fn moved(self, offset: i64) -> Option<Self> {
        let offset = u64::try_from(offset).ok().filter(|offset| offset.is_multiple_of(self.alignment))?;
        Some(Self { bytes: self.bytes.checked_add(offset)?, ..self })
    }

    fn fits(self, object: Object) -> bool {
        self.bytes <= object.bytes && self.alignment <= object.alignment
    }

    /// What an instruction promises of its result may hold only where it runs.
    fn has_run(self, inst: InstId) -> bool {
        let function = self.function;
        self.at.is_some_and(|at| match (function.block_of(inst), function.block_of(at)) {
            (home, here) if home == here => function.comes_before(inst, at),
            (home, here) => {
                home == Some(function.entry()) || home == here.and_then(|it| function.single_predecessor(it))
            }
        })
    }

    /// By attributes or metadata.
    fn stated_object(self, pointer: Value) -> Option<Object> {
        let Self { module, function, .. } = self;
        let number = |key: &str| {
            let attribute = module.value_attributes(function, pointer).and_then(|set| set.number(key));
            attribute.or_else(|| {
                let inst = pointer.as_inst()?;
                match function.inst(inst).call() {
                    Some(_) => module.signature_attributes(function.callee(inst)?, Slot::Result)?.number(key),
                    None => module.attached(&function.inst(inst).attachments, key)?.integers().next(),
                }
            })
        };
        let pointee = || {
            let Value::Param(param) = pointer else { return None };
            let param = &function.params[param];
            let named = |key| module.pointee(&param.attributes, key, param.ty).ok().flatten();
            stored_bytes(module, POINTEE_ATTRIBUTES.into_iter().find_map(named)?)
        };
        let is_non_null = module.value_attributes(function, pointer).is_some_and(|set| set.has("nonnull"));
        let unless_null = || number("dereferenceable_or_null").filter(|_| is_non_null);
        let bytes = number("dereferenceable").or_else(pointee).or_else(unless_null)?;
        Some(Object { bytes, alignment: number("align").unwrap_or(1) })
    }
}

fn variable(module: &Module, name: &Name) -> Option<Object> {
    let global = module.global(name).filter(|global| !global.is_extern_weak)?;
    if !module.is_declared(name, "global") && !module.is_declared(name, "constant") {
        return None;
    }
    let natural = || module.data_layout.align_of(&module.types, global.value_type);
    let bytes = stored_bytes(module, global.value_type)?;
    Some(Object { bytes, alignment: module.stated_alignment(name).or_else(natural)? })
}

/// Without the padding that follows a number.
fn stored_bytes(module: &Module, ty: TypeId) -> Option<u64> {
    let Module { types, data_layout, .. } = module;
    match types.shape(ty) {
        Some((_, true)) => None,
        None if types.is_int(ty) || types.is_float(ty) => {
            Some(data_layout.scalar_bits(types, ty)?.div_ceil(8))
        }
        _ => data_layout.size_of(types, ty),
    }
}
