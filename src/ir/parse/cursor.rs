//! Moving over tokens, and saying what was expected.

use std::ops::Deref;

use smol_str::SmolStr;

use super::{Awaited, Parsed, Symbol};
use crate::error::Fault;
use crate::ir::lexer::{self, Kind, Lexer, Token};
use crate::ir::vocabulary::{did_you_mean, nearest};
use crate::ir::{Finding, Module, Name};

/// Only indexing changes the module. All else is read with a shared reference to it.
pub struct Parser<'a, M = &'a mut Module> {
    pub source: &'a str,
    pub module: M,
    pub saw_typed_pointer: bool,
    pub token: Token,
    pub previous_end: usize,
    /// Present while the module is being indexed, when a symbol may still be defined further on.
    pub awaited: Option<Awaited>,
    /// What is wrong in the text so far, and did not stop the reading.
    pub findings: Vec<Finding>,
    lexer: Lexer<'a>,
}

impl<'a, M: Deref<Target = Module>> Parser<'a, M> {
    pub fn new(source: &'a str, start: usize, module: M) -> Self {
        let mut lexer = Lexer::new(source, start);
        let token = lexer.next_token();
        Self {
            source,
            module,
            saw_typed_pointer: Default::default(),
            token,
            previous_end: start,
            awaited: Default::default(),
            findings: Default::default(),
            lexer,
        }
    }

    pub fn seek(&mut self, offset: usize) {
        self.lexer = Lexer::new(self.source, offset);
        self.token = self.lexer.next_token();
        self.previous_end = offset;
    }

