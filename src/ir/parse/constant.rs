//! Constants. Aggregates and constant expressions are checked for balance and defined names only.

use std::ops::Deref;

use smol_str::{SmolStr, ToSmolStr};

use super::{Parsed, Parser, Symbol, float};
use crate::error::Fault;
use crate::ir::lexer::{self, Kind};
use crate::ir::name::unescape;
use crate::ir::{
    Constant, ConstantKind, LazyParts, Module, Opcode, Predicate, Type, TypeId, Types, vocabulary,
    wrap_signed,
};

pub fn is_constant_word(word: &str) -> bool {
    matches!(word, "true" | "false" | "null" | "none" | "undef" | "poison" | "zeroinitializer" | "c")
        || matches!(word, "splat" | "blockaddress" | "ptrauth" | "dso_local_equivalent" | "no_cfi")
}

impl<M: Deref<Target = Module>> Parser<'_, M> {
    pub fn typed_constant(&mut self) -> Parsed<Constant> {
        let ty = self.ty()?;
        self.constant(ty)
    }

    pub fn constant(&mut self, ty: TypeId) -> Parsed<Constant> {
        let start = self.token.start;
        let types = &self.module.types;
        let width = types.literal_width(ty);
        let format = types.float_kind(ty);
        let is_pointer = types.is_pointer(ty);
        let (kind, fits) = match (self.token.kind, self.text()) {
            (Kind::Int, text) => (int(text, width.unwrap_or(128)), width.is_some()),
            (Kind::Float, text) => {
                (format.map_or(ConstantKind::WideFloat, |format| float::kind(text, format)), format.is_some())
            }
            (Kind::Global, _) => {
                let name = self.current_name()?;
                self.require(Symbol::Global(name.clone()))?;
                (ConstantKind::Global(name), is_pointer)
            }
            (Kind::Word, "true") => (ConstantKind::Int(-1), ty == Types::BOOL),
            (Kind::Word, "false") => (ConstantKind::Int(0), ty == Types::BOOL),
            (Kind::Word, "null") => (ConstantKind::Null, is_pointer),
            (Kind::Word, "none") => (ConstantKind::Zero, ty == Types::TOKEN),
            (Kind::Word, "undef") => (ConstantKind::Undef, true),
            (Kind::Word, "poison") => (ConstantKind::Poison, true),
            (Kind::Word, "zeroinitializer") => (zero(types, ty), true),
            _ => {
                self.skip_compound(ty)?;
                return Ok(self.compound_since(start, ty, LazyParts::default()));
            }
        };
        if !fits {
            let cause = format!("'{}' is not a value of type {}", self.text(), self.module.types.text(ty));
            return Err(self.fault(cause));
        }
        let written = self.advance();
        let text = match kind {
            ConstantKind::Int(value) if ty == Types::BOOL => {
                SmolStr::new(if value == 0 { "false" } else { "true" })
            }
            ConstantKind::Int(value) => value.to_smolstr(),
            _ => written.into(),
        };
        Ok(Constant { ty, kind, text })
    }

    /// The compound constant that has just been read, or the integer splat that it is.
    pub fn compound_since(&self, start: usize, ty: TypeId, parts: LazyParts) -> Constant {
        let text = self.text_since(start);
        Constant { ty, kind: self.splat(ty, &text).unwrap_or(ConstantKind::Compound(parts)), text }
    }

    fn skip_compound(&mut self, ty: TypeId) -> Parsed<()> {
        match self.word() {
            "c" => return self.char_array(ty),
            "dso_local_equivalent" | "no_cfi" => {
                self.advance();
                return self.expect_kind(Kind::Global, "a global's name").map(drop);
            }
            "asm" => {
                self.advance();
                while self.token.kind == Kind::Word {
                    self.check_word("flag of 'asm'", vocabulary::ASSEMBLY_FLAGS);
                    self.advance();
                }
                self.string()?;
                self.expect(b',')?;
                return self.string().map(drop);
            }
            word if is_constant_word(word) || Opcode::from_keyword(word).is_some() => {
                let start = self.token.start;
                self.expression_head()?;
                if !self.at(b'(') {
                    return Err(Fault::new(start, format!("expected a value, found '{word}'")));
                }
            }
            _ if self.at(b'<') || self.at(b'[') || self.at(b'{') => {}
            _ => return Err(self.expected_among("a value", &mut vocabulary::CONSTANTS.split(' '))),
        }
        self.bracketed_constants()
    }

    /// The words before the operands of a constant expression.
    fn expression_head(&mut self) -> Parsed<()> {
        let opcode = Opcode::from_keyword(self.advance());
        while self.token.kind == Kind::Word {
            let is_predicate = Predicate::from_keyword(self.text()).is_some();
            if let Some(opcode) = opcode.filter(|_| !is_predicate && self.peek().kind != Kind::Local) {
                self.check_flag(opcode);
            }
            if self.advance() == "inrange" {
                self.skip_bracketed()?;
            }
        }
        Ok(())
    }

    fn char_array(&mut self, ty: TypeId) -> Parsed<()> {
        let start = self.token.start;
        self.advance();
        let bytes = unescape(self.string()?).len();
        match self.module.types.get(ty) {
            Type::Array { length, .. } if *length == bytes as u64 => Ok(()),
            _ => {
                let ty = self.module.types.text(ty);
                Err(Fault::new(start, format!("this string has {bytes} bytes, but its type is {ty}")))
            }
        }
    }

    fn bracketed_constants(&mut self) -> Parsed<()> {
        let mut closers = Vec::new();
        loop {
            match self.token.kind {
                Kind::Punct(b'(') => closers.push(b')'),
                Kind::Punct(open @ (b'[' | b'{' | b'<')) => closers.push(open + 2),
                Kind::Punct(close) if closers.last() == Some(&close) => drop(closers.pop()),
                Kind::Punct(b'*') => self.saw_typed_pointer = true,
                Kind::Global => self.require(Symbol::Global(self.current_name()?))?,
                Kind::Word if Opcode::from_keyword(self.text()).is_some() => {
                    self.expression_head()?;
                    continue;
                }
                // Before a closing bracket it may be the block of a `blockaddress`.
                Kind::Local if self.peek().kind != Kind::Punct(b')') => {
                    self.require(Symbol::Type(self.current_name()?))?;
                }
                Kind::Punct(b',')
                | Kind::Word
                | Kind::Local
                | Kind::Int
                | Kind::Float
                | Kind::Str
                | Kind::Dots => {}
                _ => return Err(self.expected(&format!("'{}'", char::from(closers[closers.len() - 1])))),
            }
            self.advance();
            if closers.is_empty() {
                return Ok(());
            }
        }
    }

    /// Recognises `splat (i32 7)` and `<i32 7, i32 7>`.
    fn splat(&self, ty: TypeId, text: &str) -> Option<ConstantKind> {
        let types = &self.module.types;
        let element = types.scalar(ty);
        let bits = types.int_width(element).filter(|_| element != ty)?;
        let mut lanes = lexer::tokens(text)
            .filter(|&(token, text)| !matches!(token.kind, Kind::Punct(_)) && text != "splat")
            .filter_map(|(_, text)| (text != types.text(element)).then_some(text));
        let first = lanes.next()?;
        let truth = first.parse::<bool>().ok().map(i128::from);
        let value = first.parse().ok().or(truth).filter(|_| lanes.all(|lane| lane == first))?;
        Some(ConstantKind::Splat(wrap_signed(value, bits)))
    }
}

