//! Attributes, flags and metadata attachments. Any word that means nothing else is taken for an
//! attribute, so that a newer LLVM's pass through.

use smol_str::SmolStr;

use super::constant::is_constant_word;
use super::types::is_type_word;
use super::{Parsed, Parser, Symbol};
use crate::ir::lexer::Kind;
use crate::ir::{Attachment, Attributes, Opcode, Predicate, Traits};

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

impl Parser<'_> {
    /// Attributes that come before a type, a value or a name.
    pub fn attributes(&mut self) -> Parsed<Attributes> {
        self.attributes_until(|_| false)
    }

    /// Attributes that nothing closes. A misspelt opcode on the next line is not one of them.
    pub fn trailing_attributes(&mut self) -> Parsed<Attributes> {
        self.attributes_until(|parser| {
            parser.starts_line() && parser.peek().kind == Kind::Word && parser.starts_type(parser.peek())
        })
    }

    fn attributes_until(&mut self, stop: impl Fn(&Self) -> bool) -> Parsed<Attributes> {
        let start = self.token.start;
        let mut attributes = Attributes::default();
        loop {
            match self.token.kind {
                Kind::Hash if !self.text().starts_with("#dbg") => {
                    attributes.groups.push(self.number(Kind::Hash, "an attribute group such as #0")?);
                }
                Kind::Word if is_reserved(self.text()) || stop(self) => break,
                Kind::Word | Kind::Str => attributes.traits |= self.attribute()?,
                _ => break,
            }
        }
        attributes.text = self.text_since(start);
        Ok(attributes)
    }

    /// `word`, `word(...)`, `align 4`, `section "s"`, `word=4` or `"key"="value"`.
    pub fn attribute(&mut self) -> Parsed<Traits> {
        let start = self.token.start;
        let word = self.advance();
        if self.at(b'(') {
            self.skip_bracketed()?;
        } else if matches!(word, "align" | "cc") && !self.at(b'=') {
            self.expect_kind(Kind::Int, "a number")?;
        } else if matches!(word, "section" | "partition" | "code_model" | "gc")
            || (self.eat(b'=') && !self.eat_kind(Kind::Int))
        {
            self.string()?;
        }
        Ok(Traits::of_attribute(&self.source[start..self.previous_end]))
    }

    /// The words between an opcode and its first type or its predicate.
    pub fn flags(&mut self) -> SmolStr {
        let start = self.token.start;
        // Something that can go on must follow, so that `add int %a, %b` is blamed on `int`.
        while self.token.kind == Kind::Word
            && !is_type_word(self.text())
            && Predicate::from_keyword(self.text()).is_none()
            && (self.peek().kind == Kind::Word || self.starts_type(self.peek()))
        {
            self.advance();
        }
        self.text_since(start)
    }

    /// `!kind !node`
    pub fn attachment(&mut self) -> Parsed<Attachment> {
        let kind = self.expect_kind(Kind::Meta, "metadata such as '!dbg !0'")?[1..].into();
        let start = self.token.start;
        self.metadata_node()?;
        Ok(Attachment { kind, node: self.text_since(start) })
    }

    /// `!12`, `!"text"`, `!{...}` or `!DIThing(...)`. What brackets hold is not checked.
    pub fn metadata_node(&mut self) -> Parsed<()> {
        self.eat_word("distinct");
        if self.token.kind == Kind::Meta {
            if let Ok(number) = self.text()[1..].parse() {
                self.require(Symbol::Node(number))?;
                self.advance();
                return Ok(());
            }
            self.advance();
        } else if !self.eat(b'!') {
            return Err(self.expected("a metadata node"));
        } else if self.eat_kind(Kind::Str) {
            return Ok(());
        }
        self.skip_bracketed()
    }
}
