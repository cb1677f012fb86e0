//! `call`, `invoke` and `callbr`.

use smol_str::SmolStr;

use super::Parsed;
use super::body::Body;
use crate::ir::lexer::Kind;
use crate::ir::{Call, Detail, Instruction, Opcode, Type, Types, Value};

impl Body<'_> {
    pub fn call(&mut self, inst: &mut Instruction, tail: &str) -> Parsed<()> {
        inst.flags = self.parser.attributes()?.text;
        let written_type = self.parser.ty()?;
        inst.ty = match self.parser.module.types.get(written_type) {
            Type::Function { result, .. } => *result,
            _ => written_type,
        };
        let callee = self.callee()?;
        let (argument_attributes, forwards_varargs) = self.arguments()?;
        let attributes = self.parser.trailing_attributes()?;
        let bundles = self.bundles()?;
        if inst.opcode != Opcode::Call {
            self.parser.expect_word("to")?;
            self.successor()?;
        }
        if inst.opcode == Opcode::Invoke {
            self.parser.expect_word("unwind")?;
            self.successor()?;
        } else if inst.opcode == Opcode::CallBr {
            self.successor_list()?;
        }
        self.operands.push(callee);
        let tail = tail.into();
        let call = Call { tail, written_type, argument_attributes, forwards_varargs, attributes, bundles };
        inst.detail = Detail::Call(Box::new(call));
        Ok(())
    }

    /// The callee's type is not written, so a pointer into any address space will do.
    fn callee(&mut self) -> Parsed<Value> {
        let is_local = self.parser.token.kind == Kind::Local;
        let known = if is_local { self.type_of_local(&self.parser.current_name()?) } else { None };
        self.value(known.filter(|&ty| self.parser.module.types.is_pointer(ty)).unwrap_or(Types::PTR))
    }

    fn arguments(&mut self) -> Parsed<(Vec<SmolStr>, bool)> {
        self.parser.expect(b'(')?;
        let mut attributes = Vec::new();
        while self.parser.list_continues(b')', attributes.is_empty())? {
            if self.parser.eat_kind(Kind::Dots) {
                self.parser.expect(b')')?;
                return Ok((attributes, true));
            }
            let ty = self.parser.ty()?;
            attributes.push(self.parser.attributes()?.text);
            self.operand(ty)?;
        }
        Ok((attributes, false))
    }

    fn bundles(&mut self) -> Parsed<Vec<(SmolStr, usize)>> {
        let mut bundles = Vec::new();
        if self.parser.eat(b'[') {
            while self.parser.list_continues(b']', bundles.is_empty())? {
                let tag = self.parser.expect_kind(Kind::Str, "an operand bundle's tag")?.into();
                self.parser.expect(b'(')?;
                bundles.push((tag, self.operand_list(b')')?));
            }
        }
        Ok(bundles)
    }
}