fn int(text: &str, bits: u32) -> ConstantKind {
    let (digits, radix) =
        text.split_once("0x").map_or((text.trim_start_matches(['-', '+']), 10), |(_, hex)| (hex, 16));
    let mut overflowed = false;
    let magnitude = digits.chars().filter_map(|digit| digit.to_digit(radix)).fold(0i128, |sum, digit| {
        let radix = i128::from(radix);
        let digit = i128::from(digit);
        overflowed |= sum.checked_mul(radix).and_then(|sum| sum.checked_add(digit)).is_none();
        sum.wrapping_mul(radix).wrapping_add(digit)
    });
    if overflowed && bits > 128 {
        return ConstantKind::WideInt;
    }
    let value = match text.as_bytes()[0] {
        b'-' => magnitude.wrapping_neg(),
        // In a signed hexadecimal the highest bit that is set is the sign.
        b's' if magnitude != 0 => wrap_signed(magnitude, 128 - magnitude.leading_zeros()),
        _ => magnitude,
    };
    ConstantKind::Int(wrap_signed(value, bits))
}

fn zero(types: &Types, ty: TypeId) -> ConstantKind {
    match types.get(ty) {
        Type::Int(_) | Type::Byte(_) => ConstantKind::Int(0),
        Type::Float(_) => ConstantKind::Float(0),
        Type::Pointer { .. } => ConstantKind::Null,
        Type::Vector { element, .. } if types.is_int(*element) => ConstantKind::Splat(0),
        _ => ConstantKind::Zero,
    }
}