    pub fn text_of(&self, token: Token) -> &'a str {
        &self.source[token.start..token.end]
    }

    pub fn text(&self) -> &'a str {
        self.text_of(self.token)
    }

    /// The current token if it is a word, or else "".
    pub fn word(&self) -> &'a str {
        if self.token.kind == Kind::Word { self.text() } else { "" }
    }

    pub fn peek(&self) -> Token {
        self.lexer.clone().next_token()
    }

    pub fn advance(&mut self) -> &'a str {
        let text = self.text();
        self.previous_end = self.token.end;
        self.token = self.lexer.next_token();
        text
    }

    pub fn at(&self, punct: u8) -> bool {
        self.token.kind == Kind::Punct(punct)
    }

    pub fn starts_line(&self) -> bool {
        self.source[self.previous_end..self.token.start].contains('\n')
    }

    pub fn eat_kind(&mut self, kind: Kind) -> bool {
        let found = self.token.kind == kind;
        if found {
            self.advance();
        }
        found
    }

    pub fn eat(&mut self, punct: u8) -> bool {
        self.eat_kind(Kind::Punct(punct))
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        self.word() == word && self.eat_kind(Kind::Word)
    }

    pub fn expect(&mut self, punct: u8) -> Parsed<()> {
        if self.eat(punct) { Ok(()) } else { Err(self.expected(&format!("'{}'", char::from(punct)))) }
    }

    pub fn expect_word(&mut self, word: &str) -> Parsed<()> {
        if self.eat_word(word) {
            Ok(())
        } else {
            Err(self.expected_among(&format!("'{word}'"), &mut [word].into_iter()))
        }
    }

    pub fn expect_kind(&mut self, kind: Kind, what: &str) -> Parsed<&'a str> {
        if self.token.kind == kind { Ok(self.advance()) } else { Err(self.expected(what)) }
    }

    /// The contents of a string, escapes unresolved.
    pub fn string(&mut self) -> Parsed<&'a str> {
        Ok(self.expect_kind(Kind::Str, "a string")?.trim_matches('"'))
    }

    /// A number, which may follow a `#` or a `!`.
    pub fn number<T: TryFrom<u64>>(&mut self, kind: Kind, what: &str) -> Parsed<T> {
        let number = lexer::unsigned(self.text().trim_start_matches(['#', '!']));
        let number = number.filter(|_| self.token.kind == kind).and_then(|number| number.try_into().ok());
        let number = number.ok_or_else(|| self.expected(what))?;
        self.advance();
        Ok(number)
    }

    /// The name in the current token, which is a label or starts with a sigil.
    pub fn current_name(&self) -> Parsed<Name> {
        let text = self.text();
        let spelling = if self.token.kind == Kind::Label { &text[..text.len() - 1] } else { &text[1..] };
        Name::parse(spelling).ok_or_else(|| self.fault("this number is too large to name a value"))
    }

    pub fn name(&mut self, kind: Kind, what: &str) -> Parsed<Name> {
        if self.token.kind != kind {
            return Err(self.expected(what));
        }
        let name = self.current_name()?;
        if self.text().ends_with('"') && name.bytes().contains(&0) {
            self.typo(self.token.start, "a name cannot hold a NUL character");
        }
        self.advance();
        Ok(name)
    }

    /// Whether a list that ends in `close` has another element; eats the comma or the `close`.
    pub fn list_continues(&mut self, close: u8, is_first: bool) -> Parsed<bool> {
        if self.eat(close) {
            Ok(false)
        } else if is_first || self.eat(b',') {
            Ok(true)
        } else {
            Err(self.expected(&format!("',' or '{}'", char::from(close))))
        }
    }

    /// Moves past the bracket that closes the current one, without reading what is inside.
    pub fn skip_bracketed(&mut self) -> Parsed<()> {
        let (open, close) = match self.token.kind {
            Kind::Punct(b'(') => (b'(', b')'),
            Kind::Punct(b'{') => (b'{', b'}'),
            _ => return Err(self.expected("'(' or '{'")),
        };
        let has_star = self.lexer.skip_bracketed(open, close).ok_or_else(|| self.never_closed())?;
        self.saw_typed_pointer |= has_star;
        self.token.end = self.lexer.position();
        self.advance();
        Ok(())
    }

    fn never_closed(&self) -> Fault {
        // A lost quote swallows brackets. It shows as a string that runs past the end of its line.
        let start = self.token.start;
        match lexer::tokens(&self.source[start..]).find(|(_, text)| text.contains('\n')) {
            Some((token, _)) => Fault::new(start + token.start, "this string or comment is never closed"),
            None => self.fault(format!("this '{}' is never closed; the text may be cut short", self.text())),
        }
    }

    /// The source from `start` to the last token read, on one line and without comments.
    pub fn text_since(&self, start: usize) -> SmolStr {
        let text = self.source.get(start..self.previous_end).unwrap_or_default();
        if !text.bytes().any(|byte| byte == b'\n' || byte == b'/') {
            return text.into();
        }
        let mut joined = String::new();
        let mut end = 0;
        for (token, spelling) in lexer::tokens(text) {
            if token.start > end {
                joined.push(' ');
            }
            joined.push_str(spelling);
            end = token.end;
        }
        joined.into()
    }

    /// Notes that the current token refers to `symbol`, which must be defined somewhere.
    pub fn require(&mut self, symbol: Symbol) -> Parsed<()> {
        self.require_at(symbol, self.token.start)
    }

    pub fn require_at(&mut self, symbol: Symbol, at: usize) -> Parsed<()> {
        if self.is_defined(&symbol) {
            return Ok(());
        }
        let Some(awaited) = &mut self.awaited else { return self.miss(&symbol, at) };
        awaited.entry(symbol).or_insert(at);
        Ok(())
    }

    pub fn check_awaited(&self) -> Parsed<()> {
        let mut missing: Vec<_> =
            self.awaited.iter().flatten().filter(|(symbol, _)| !self.is_defined(symbol)).collect();
        missing.sort_unstable_by_key(|(_, offset)| **offset);
        missing.into_iter().try_for_each(|(symbol, &at)| self.miss(symbol, at))
    }

    fn miss(&self, symbol: &Symbol, at: usize) -> Parsed<()> {
        let gaps = self.module.gaps.as_ref().ok_or_else(|| self.module.undefined(symbol, at))?;
        gaps.borrow_mut().entry(symbol.clone()).or_insert(at);
        Ok(())
    }

    fn is_defined(&self, symbol: &Symbol) -> bool {
        match symbol {
            // LLVM declares an intrinsic by itself.
            Symbol::Global(name) => {
                self.module.globals.contains_key(name) || name.text().starts_with("llvm.")
            }
            Symbol::Type(name) => self.module.type_names.contains_key(name),
            Symbol::Node(number) => self.module.metadata.contains_key(number),
            Symbol::Comdat(name) => self.module.comdats.contains(name),
        }
    }

    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault::new(self.token.start, cause)
    }

    pub fn old_syntax(&self, release: &str, remedy: &str) -> Fault {
        self.fault(format!("this is the old syntax of LLVM {release} and earlier: {remedy}"))
    }

    /// It names the one of `known` that the current word is close to.
    pub fn expected_among(&self, what: &str, known: &mut dyn Iterator<Item = &str>) -> Fault {
        let mut fault = self.expected(what);
        fault.cause += &did_you_mean(nearest(self.word(), known).filter(|&meant| meant != self.word()));
        fault
    }

    pub fn expected(&self, what: &str) -> Fault {
        let shown: String = self.text().chars().take(40).collect();
        self.fault(match self.token.kind {
            Kind::UnclosedString => "this string is never closed".to_owned(),
            Kind::UnclosedComment => "this comment is never closed".to_owned(),
            Kind::End => format!("expected {what}, but the text ends here"),
            Kind::Stray if !shown.starts_with(|c: char| c.is_ascii_graphic()) => {
                let code = shown.chars().next().map_or(0, u32::from);
                format!("expected {what}, found the character U+{code:04X}, which IR allows only in quotes")
            }
            _ => {
                format!("expected {what}, found '{}'", shown.escape_debug().to_string().replace("\\\"", "\""))
            }
        })
    }
}
