//! Types.

use std::ops::Deref;

use super::{Parsed, Parser, Symbol};
use crate::ir::lexer::{Kind, Token};
use crate::ir::{FloatKind, Module, Name, Type, TypeId, Types, vocabulary};
use crate::limits::{INTEGER_BITS, NESTING};

/// Of an integer or a byte type.
fn width_digits(word: &str) -> Option<&str> {
    word.strip_prefix(['i', 'b'])
        .filter(|digits| !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()))
}

pub fn is_type_word(word: &str) -> bool {
    matches!(word, "ptr" | "void" | "label" | "metadata" | "token" | "x86_mmx" | "x86_amx" | "target")
        || width_digits(word).is_some()
        || FloatKind::from_keyword(word).is_some()
}

impl<M: Deref<Target = Module>> Parser<'_, M> {
    pub fn ty(&mut self) -> Parsed<TypeId> {
        self.nested_type(0)
    }

    /// Whether a type certainly starts at `token`.
    pub fn starts_type(&self, token: Token) -> bool {
        let text = self.text_of(token);
        match token.kind {
            Kind::Word => is_type_word(text),
            // A fragment's types need not be defined.
            Kind::Local if self.module.gaps.is_some() => true,
            Kind::Local => {
                Name::parse(&text[1..]).is_some_and(|name| self.module.type_names.contains_key(&name))
            }
            kind => matches!(kind, Kind::Punct(b'<' | b'[' | b'{')),
        }
    }

    /// An optional `addrspace(N)`.
    pub fn address_space(&mut self) -> Parsed<u32> {
        if !self.eat_word("addrspace") {
            return Ok(0);
        }
        self.expect(b'(')?;
        let space = match self.text().as_bytes() {
            &[b'"', letter @ (b'A' | b'G' | b'P'), b'"'] => {
                self.advance();
                self.module.data_layout.named_space(letter)
            }
            _ => self.number(Kind::Int, "an address space")?,
        };
        self.expect(b')')?;
        Ok(space)
    }

    fn nested_type(&mut self, mut depth: usize) -> Parsed<TypeId> {
        self.deepen(&mut depth)?;
        let mut ty = self.base_type(depth)?;
        loop {
            if self.at(b'*') || self.word() == "addrspace" {
                let space = self.address_space()?;
                if matches!(ty, Types::VOID | Types::LABEL | Types::PTR) {
                    return Err(
                        self.fault(format!("'{}*' is not a type; use 'ptr'", self.module.types.text(ty)))
                    );
                }
                self.expect(b'*')?;
                self.saw_typed_pointer = true;
                ty = self.module.types.pointer_to(ty, space);
            } else if self.eat(b'(') {
                ty = self.function_type(ty, depth)?;
            } else {
                return Ok(ty);
            }
            self.deepen(&mut depth)?;
        }
    }

    fn deepen(&self, depth: &mut usize) -> Parsed<()> {
        *depth += 1;
        if *depth > NESTING {
            return Err(self.fault(format!("this type is nested deeper than the limit of {NESTING}")));
        }
        Ok(())
    }

    fn base_type(&mut self, depth: usize) -> Parsed<TypeId> {
        let ty = match self.token.kind {
            Kind::Word if is_type_word(self.text()) => self.keyword_type()?,
            Kind::Local => {
                let name = self.current_name()?;
                if let Some(&ty) = self.module.type_names.get(&name) {
                    self.advance();
                    return Ok(ty);
                }
                self.require(Symbol::Type(name.clone()))?;
                self.advance();
                Type::Named(name)
            }
            Kind::Punct(b'{') => Type::Struct { fields: self.fields(depth)?, packed: false },
            Kind::Punct(b'[') => {
                self.advance();
                let (length, element) = self.sequence(b']', depth)?;
                Type::Array { length, element }
            }
            Kind::Punct(b'<') => self.vector_or_packed_struct(depth)?,
            _ => return Err(self.expected_among("a type", &mut vocabulary::TYPES.split(' '))),
        };
        Ok(self.module.types.intern(ty))
    }

    fn keyword_type(&mut self) -> Parsed<Type> {
        let start = self.token.start;
        if let Some(digits) = width_digits(self.text()) {
            let bits = digits.parse().ok().filter(|bits| (1..=INTEGER_BITS).contains(bits));
            let bits = bits.ok_or_else(|| self.fault(format!("an integer has 1 to {INTEGER_BITS} bits")))?;
            return Ok(if self.advance().starts_with('b') { Type::Byte(bits) } else { Type::Int(bits) });
        }
        Ok(match self.advance() {
            "ptr" => Type::Pointer { pointee: None, space: self.address_space()? },
            "void" => Type::Void,
            "label" => Type::Label,
            "metadata" => Type::Metadata,
            "token" => Type::Token,
            "target" => {
                self.skip_bracketed()?;
                Type::Other(self.text_since(start))
            }
            word => FloatKind::from_keyword(word).map_or_else(|| Type::Other(word.into()), Type::Float),
        })
    }

    fn vector_or_packed_struct(&mut self, depth: usize) -> Parsed<Type> {
        self.expect(b'<')?;
        if self.at(b'{') {
            let fields = self.fields(depth)?;
            self.expect(b'>')?;
            return Ok(Type::Struct { fields, packed: true });
        }
        let scalable = self.eat_word("vscale");
        if scalable {
            self.expect_word("x")?;
        }
        let (length, element) = self.sequence(b'>', depth)?;
        Ok(Type::Vector { length, element, scalable })
    }

    /// `N x TYPE` and the closing bracket.
    fn sequence(&mut self, close: u8, depth: usize) -> Parsed<(u64, TypeId)> {
        let length = self.number(Kind::Int, "the number of elements")?;
        self.expect_word("x")?;
        let element = self.nested_type(depth)?;
        self.expect(close)?;
        Ok((length, element))
    }

    fn fields(&mut self, depth: usize) -> Parsed<Vec<TypeId>> {
        self.expect(b'{')?;
        let mut fields = Vec::new();
        while self.list_continues(b'}', fields.is_empty())? {
            fields.push(self.nested_type(depth)?);
        }
        Ok(fields)
    }

    fn function_type(&mut self, result: TypeId, depth: usize) -> Parsed<TypeId> {
        let mut params = Vec::new();
        let mut variadic = false;
        while self.list_continues(b')', params.is_empty() && !variadic)? {
            variadic = self.eat_kind(Kind::Dots);
            if !variadic {
                params.push(self.nested_type(depth)?);
            }
        }
        Ok(self.module.types.intern(Type::Function { result, params, variadic }))
    }
}
