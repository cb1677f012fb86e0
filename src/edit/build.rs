//! Making constants and instructions, and changing what an instruction says.

use smol_str::{SmolStr, format_smolstr};

use super::Edit;
use crate::analysis::value::Simplified;
use crate::ir::{
    Attachment, Attributes, BlockId, Call, Change, Constant, ConstantKind, Detail, Function, InstId,
    Instruction, Name, Opcode, Position, Predicate, Type, TypeId, Types, Value,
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

    pub fn constant(&mut self, ty: TypeId, kind: ConstantKind, text: impl Into<SmolStr>) -> Value {
        self.intern(Constant { ty, kind, text: text.into() })
    }

    /// `ty` is an integer type or a vector of them. The value is cut to its width.
    pub fn int(&mut self, ty: TypeId, value: i128) -> Value {
        self.intern(Constant::int(&self.module().types, ty, value))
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
        let (types, ty) = (&self.module().types, self.function.type_of(operands[0]));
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
        self.module().declare(&callee, &Type::Function { result, params, variadic: false });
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

    /// Replaces the uses of `inst`, erases it, and returns what stands for it.
    pub fn replace_by_simplified(&mut self, inst: InstId, simplified: Simplified) -> Value {
        let value = match simplified {
            Simplified::Value(value) => value,
            Simplified::Constant(constant) => self.intern(constant),
        };
        self.replace(inst, value);
        value
    }

    /// Replaces the uses of `inst`, and erases it.
    pub fn replace(&mut self, inst: InstId, with: Value) {
        self.replace_uses(inst, with);
        self.erase(inst);
    }

    /// Debug records stay where they were.
    pub fn move_inst(&mut self, inst: InstId, to: Position) {
        if let Some(next) = self.function.next_inst(inst) {
            self.move_debug_records(inst, next);
        }
        self.apply(Change::PlaceInst { inst, at: Some(to) });
        if let Some(next) = to.before {
            self.move_debug_records(next, inst);
        }
    }

    /// Gives `inst`, which has a value, a fresh name.
    pub fn rename(&mut self, inst: InstId, wanted: &str) {
        self.names.release(self.function.inst(inst).name.as_ref());
        let name = self.fresh_name(wanted);
        self.redefine(inst, |inst| inst.name = Some(name));
    }

    /// Without a node, removes the attachment.
    pub fn set_attachment(&mut self, inst: InstId, kind: &str, node: Option<SmolStr>) {
        self.redefine(inst, |inst| Attachment::set(&mut inst.attachments, kind, node));
    }

    /// Gives `inst` the source location of `model`, if that has one.
    pub fn copy_location(&mut self, model: InstId, inst: InstId) {
        if let Some(location) = self.function.inst(model).attachment("dbg") {
            self.set_attachment(inst, "dbg", Some(location.node.clone()));
        }
    }

    pub fn set_branch_weights(&mut self, inst: InstId, weights: &[u32]) {
        let weights: String =
            weights.iter().map(|weight| format!(", i32 {}", weight.cast_signed())).collect();
        let node = self.module().intern_node(&format!("!{{!\"branch_weights\"{weights}}}"));
        self.set_attachment(inst, "prof", Some(node));
    }
}
