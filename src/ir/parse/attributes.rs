//! Attributes, flags and metadata attachments. Any word that means nothing else is taken for an
//! attribute, so that a newer LLVM's pass through with a warning.

use std::ops::Deref;

use smol_str::SmolStr;

use super::constant::is_constant_word;
use super::types::is_type_word;
use super::{Parsed, Parser, Symbol};
use crate::ir::lexer::{Kind, tokens};
use crate::ir::vocabulary::Bearer;
use crate::ir::{
    Attachment, Attributes, Flags, Module, Name, Opcode, Predicate, Traits, Type, TypeId, Types, attribute_in,
};

/// Words that end a run of attributes.
fn is_reserved(word: &str) -> bool {
    const STRUCTURE: [&str; 20] = [
        "to",
        "tail",
        "musttail",
        "notail",
        "prefix",
        "prologue",
        "personality",
        "global",
        "constant",
        "alias",
        "ifunc",
        "define",
        "declare",
        "attributes",
        "source_filename",
        "module",
        "deplibs",
        "uselistorder",
        "uselistorder_bb",
        "asm",
    ];
    is_type_word(word)
        || is_constant_word(word)
        || Opcode::from_keyword(word).is_some()
        || STRUCTURE.contains(&word)
}

impl<M: Deref<Target = Module>> Parser<'_, M> {
    /// Attributes that come before a type, a value or a name.
    pub fn attributes(&mut self, bearer: Bearer) -> Parsed<Attributes> {
        self.attributes_until(bearer, |_| false)
    }

    /// Attributes that nothing closes. A misspelt opcode on the next line is not one of them.
    pub fn trailing_attributes(&mut self, bearer: Bearer) -> Parsed<Attributes> {
        self.attributes_until(bearer, |parser| {
            parser.starts_line() && parser.peek().kind == Kind::Word && parser.starts_type(parser.peek())
        })
    }

    /// Those of a parameter or an argument of type `ty`.
    pub fn value_attributes(&mut self, ty: TypeId) -> Parsed<SmolStr> {
        let at = self.token.start;
        let attributes = self.attributes(Bearer::Value)?;
        // A typed pointer could say it instead.
        let is_opaque = matches!(self.module.types.get(ty), Type::Pointer { pointee: None, .. });
        if ty == Types::LABEL {
            self.typo(at, "a label cannot be passed to a function");
        } else if is_opaque
            && attributes.has_any(&["byval", "sret", "inalloca"])
            && !attributes.text.contains('(')
        {
            self.typo(at, "'byval', 'sret' and 'inalloca' need the type that is pointed at, in brackets");
        }
        Ok(attributes.text)
    }

    fn attributes_until(&mut self, bearer: Bearer, stop: impl Fn(&Self) -> bool) -> Parsed<Attributes> {
        let start = self.token.start;
        let mut attributes = Attributes::default();
        loop {
            match self.token.kind {
                Kind::Hash if !self.text().starts_with("#dbg") => {
                    attributes.groups.push(self.number(Kind::Hash, "an attribute group such as #0")?);
                }
                Kind::Word if is_reserved(self.text()) || stop(self) => break,
                Kind::Word | Kind::Str => attributes.traits |= self.checked_attribute(bearer)?,
                _ => break,
            }
        }
        attributes.text = self.text_since(start);
        Ok(attributes)
    }

    /// A bare `comdat` among a global's attributes names the comdat that has the global's name.
    pub fn require_own_comdat(&mut self, attributes: &str, name: &Name, at: usize) -> Parsed<()> {
        if attribute_in(attributes, "comdat") == Some("") {
            self.require_at(Symbol::Comdat(name.clone()), at)?;
        }
        Ok(())
    }

    pub fn checked_attribute(&mut self, bearer: Bearer) -> Parsed<Traits> {
        if self.token.kind == Kind::Word {
            self.check_attribute(bearer);
        }
        self.attribute()
    }

    /// `word`, `word(...)`, `align 4`, `section "s"`, `word=4` or `"key"="value"`.
    pub fn attribute(&mut self) -> Parsed<Traits> {
        let start = self.token.start;
        let word = self.advance();
        if self.at(b'(') {
            let open = self.token.start;
            let first = self.peek();
            self.skip_bracketed()?;
            self.check_arguments(word, open);
            let name = self.text_of(first).get(1..).and_then(Name::parse);
            match (first.kind, name) {
                (Kind::Comdat, Some(name)) => self.require_at(Symbol::Comdat(name), first.start)?,
                (Kind::Local, Some(name)) => self.require_at(Symbol::Type(name), first.start)?,
                _ => {}
            }
        } else if word == "align" && !self.at(b'=') {
            self.alignment()?;
        } else if word == "cc" {
            self.expect_kind(Kind::Int, "a number")?;
        } else if matches!(word, "section" | "partition" | "code_model" | "gc")
            || (self.eat(b'=') && !self.eat_kind(Kind::Int))
        {
            self.string()?;
        }
        Ok(Traits::of_attribute(&self.source[start..self.previous_end]))
    }

    /// The words between an opcode and its first type or its predicate.
    pub fn flags(&mut self, opcode: Opcode) -> Flags {
        let mut flags = Flags::default();
        // Something that can go on must follow, so that `add int %a, %b` is blamed on `int`.
        while self.token.kind == Kind::Word
            && !is_type_word(self.text())
            && Predicate::from_keyword(self.text()).is_none()
            && (self.peek().kind == Kind::Word || self.starts_type(self.peek()))
        {
            self.check_flag(opcode);
            flags.add_word(self.advance());
        }
        flags
    }

    /// `!kind !node`
    pub fn attachment(&mut self) -> Parsed<Attachment> {
        let kind = self.expect_kind(Kind::Meta, "metadata such as '!dbg !0'")?[1..].into();
        let start = self.token.start;
        self.metadata_node()?;
        Ok(Attachment { kind, node: self.text_since(start) })
    }

    /// `!12`, `!"text"`, `!{...}` or `!DIThing(...)`. Debug info is only stepped over.
    pub fn metadata_node(&mut self) -> Parsed<()> {
        self.eat_word("distinct");
        if self.token.kind == Kind::Meta {
            if let Ok(number) = self.text()[1..].parse() {
                self.require(Symbol::Node(number))?;
                self.advance();
                return Ok(());
            }
            self.advance();
            return self.skip_bracketed();
        }
        if self.word() == "metadata" {
            return Err(self.old_syntax("3.5", "a node is no longer written with 'metadata' before it"));
        }
        if !self.eat(b'!') {
            return Err(self.expected("a metadata node"));
        }
        if self.eat_kind(Kind::Str) { Ok(()) } else { self.metadata_tuple() }
    }

    fn metadata_tuple(&mut self) -> Parsed<()> {
        let start = self.token.start;
        self.skip_bracketed()?;
        for (token, text) in tokens(&self.source[start..self.previous_end]) {
            if token.kind == Kind::Meta
                && let Ok(number) = text[1..].parse()
            {
                self.require_at(Symbol::Node(number), start + token.start)?;
            }
        }
        Ok(())
    }
}
