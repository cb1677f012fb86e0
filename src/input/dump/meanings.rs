//! What the references in a function stand for. Each print hands out the numbers of `#N`, `!N` and `@.str.N` anew,
//! so two prints are compared by these meanings.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};

use memchr::memmem;
use rustc_hash::{FxHashMap, FxHasher};
use smol_str::SmolStr;

use super::digest::lines;
use crate::ir::MISSING_NODE;
use crate::ir::lexer::{Kind, tokens};

/// How many references deep a meaning is followed, to compare it and to show it.
const COMPARED_DEPTH: usize = 32;
const SHOWN_DEPTH: usize = 2;
/// In bytes. Past this, references in a meaning are left as they are.
const SHOWN_LENGTH: usize = 2000;

/// For a module in LLVM's own layout.
#[derive(Default)]
pub struct Meanings<'a> {
    definitions: FxHashMap<&'a str, Definition<'a>>,
    hashes: RefCell<FxHashMap<&'a str, u64>>,
}

#[derive(Clone, Copy)]
struct Definition<'a> {
    text: &'a str,
    /// Its name says nothing: only `text` tells it from another.
    is_anonymous: bool,
}

impl<'a> Meanings<'a> {
    /// Of attribute groups and metadata. Debug info has none: it changes with every edit of the source above it.
    pub fn of_numbers(module: &'a str) -> Self {
        Self::of(lines(after_functions(module)).filter_map(numbered))
    }

    /// Also of constants, types and callees, in which two files may differ where the function's own text does not.
    pub fn of_everything(module: &'a str) -> Self {
        Self::of(module.lines().filter_map(|line| numbered(line).or_else(|| named(line))))
    }

    fn of(definitions: impl Iterator<Item = (&'a str, Definition<'a>)>) -> Self {
        Self { definitions: definitions.collect(), hashes: RefCell::default() }
    }

    /// The same for two texts that say the same, whatever their numbers, spaces and comments.
    pub fn hash(&self, text: &str) -> u64 {
        self.hash_within(text, COMPARED_DEPTH)
    }

    fn hash_within(&self, text: &str, depth: usize) -> u64 {
        let mut hasher = FxHasher::default();
        for (token, word) in tokens(text) {
            let found = self.definitions.get_key_value(word).filter(|_| token.kind != Kind::Word);
            if !is_number(word) && !found.is_some_and(|(_, definition)| definition.is_anonymous) {
                word.hash(&mut hasher);
            }
            if let Some((&name, definition)) = found.filter(|_| depth > 0) {
                self.hash_of(name, definition.text, depth - 1).hash(&mut hasher);
            }
        }
        hasher.finish()
    }

    fn hash_of(&self, name: &'a str, text: &str, depth: usize) -> u64 {
        if let Some(&known) = self.hashes.borrow().get(name) {
            return known;
        }
        // A loop's node refers to itself.
        self.hashes.borrow_mut().insert(name, 0);
        let hash = self.hash_within(text, depth);
        self.hashes.borrow_mut().insert(name, hash);
        hash
    }

    /// The constants that have no name to speak of, each with the hash of what it holds.
    pub fn anonymous_constants(&self, function: &str) -> FxHashMap<String, u64> {
        let is_anonymous = |name: &&str| {
            name.starts_with('@') && self.definitions.get(name).is_some_and(|it| it.is_anonymous)
        };
        tokens(function)
            .map(|(_, word)| word)
            .filter(is_anonymous)
            .map(|name| (name.into(), self.hash(name)))
            .collect()
    }

    /// What `reference` stands for, to be read.
    pub fn spell(&self, reference: &str) -> Option<String> {
        let mut spelled = String::new();
        self.spell_within(reference, self.definitions.get(reference)?.text, SHOWN_DEPTH, &mut spelled);
        Some(spelled)
    }

    fn spell_within(&self, name: &str, text: &str, depth: usize, spelled: &mut String) {
        let mut copied = 0;
        for (token, word) in tokens(text).filter(|&(_, word)| is_number(word)) {
            *spelled += &text[copied..token.start];
            copied = token.end;
            match self
                .definitions
                .get(word)
                .filter(|_| word != name && depth > 0 && spelled.len() < SHOWN_LENGTH)
            {
                Some(definition) => self.spell_within(word, definition.text, depth - 1, spelled),
                None => spelled.push('…'),
            }
        }
        *spelled += &text[copied..];
    }
}

/// The hash of what each attribute group and node of one module stands for.
pub struct Numbers(FxHashMap<SmolStr, u64>);

impl Numbers {
    pub fn of(module: &str) -> Self {
        let meanings = Meanings::of_numbers(module);
        // In the order of the text, which is that of their first uses.
        let mut definitions: Vec<_> = meanings.definitions.iter().collect();
        definitions.sort_by_key(|(name, _)| name.as_ptr());
        let hash = |(&name, it): (_, &Definition<'_>)| {
            (SmolStr::from(name), meanings.hash_of(name, it.text, COMPARED_DEPTH))
        };
        Self(definitions.into_iter().map(hash).collect())
    }

    /// Of what the references in a function stand for, in their order.
    pub fn hash(&self, function: &str) -> u64 {
        let mut hasher = FxHasher::default();
        for start in memchr::memchr2_iter(b'!', b'#', function.as_bytes()) {
            let digits = function[start + 1..].bytes().take_while(u8::is_ascii_digit).count();
            self.0.get(&function[start..=start + digits]).hash(&mut hasher);
        }
        hasher.finish()
    }
}

/// Where a module has its attribute groups and its metadata.
fn after_functions(module: &str) -> &str {
    &module[memmem::find_iter(module.as_bytes(), b"\n}\n").last().unwrap_or(0)..]
}

/// `#3` or `!12`.
pub fn is_number(word: &str) -> bool {
    word.strip_prefix(['#', '!']).is_some_and(|digits| digits.starts_with(|c: char| c.is_ascii_digit()))
}

fn numbered(line: &str) -> Option<(&str, Definition<'_>)> {
    let line = Some(line.strip_prefix("attributes ").unwrap_or(line)).filter(|line| is_number(line))?;
    let (name, rest) = line.split_once(' ')?;
    let text = rest.strip_prefix("= ")?;
    let is_known = !text.strip_prefix("distinct ").unwrap_or(text).starts_with("!DI") && text != MISSING_NODE;
    is_known.then_some((name, Definition { text, is_anonymous: true }))
}

fn named(line: &str) -> Option<(&str, Definition<'_>)> {
    if let Some(header) = line.strip_prefix("declare ").or(line.strip_prefix("define ")) {
        let (name, word) = tokens(header).find(|(token, _)| token.kind == Kind::Global)?;
        // A callee's parameters show in each call. Its attributes do not.
        let group = tokens(&header[name.end..]).filter(|(token, _)| token.kind == Kind::Hash).last();
        let after_parameters = || header.rsplit(')').next().unwrap_or_default().trim_end_matches('{').trim();
        return Some((
            word,
            Definition { text: group.map_or_else(after_parameters, |it| it.1), is_anonymous: false },
        ));
    }
    let (name, text) = line.split_once(" = ").filter(|_| line.starts_with(['@', '%']))?;
    let is_anonymous = text.starts_with("private ") && text.contains(" constant ");
    (is_anonymous || line.starts_with('%')).then_some((name, Definition { text, is_anonymous }))
}
