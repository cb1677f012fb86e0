//! `call`, `invoke` and `callbr`.

use smol_str::SmolStr;

use super::Parsed;
use super::body::Body;
use crate::ir::lexer::Kind;
use crate::ir::vocabulary::Bearer;
use crate::ir::{Call, Detail, Flag, Gravity, Instruction, Opcode, Type, TypeId, Types, Value, attribute_in};

impl Body<'_> {
    pub fn call(&mut self, inst: &mut Instruction, tail: &str) -> Parsed<()> {
        while Flag::from_word(self.parser.word()).is_some_and(|flag| Flag::FAST.contains(flag)) {
            inst.flags.add_word(self.parser.advance());
        }
        let result_attributes = self.parser.attributes(Bearer::Value)?.text;
        let written_type = self.parser.ty()?;
        self.check_old_call_type(written_type);
        inst.ty = match self.parser.module.types.get(written_type) {
            Type::Function { result, .. } => *result,
            _ => written_type,
        };
        let callee = self.callee(&result_attributes)?;
        let (argument_attributes, forwards_varargs) = self.arguments()?;
        if forwards_varargs != (tail == "musttail" && self.function.variadic) {
            let cause = "'...' ends the arguments of a musttail call in a variadic function, and of no other";
            self.parser.typo(self.parser.previous_end - 1, cause);
        }
        let attributes = self.parser.trailing_attributes(Bearer::Function)?;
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
        let call = Call {
            tail,
            result_attributes,
            written_type,
            argument_attributes,
            forwards_varargs,
            attributes,
            bundles,
        };
        inst.detail = Detail::Call(Box::new(call));
        Ok(())
    }

    /// The callee's type is not written. It is a pointer into the address space that the call or the layout names.
    fn callee(&mut self, result_attributes: &str) -> Parsed<Value> {
        if self.parser.token.kind != Kind::Local {
            return self.value(Types::PTR);
        }
        let module = &self.parser.module;
        let known =
            self.type_of_local(&self.parser.current_name()?).filter(|&ty| module.types.is_pointer(ty));
        let written = attribute_in(result_attributes, "addrspace").and_then(|space| space.parse().ok());
        let space = written.unwrap_or(module.data_layout.named_space(b'P'));
        self.value(known.unwrap_or_else(|| module.types.intern(Type::Pointer { pointee: None, space })))
    }

    fn check_old_call_type(&mut self, written: TypeId) {
        let module = &self.parser.module;
        if let &Type::Pointer { pointee: Some(pointee), .. } = module.types.get(written)
            && self.parser.token.kind == Kind::Global
            && self
                .parser
                .current_name()
                .is_ok_and(|name| module.global(&name).is_some_and(|it| it.value_type == pointee))
        {
            let fault =
                self.parser.old_syntax("3.6", "a call names the function's type, without the last '*'");
            self.parser.note(Gravity::Typo, fault);
        }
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
            attributes.push(self.parser.value_attributes(ty)?);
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
