//! Writing a run of new instructions at one place. As with LLVM's builder, an operation on constants is folded.

use crate::edit::Edit;
use crate::ir::{BlockId, Flag, InstId, Instruction, Opcode, Position, Predicate, TypeId, Types, Value};

pub struct Builder<'e, 'a> {
    pub edit: &'e mut Edit<'a>,
    at: Position,
    /// Gives the source location.
    model: InstId,
}

impl<'e, 'a> Builder<'e, 'a> {
    pub fn before(edit: &'e mut Edit<'a>, next: InstId) -> Self {
        Self { at: Position::before(edit.function(), next), model: next, edit }
    }

    /// From now on it writes at the end of `block`.
    pub fn move_to(&mut self, block: BlockId) {
        self.at = Position::end(block);
    }

    pub fn build(&mut self, name: &str, instruction: Instruction, operands: &[Value]) -> InstId {
        let inst = self.edit.build(self.at, name, instruction, operands.iter().copied());
        self.located(inst)
    }

    pub fn binary(&mut self, name: &str, opcode: Opcode, flags: Flag, operands: [Value; 2]) -> Value {
        let bare = Instruction::new(opcode, self.edit.function().type_of(operands[0]));
        let inst = self.build(name, Instruction { flags: flags.into(), ..bare }, &operands);
        self.edit.folded(inst)
    }

    pub fn with_int(&mut self, name: &str, opcode: Opcode, flags: Flag, left: Value, right: i128) -> Value {
        let right = self.int_like(left, right);
        self.binary(name, opcode, flags, [left, right])
    }

    pub fn not(&mut self, name: &str, condition: Value) -> Value {
        self.with_int(name, Opcode::Xor, Flag::empty(), condition, -1)
    }

    pub fn compare(&mut self, name: &str, predicate: Predicate, operands: [Value; 2]) -> Value {
        let inst = self.edit.compare(self.at, name, predicate, operands);
        self.located(inst);
        self.edit.folded(inst)
    }

    pub fn compare_with(&mut self, name: &str, predicate: Predicate, left: Value, right: i128) -> Value {
        let right = self.int_like(left, right);
        self.compare(name, predicate, [left, right])
    }

    pub fn cast(&mut self, name: &str, opcode: Opcode, value: Value, to: TypeId) -> Value {
        let inst = self.build(name, Instruction::new(opcode, to), &[value]);
        self.edit.folded(inst)
    }

    /// Zero-extends or truncates an integer, if it is not of that type.
    pub fn resize(&mut self, name: &str, value: Value, to: TypeId) -> Value {
        let [old, new] =
            [self.edit.function().type_of(value), to].map(|ty| self.edit.module().types.int_width(ty));
        match old.cmp(&new) {
            std::cmp::Ordering::Less => self.cast(name, Opcode::ZExt, value, to),
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Greater => self.cast(name, Opcode::Trunc, value, to),
        }
    }

    pub fn select(&mut self, name: &str, operands: [Value; 3]) -> InstId {
        self.build(
            name,
            Instruction::new(Opcode::Select, self.edit.function().type_of(operands[1])),
            &operands,
        )
    }

    /// A `select` in the place of the branch that the builder stands before, with its condition and weights.
    pub fn select_like_branch(&mut self, name: &str, [yes, no]: [Value; 2]) -> InstId {
        let select = self.select(name, [self.edit.function().operand(self.model, 0), yes, no]);
        self.edit.copy_attachments(self.model, select, &["prof", "unpredictable"]);
        select
    }

    /// Calls the overload of `llvm.BASE` for the type of the first argument, which is the result's too.
    pub fn intrinsic(&mut self, base: &str, arguments: &[Value]) -> Value {
        let ty = self.edit.function().type_of(arguments[0]);
        let callee = format!("llvm.{base}.{}", self.edit.module().types.suffix(ty));
        let call = self.edit.call(self.at, "", &callee, ty, arguments);
        Value::Inst(self.located(call))
    }

    pub fn assume(&mut self, condition: Value) {
        let call = self.edit.call(self.at, "", "llvm.assume", Types::VOID, &[condition]);
        self.located(call);
    }

    /// Like `branch`, it goes to the end of the block, behind any terminator that the caller has yet to erase.
    pub fn jump(&mut self, to: BlockId) -> InstId {
        let jump = self.edit.append_jump(self.at.block, to, Vec::new());
        self.located(jump)
    }

    pub fn branch(&mut self, condition: Value, targets: [BlockId; 2]) -> InstId {
        let branch = self.edit.append_branch(self.at.block, condition, targets);
        self.located(branch)
    }

    pub fn int_like(&mut self, model: Value, number: i128) -> Value {
        self.edit.int(self.edit.function().type_of(model), number)
    }

    fn located(&mut self, inst: InstId) -> InstId {
        self.edit.copy_location(self.model, inst);
        inst
    }
}

/// The name of a value, for a new one to be named after it.
pub fn stem(edit: &Edit<'_>, value: Value) -> String {
    let global = || edit.function().constant(value)?.global();
    edit.function().name_of(value).or_else(global).map_or("", |name| name.text()).into()
}

/// A block at the end of the function that jumps to itself for ever.
pub fn endless_loop(edit: &mut Edit<'_>) -> BlockId {
    let last = edit.function().blocks().last().expect("a body has a block");
    let block = edit.insert_block("infloop", last);
    edit.append_jump(block, block, Vec::new());
    block
}
