//! Compound constants, part by part.

use std::ops::Deref;

use num_bigint::BigInt;
use num_traits::Num;

use super::{Parsed, Parser};
use crate::error::Fault;
use crate::ir::lexer::Kind;
use crate::ir::name::unescape;
use crate::ir::vocabulary::Bearer;
use crate::ir::{
    Constant, Expression, Flags, Module, Opcode, Parts, Predicate, Type, TypeId, Types, Variable,
};
use crate::limits::NESTING;

impl<M: Deref<Target = Module>> Parser<'_, M> {
    /// From the name of a global that indexing has accepted.
    pub fn variable_with_parts(&mut self) -> Parsed<Variable> {
        self.advance();
        self.expect(b'=')?;
        let is_external = self.attributes(Bearer::Any)?.has_any(&["external", "extern_weak"]);
        let keyword = self.advance();
        let ty = self.ty()?;
        if keyword == "alias" {
            self.expect(b',')?;
            let is_typed = self.starts_type(self.token);
            let target = if is_typed {
                self.typed_constant_with_parts(0)
            } else {
                self.constant_with_parts(Types::PTR, 0)
            };
            return target.map(Variable::Alias);
        }
        if is_external || keyword == "ifunc" {
            return Ok(Variable::External);
        }
        let initializer = self.constant_with_parts(ty, 0)?;
        let mut align = None;
        while self.eat(b',') && self.token.kind == Kind::Word {
            if self.eat_word("align") {
                align = Some(self.number(Kind::Int, "an alignment")?);
            } else {
                self.attribute()?;
            }
        }
        Ok(Variable::Defined { initializer, is_constant: keyword == "constant", align })
    }

    pub fn typed_constant_with_parts(&mut self, depth: usize) -> Parsed<Constant> {
        // Before LLVM 19 this marked an index.
        self.eat_word("inrange");
        let ty = self.ty()?;
        self.constant_with_parts(ty, depth)
    }

    /// Like `constant`, but checks each part, and keeps what it has read.
    pub fn constant_with_parts(&mut self, ty: TypeId, depth: usize) -> Parsed<Constant> {
        let start = self.token.start;
        let is_compound = matches!(self.token.kind, Kind::Punct(b'[' | b'{' | b'<'))
            || matches!(self.word(), "c" | "splat" | "blockaddress" | "dso_local_equivalent" | "no_cfi")
            || Opcode::from_keyword(self.word()).is_some();
        if is_compound {
            let parts = self.parts(ty, depth)?;
            return Ok(self.compound_since(start, ty, parts.into()));
        }
        let written = self.text();
        let constant = self.constant(ty)?;
        if constant.is_compound() { Err(incomputable(start, written)) } else { Ok(constant) }
    }

    /// Of the compound constant that starts here.
    pub fn parts(&mut self, ty: TypeId, depth: usize) -> Parsed<Parts> {
        if depth > NESTING {
            return Err(self.fault(format!("this constant is nested deeper than the limit of {NESTING}")));
        }
        match (self.token.kind, self.word()) {
            (Kind::Punct(b'[' | b'{' | b'<'), _) => self.elements(ty, depth + 1),
            (_, "c") => self.bytes(ty),
            (_, "splat") => self.splat_of(ty, depth + 1),
            (_, "blockaddress") => self.block_address(),
            (_, "dso_local_equivalent" | "no_cfi") => {
                self.advance();
                self.name(Kind::Global, "a global's name").map(Parts::Function)
            }
            (_, word) => match Opcode::from_keyword(word) {
                Some(opcode) => self.expression(opcode, depth + 1),
                None => Err(incomputable(self.token.start, word)),
            },
        }
    }

    fn bytes(&mut self, ty: TypeId) -> Parsed<Parts> {
        let start = self.token.start;
        let string = self.constant(ty)?;
        let types = &self.module.types;
        if types.member(ty, 0).and_then(|element| types.literal_width(element)) != Some(8) {
            return Err(incomputable(start, "c"));
        }
        Ok(Parts::Bytes(unescape(string.text[1..].trim_start().trim_matches('"')).into()))
    }

    fn elements(&mut self, ty: TypeId, depth: usize) -> Parsed<Parts> {
        let types = &self.module.types;
        let (length, open, close) = match *types.structure(ty) {
            Type::Array { length, .. } => (length, "[", "]"),
            Type::Vector { length, .. } => (length, "<", ">"),
            Type::Struct { ref fields, packed: true } => (fields.len() as u64, "<{", "}>"),
            Type::Struct { ref fields, packed: false } => (fields.len() as u64, "{", "}"),
            _ => return Err(self.expected(&format!("a value of type {}", types.text(ty)))),
        };
        let start = self.token.start;
        let mut elements = Vec::new();
        open.bytes().try_for_each(|bracket| self.expect(bracket))?;
        while self.list_continues(close.as_bytes()[0], elements.is_empty())? {
            elements.push(self.element(ty, elements.len() as u64, depth)?);
        }
        close.bytes().skip(1).try_for_each(|bracket| self.expect(bracket))?;
        if elements.len() as u64 != length {
            let count = elements.len();
            let ty = self.module.types.text(ty);
            return Err(Fault::new(start, format!("this value has {count} elements, but its type is {ty}")));
        }
        Ok(Parts::Elements(elements))
    }

    fn element(&mut self, whole: TypeId, index: u64, depth: usize) -> Parsed<Constant> {
        let start = self.token.start;
        let element = self.typed_constant_with_parts(depth)?;
        let types = &self.module.types;
        if !types.member(whole, index).is_some_and(|member| types.same(member, element.ty)) {
            let cause = format!("element {index} of {} is no {}", types.text(whole), types.text(element.ty));
            return Err(Fault::new(start, cause));
        }
        Ok(element)
    }

    fn splat_of(&mut self, ty: TypeId, depth: usize) -> Parsed<Parts> {
        if self.module.types.shape(ty).is_none() {
            return Err(self.fault("only a vector can be a splat"));
        }
        self.advance();
        self.expect(b'(')?;
        let lane = self.element(ty, 0, depth)?;
        self.expect(b')').map(|()| Parts::Splat(lane))
    }

    fn block_address(&mut self) -> Parsed<Parts> {
        self.advance();
        self.expect(b'(')?;
        let function = self.name(Kind::Global, "a function's name")?;
        self.expect(b',')?;
        let block = self.name(Kind::Local, "a block's name")?;
        self.expect(b')').map(|()| Parts::BlockAddress { function, block })
    }

    fn expression(&mut self, opcode: Opcode, depth: usize) -> Parsed<Parts> {
        self.advance();
        let mut expression = Expression {
            opcode,
            flags: Flags::default(),
            predicate: None,
            element: None,
            operands: Vec::new(),
        };
        while self.token.kind == Kind::Word {
            match self.advance() {
                "inrange" => self.skip_bracketed()?,
                word => match Predicate::from_keyword(word) {
                    Some(predicate) => expression.predicate = Some(predicate),
                    None => expression.flags.add_word(word),
                },
            }
        }
        self.expect(b'(')?;
        if opcode == Opcode::GetElementPtr {
            expression.element = Some(self.ty()?);
            self.expect(b',')?;
        }
        while expression.operands.is_empty() || self.eat(b',') {
            expression.operands.push(self.typed_constant_with_parts(depth)?);
        }
        if self.eat_word("to") {
            self.ty()?;
        }
        self.expect(b')').map(|()| Parts::Expression(expression))
    }
}

fn incomputable(offset: usize, written: &str) -> Fault {
    Fault::new(offset, format!("the value '{written}' cannot be computed"))
}

pub fn wide_int(text: &str) -> Option<BigInt> {
    let Some((sign, hex)) = text.split_once("0x") else { return text.parse().ok() };
    let magnitude = BigInt::from_str_radix(hex, 16).ok()?;
    Some(if sign == "s" { &magnitude - (BigInt::from(1) << magnitude.bits()) } else { magnitude })
}
