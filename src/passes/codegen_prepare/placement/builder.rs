//! Writes address arithmetic at one place. What is constant becomes a constant expression.

use smol_str::format_smolstr;

use crate::edit::Edit;
use crate::ir::{Constant, Detail, Flag, Instruction, Opcode, Position, Type, TypeId, Value};

pub struct Builder<'b, 'a> {
    pub edit: &'b mut Edit<'a>,
    /// What is written takes its source location from the instruction here.
    pub at: Position,
    pub name: &'static str,
}

impl Builder<'_, '_> {
    pub fn type_of(&self, value: Value) -> TypeId {
        self.edit.function().type_of(value)
    }

    /// An `add` or a `mul`.
    pub fn arithmetic(&mut self, opcode: Opcode, left: Value, right: Value) -> Value {
        let ty = self.type_of(left);
        self.edit
            .fold_binary(opcode, [left, right])
            .unwrap_or_else(|| self.build(Instruction::new(opcode, ty), &[left, right]))
    }

    /// Truncates an integer, or extends its sign.
    pub fn resize(&mut self, value: Value, ty: TypeId) -> Value {
        let types = &self.edit.module().types;
        let from = self.type_of(value);
        let opcode = if types.int_width(from) < types.int_width(ty) { Opcode::SExt } else { Opcode::Trunc };
        if from == ty {
            return value;
        }
        self.edit
            .fold_cast(opcode, value, ty)
            .unwrap_or_else(|| self.build(Instruction::new(opcode, ty), &[value]))
    }

    /// Makes a pointer of type `ty` from any pointer or integer. Within an address space, only typed
    /// pointers need it.
    pub fn pointer(&mut self, value: Value, ty: TypeId) -> Value {
        let types = &self.edit.module().types;
        let from = self.type_of(value);
        match (types.get(from), types.get(ty)) {
            _ if from == ty => value,
            (Type::Pointer { space: one, .. }, Type::Pointer { space: other, .. }) => {
                self.cast(if one == other { Opcode::BitCast } else { Opcode::AddrSpaceCast }, value, ty)
            }
            _ => self.cast(Opcode::IntToPtr, value, ty),
        }
    }

    /// `pointer`, moved on by `bytes`.
    pub fn advance(&mut self, pointer: Value, bytes: Value, is_in_bounds: bool) -> Value {
        let types = &self.edit.module().types;
        let byte = types.intern(Type::Int(8));
        let pointer = match *types.get(self.type_of(pointer)) {
            Type::Pointer { pointee: Some(_), space } => self.pointer(pointer, types.pointer_to(byte, space)),
            _ => pointer,
        };
        self.element(byte, self.type_of(pointer), &[pointer, bytes], is_in_bounds)
    }

    /// A `getelementptr` that indexes `element` and gives a `ty`.
    pub fn element(&mut self, element: TypeId, ty: TypeId, operands: &[Value], is_in_bounds: bool) -> Value {
        let flags = if is_in_bounds { Flag::INBOUNDS } else { Flag::empty() };
        let function = self.edit.function();
        let stays = operands[1..].iter().all(|&index| function.int_value(index) == Some(0));
        if stays && operands[0].is_constant() && self.type_of(operands[0]) == ty {
            return operands[0];
        }
        if let Some(operands) = self.spelled(operands) {
            let element = self.edit.module().types.text(element);
            let promise = if is_in_bounds { "inbounds " } else { "" };
            let text = format_smolstr!("getelementptr {promise}({element}, {operands})");
            return self.edit.intern(Constant::compound(ty, text));
        }
        let gep = Instruction::new(Opcode::GetElementPtr, ty);
        self.build(Instruction { flags: flags.into(), detail: Detail::Element(element), ..gep }, operands)
    }

    pub fn cast(&mut self, opcode: Opcode, value: Value, ty: TypeId) -> Value {
        if let Some(folded) = self.edit.fold_cast(opcode, value, ty) {
            return folded;
        }
        let Some(operand) = self.spelled(&[value]) else {
            return self.build(Instruction::new(opcode, ty), &[value]);
        };
        let text =
            format_smolstr!("{} ({operand} to {})", opcode.keyword(), self.edit.module().types.text(ty));
        self.edit.intern(Constant::compound(ty, text))
    }

    /// The operands with their types, if all are constants.
    fn spelled(&self, operands: &[Value]) -> Option<String> {
        let types = &self.edit.module().types;
        let function = self.edit.function();
        operands.iter().all(|operand| operand.is_constant()).then(|| {
            let constants = operands.iter().filter_map(|&operand| function.constant(operand));
            let typed = constants.map(|constant| format!("{} {}", types.text(constant.ty), constant.text));
            typed.collect::<Vec<_>>().join(", ")
        })
    }

    fn build(&mut self, instruction: Instruction, operands: &[Value]) -> Value {
        let inst = self.edit.build(self.at, self.name, instruction, operands.iter().copied());
        if let Some(next) = self.at.before {
            self.edit.copy_location(next, inst);
        }
        Value::Inst(inst)
    }
}
