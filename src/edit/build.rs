//! Making constants and instructions.

use smol_str::{SmolStr, format_smolstr};

use super::Edit;
use crate::analysis::value::{Simplified, fold};
use crate::ir::{
    Attributes, BlockId, Call, ConstId, Constant, ConstantKind, Detail, Function, InstId, Instruction, Name,
    Opcode, Position, Predicate, Type, TypeId, Types, Value,
};

impl Position {
    /// `inst` is in the function.
    pub fn before(function: &Function, inst: InstId) -> Self {
        Self { block: function.block_of(inst).expect("a placed instruction"), before: Some(inst) }
    }

    pub fn after(function: &Function, inst: InstId) -> Self {
        Self { before: function.next_inst(inst), ..Self::before(function, inst) }
    }

    pub fn start(function: &Function, block: BlockId) -> Self {
        Self { block, before: function.insts(block).next() }
    }

    pub fn end(block: BlockId) -> Self {
        Self { block, before: None }
    }
}

impl Edit<'_> {
    pub fn intern(&mut self, constant: Constant) -> Value {
        Value::Const(self.function.intern_constant(constant))
    }

    pub fn value_of(&mut self, simplified: Simplified) -> Value {
        match simplified {
            Simplified::Value(value) => value,
            Simplified::Constant(constant) => self.intern(constant),
        }
    }

    pub fn constant(&mut self, ty: TypeId, kind: ConstantKind, text: impl Into<SmolStr>) -> Value {
        self.intern(Constant { ty, kind, text: text.into() })
    }

    /// `ty` is an integer type or a vector of them. The value is cut to its width.
    pub fn int(&mut self, ty: TypeId, value: i128) -> Value {
        self.intern(Constant::int(&self.module().types, ty, value))
    }

    /// An integer, as a `switch` holds it for a case.
    pub fn case_value(&mut self, ty: TypeId, value: i128) -> ConstId {
        self.function.intern_constant(Constant::int(&self.module.types, ty, value))
    }

    pub fn zero(&mut self, ty: TypeId) -> Value {
        self.intern(Constant::zero(&self.module().types, ty))
    }

    pub fn poison(&mut self, ty: TypeId) -> Value {
        self.intern(Constant::poison(ty))
    }

    pub fn undef(&mut self, ty: TypeId) -> Value {
        self.intern(Constant::undef(ty))
    }

    pub fn global(&mut self, name: Name) -> Value {
        let text = format_smolstr!("@{name}");
        self.constant(Types::PTR, ConstantKind::Global(name), text)
    }

    /// Inserts `instruction` under a fresh name, which is a number if `name` is empty.
    pub fn build(
        &mut self,
        at: Position,
        name: &str,
        instruction: Instruction,
        operands: impl IntoIterator<Item = Value>,
    ) -> InstId {
        let name = (instruction.ty != Types::VOID).then(|| self.fresh_name(name));
        self.insert(at, Instruction { name, ..instruction }, operands)
    }

    /// A phi ahead of all else in `block`, debug records included.
    pub fn prepend_phi(
        &mut self,
        block: BlockId,
        name: &str,
        ty: TypeId,
        entries: impl IntoIterator<Item = (Value, BlockId)>,
    ) -> InstId {
        self.insert_phi(Position::start(self.function, block), name, ty, &Vec::from_iter(entries))
    }

    /// An `icmp` or an `fcmp`, as the operands' type decides.
    pub fn compare(
        &mut self,
        at: Position,
        name: &str,
        predicate: Predicate,
        operands: [Value; 2],
    ) -> InstId {
        let types = &self.module().types;
        let ty = self.function.type_of(operands[0]);
        let opcode = if types.is_float(types.scalar(ty)) { Opcode::FCmp } else { Opcode::ICmp };
        let bare = Instruction::new(opcode, types.shaped_like(ty, Types::BOOL));
        self.build(at, name, Instruction { detail: Detail::Compare(predicate), ..bare }, operands)
    }

    /// Declares the function, if the module lacks it.
    pub fn call(
        &mut self,
        at: Position,
        name: &str,
        callee: &str,
        result: TypeId,
        arguments: &[Value],
    ) -> InstId {
        let callee = Name::Text(callee.into());
        let params = arguments.iter().map(|&argument| self.function.type_of(argument)).collect();
        self.declare(&callee, &Type::Function { result, params, variadic: false });
        let call = Call {
            tail: SmolStr::default(),
            result_attributes: SmolStr::default(),
            written_type: result,
            argument_attributes: vec![SmolStr::default(); arguments.len()],
            forwards_varargs: false,
            attributes: Attributes::default(),
            bundles: Vec::new(),
        };
        let instruction =
            Instruction { detail: Detail::Call(Box::new(call)), ..Instruction::new(Opcode::Call, result) };
        let callee = self.global(callee);
        self.build(at, name, instruction, arguments.iter().copied().chain([callee]))
    }

    /// Ahead of `next`, whose source location it takes.
    pub fn build_before(
        &mut self,
        next: InstId,
        name: &str,
        instruction: Instruction,
        operands: &[Value],
    ) -> InstId {
        let inst =
            self.build(Position::before(self.function, next), name, instruction, operands.iter().copied());
        self.copy_location(next, inst);
        inst
    }

    /// Like `build_before`, for an instruction with nothing but an opcode and a type.
    pub fn compute_before(
        &mut self,
        next: InstId,
        name: &str,
        opcode: Opcode,
        ty: TypeId,
        operands: &[Value],
    ) -> Value {
        Value::Inst(self.build_before(next, name, Instruction::new(opcode, ty), operands))
    }

    /// Like `call`, ahead of `next` and with its source location.
    pub fn call_before(
        &mut self,
        next: InstId,
        name: &str,
        callee: &str,
        result: TypeId,
        arguments: &[Value],
    ) -> InstId {
        let call = self.call(Position::before(self.function, next), name, callee, result, arguments);
        self.copy_location(next, call);
        call
    }

    /// A new instruction on constants alone gives way to its result, as with LLVM's builder.
    pub fn folded(&mut self, inst: InstId) -> Value {
        let is_constant = self.function.operands(inst).all(Value::is_constant);
        match is_constant.then(|| self.facts().simplify(inst)).flatten() {
            Some(result) => self.replace_by_simplified(inst, result),
            None => Value::Inst(inst),
        }
    }

    /// The result of a binary operation, if both operands are constants that fold.
    pub fn fold_binary(&mut self, opcode: Opcode, operands: [Value; 2]) -> Option<Value> {
        let [left, right] = operands.map(|operand| self.function.constant(operand));
        Some(self.intern(fold::binary(&self.module.types, opcode, left?, right?)?))
    }

    /// The result of a cast, if the operand is a constant that folds.
    pub fn fold_cast(&mut self, opcode: Opcode, operand: Value, to: TypeId) -> Option<Value> {
        Some(self.intern(fold::cast(&self.module.types, opcode, self.function.constant(operand)?, to)?))
    }
}
