//! Constants. Aggregates and constant expressions are checked for balance and defined names only.

use std::ops::Deref;

use smol_str::{SmolStr, ToSmolStr};

use super::{Parsed, Parser, Symbol};
use crate::error::Fault;
use crate::ir::lexer::{self, Kind};
use crate::ir::name::unescape;
use crate::ir::{Constant, ConstantKind, Module, Opcode, Type, TypeId, Types, wrap_signed};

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
        let (width, is_float, is_pointer) = (types.int_width(ty), types.is_float(ty), types.is_pointer(ty));
        let (kind, fits) = match (self.token.kind, self.text()) {
            (Kind::Int, text) => (int(text, width.unwrap_or(128)), width.is_some()),
            (Kind::Float, text) => (float(text), is_float),
            (Kind::Global, _) => {
                let name = self.current_name()?;
                self.require(Symbol::Global(name.clone()))?;
                (ConstantKind::Global(name), is_pointer)
            }
            (Kind::Word, "true") => (ConstantKind::Int(-1), ty == Types::BOOL),
            (Kind::Word, "false") => (ConstantKind::Int(0), ty == Types::BOOL),
            (Kind::Word, "null") => (ConstantKind::Null, is_pointer),
            (Kind::Word, "none") => (ConstantKind::Other, ty == Types::TOKEN),
            (Kind::Word, "undef") => (ConstantKind::Undef, true),
            (Kind::Word, "poison") => (ConstantKind::Poison, true),
            (Kind::Word, "zeroinitializer") => (zero(types, ty), true),
            _ => {
                self.composite(ty)?;
                let text = self.text_since(start);
                return Ok(Constant { ty, kind: self.splat(ty, &text).unwrap_or(ConstantKind::Other), text });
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

    fn composite(&mut self, ty: TypeId) -> Parsed<()> {
        match self.word() {
            "c" => return self.char_array(ty),
            "dso_local_equivalent" | "no_cfi" => {
                self.advance();
                return self.expect_kind(Kind::Global, "a global's name").map(drop);
            }
            "asm" => {
                while self.eat_kind(Kind::Word) {}
                self.string()?;
                self.expect(b',')?;
                return self.string().map(drop);
            }
            word if is_constant_word(word) || Opcode::from_keyword(word).is_some() => {
                let start = self.token.start;
                while self.token.kind == Kind::Word {
                    if self.advance() == "inrange" {
                        self.skip_bracketed()?;
                    }
                }
                if !self.at(b'(') {
                    return Err(Fault::new(start, format!("expected a value, found '{word}'")));
                }
            }
            _ if self.at(b'<') || self.at(b'[') || self.at(b'{') => {}
            _ => return Err(self.expected("a value")),
        }
        self.bracketed_constants()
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
        let value = first.parse().ok().filter(|_| lanes.all(|lane| lane == first))?;
        Some(ConstantKind::Splat(wrap_signed(value, bits)))
    }
}

fn int(text: &str, bits: u32) -> ConstantKind {
    let (digits, radix) =
        text.split_once("0x").map_or((text.trim_start_matches(['-', '+']), 10), |(_, hex)| (hex, 16));
    let mut overflowed = false;
    let magnitude = digits.chars().filter_map(|digit| digit.to_digit(radix)).fold(0i128, |sum, digit| {
        let (radix, digit) = (i128::from(radix), i128::from(digit));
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

fn float(text: &str) -> ConstantKind {
    let bits = match text.strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex, 16).ok(),
        None => text.parse().ok().map(f64::to_bits),
    };
    bits.map_or(ConstantKind::Other, ConstantKind::Float)
}

fn zero(types: &Types, ty: TypeId) -> ConstantKind {
    match types.get(ty) {
        Type::Int(_) => ConstantKind::Int(0),
        Type::Float(_) => ConstantKind::Float(0),
        Type::Pointer { .. } => ConstantKind::Null,
        Type::Vector { element, .. } if types.is_int(*element) => ConstantKind::Splat(0),
        _ => ConstantKind::Other,
    }
}
