//! Each instruction gets operands of types that it can work on.

use rustc_hash::FxHashSet;

use super::{Faults, spell};
use crate::ir::{Call, ConstId, Detail, Function, InstId, Module, Opcode, Type, TypeId, Types, Value};

type Verdict = Result<(), String>;

pub fn check(module: &Module, function: &Function, faults: &mut Faults) {
    for inst in function.blocks().flat_map(|block| function.insts(block)) {
        faults.check(inst, || Operands { module, types: &module.types, function, inst }.check());
    }
}

#[derive(Clone, Copy)]
enum Class {
    Int,
    Float,
    Pointer,
}

struct Operands<'a> {
    module: &'a Module,
    types: &'a Types,
    function: &'a Function,
    inst: InstId,
}

impl Operands<'_> {
    fn check(&self) -> Verdict {
        use Opcode::*;
        let types = self.types;
        let inst = self.function.inst(self.inst);
        let count = self.function.operands(self.inst).len();
        let ty = |index| self.type_at(index);
        if matches!(types.get(inst.ty), Type::Function { .. } | Type::Metadata) {
            return Err(format!("no instruction can compute a value of type {}", types.text(inst.ty)));
        }
        match (inst.opcode, &inst.detail) {
            (_, Detail::Call(call)) => self.arguments(call),
            (_, Detail::Cases(cases)) => self.cases(cases),
            (_, Detail::Incoming(_)) => {
                (0..count).try_for_each(|index| self.exactly(ty(index), inst.ty, "each value"))
            }
            (InsertValue, Detail::Indices(indices)) => {
                let member = indices.iter().try_fold(ty(0), |ty, &index| types.member(ty, index.into()));
                member.map_or(Ok(()), |member| self.exactly(ty(1), member, "the inserted value"))
            }
            (Ret, _) => {
                self.exactly(if count == 0 { Types::VOID } else { ty(0) }, self.function.result, "the value")
            }
            (Br, _) if count == 3 => self.exactly(ty(0), Types::BOOL, "the condition"),
            (AtomicRmw, _) => {
                self.scalar(ty(0), Class::Pointer, "the address")?;
                match inst.atomic_operation() {
                    "xchg" => Ok(()),
                    operation if operation.starts_with('f') => self.lanes(ty(1), Class::Float, "the value"),
                    _ => self.lanes(ty(1), Class::Int, "the value"),
                }
            }
            (IndirectBr | Load | VaArg, _) => self.scalar(ty(0), Class::Pointer, "the address"),
            (Store, _) => self.scalar(ty(1), Class::Pointer, "the address"),
            (CmpXchg, _) => self.scalar(ty(0), Class::Pointer, "the address").and(self.exactly(
                ty(2),
                ty(1),
                "the new value",
            )),
            (Alloca, _) if count == 1 => self.scalar(ty(0), Class::Int, "the count"),
            (GetElementPtr, _) => {
                self.lanes(ty(0), Class::Pointer, "the base")?;
                for ty in (0..count).map(ty).filter(|&ty| types.shape(ty).is_some()) {
                    self.require(
                        types.shape(ty) == types.shape(inst.ty),
                        ty,
                        "each vector",
                        "as long as the others",
                    )?;
                }
                (1..count).try_for_each(|index| self.lanes(ty(index), Class::Int, "each index"))
            }
            (Select, _) => {
                let fits = types.shape(ty(0)).is_none() || types.shape(ty(0)) == types.shape(ty(1));
                self.require(types.scalar(ty(0)) == Types::BOOL && fits, ty(0), "the condition", "i1")?;
                self.exactly(ty(2), ty(1), "the second value")
            }
            (ExtractElement, _) => self.vector(ty(0)).and(self.scalar(ty(1), Class::Int, "the index")),
            (InsertElement, _) => {
                self.vector(ty(0)).and(self.exactly(ty(1), types.scalar(ty(0)), "the element"))?;
                self.scalar(ty(2), Class::Int, "the index")
            }
            (ShuffleVector, _) => {
                self.vector(ty(0)).and(self.exactly(ty(1), ty(0), "the second vector"))?;
                let is_mask =
                    types.shape(ty(2)).is_some() && types.int_width(types.scalar(ty(2))) == Some(32);
                self.require(is_mask, ty(2), "the mask", "a vector of i32")
            }
            (ICmp, _) if types.is_pointer(types.scalar(ty(0))) => Ok(()),
            (FNeg | FCmp, _) => self.lanes(ty(0), Class::Float, "each operand"),
            (opcode, _) if opcode.is_float_binary() => self.lanes(ty(0), Class::Float, "each operand"),
            (opcode, _) if opcode.is_binary() || opcode == ICmp => {
                self.lanes(ty(0), Class::Int, "each operand")
            }
            (opcode, _) if opcode.is_cast() && !self.can_cast(opcode, ty(0), inst.ty) => Err(format!(
                "'{}' cannot turn {} into {}",
                opcode.keyword(),
                types.text(ty(0)),
                types.text(inst.ty)
            )),
            _ => Ok(()),
        }
    }

    fn arguments(&self, call: &Call) -> Verdict {
        let Type::Function { params, variadic, .. } = self.types.get(call.written_type) else {
            return Ok(());
        };
        let given = call.argument_attributes.len();
        let wanted = params.len();
        if given < wanted || (given > wanted && !variadic) {
            return Err(format!("the call's type has {wanted} parameters, but it passes {given}"));
        }
        params
            .iter()
            .enumerate()
            .try_for_each(|(index, &ty)| self.exactly(self.type_at(index), ty, "an argument"))
    }

    fn cases(&self, cases: &[ConstId]) -> Verdict {
        self.scalar(self.type_at(0), Class::Int, "the value")?;
        let mut seen = FxHashSet::default();
        for case in cases.iter().copied().map(Value::Const) {
            self.exactly(self.function.type_of(case), self.type_at(0), "each case")?;
            if !seen.insert(case) {
                return Err(format!(
                    "this switch has two cases for {}",
                    spell(self.module, self.function, case)
                ));
            }
        }
        Ok(())
    }

    fn can_cast(&self, opcode: Opcode, from: TypeId, to: TypeId) -> bool {
        use Class::*;
        use Opcode::*;
        let types = self.types;
        let bits = |ty| self.module.data_layout.scalar_bits(types, types.scalar(ty));
        let between = |source, target| {
            self.is(types.scalar(from), source)
                && self.is(types.scalar(to), target)
                && types.shape(from) == types.shape(to)
        };
        match opcode {
            Trunc => between(Int, Int) && bits(from) > bits(to),
            ZExt | SExt => between(Int, Int) && bits(from) < bits(to),
            FPTrunc => between(Float, Float) && bits(from) > bits(to),
            FPExt => between(Float, Float) && bits(from) < bits(to),
            FPToUI | FPToSI => between(Float, Int),
            UIToFP | SIToFP => between(Int, Float),
            PtrToInt | PtrToAddr => between(Pointer, Int),
            IntToPtr => between(Int, Pointer),
            AddrSpaceCast => between(Pointer, Pointer),
            _ if [from, to].iter().any(|&ty| matches!(types.get(ty), Type::Other(_))) => true,
            _ => {
                let size = |ty| bits(ty)?.checked_mul(types.shape(ty).map_or(1, |(length, _)| length));
                let is_pointer = |ty| types.is_pointer(types.scalar(ty));
                let is_bytes = |ty| matches!(types.get(types.scalar(ty)), Type::Byte(_));
                if is_pointer(from) == is_pointer(to) {
                    size(from).is_some() && size(from) == size(to)
                } else {
                    is_bytes(from) || is_bytes(to)
                }
            }
        }
    }

    fn type_at(&self, index: usize) -> TypeId {
        self.function.type_of(self.function.operand(self.inst, index))
    }

    fn is(&self, ty: TypeId, class: Class) -> bool {
        match class {
            Class::Int => self.types.is_int(ty),
            Class::Float => self.types.is_float(ty),
            Class::Pointer => self.types.is_pointer(ty),
        }
    }

    fn scalar(&self, ty: TypeId, class: Class, role: &str) -> Verdict {
        let wanted = match class {
            Class::Int => "an integer",
            Class::Float => "a float",
            Class::Pointer => "a pointer",
        };
        self.require(self.is(ty, class), ty, role, wanted)
    }

    /// Also accepts a vector of the class.
    fn lanes(&self, ty: TypeId, class: Class, role: &str) -> Verdict {
        self.scalar(self.types.scalar(ty), class, role)
    }

    fn vector(&self, ty: TypeId) -> Verdict {
        self.require(self.types.shape(ty).is_some(), ty, "the first operand", "a vector")
    }

    fn exactly(&self, ty: TypeId, wanted: TypeId, role: &str) -> Verdict {
        self.require(self.types.same(ty, wanted), ty, role, self.types.text(wanted))
    }

    fn require(&self, holds: bool, ty: TypeId, role: &str, wanted: &str) -> Verdict {
        let opcode = self.function.opcode(self.inst).keyword();
        if holds {
            Ok(())
        } else {
            Err(format!("{role} of this '{opcode}' must be {wanted}, not {}", self.types.text(ty)))
        }
    }
}
