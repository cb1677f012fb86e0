//! Rules of LLVM's reader that no pass depends on. To break one is a typo, and reading goes on.

use std::ops::Deref;

use super::{Parsed, Parser};
use crate::error::Fault;
use crate::ir::lexer::{Kind, Token, tokens};
use crate::ir::vocabulary::{self, Bearer, did_you_mean, nearest};
use crate::ir::{Attributes, Finding, Gravity, Module, Opcode, Predicate};
use crate::limits::FINDINGS;

const LARGEST_ALIGNMENT: u64 = 1 << 32;

impl<M: Deref<Target = Module>> Parser<'_, M> {
    pub fn note(&mut self, gravity: Gravity, fault: Fault) {
        let is_alike = |known: &&Finding| known.gravity == gravity;
        if self.findings.iter().filter(is_alike).count() < FINDINGS {
            self.findings.push(Finding { fault, gravity });
        }
    }

    pub fn typo(&mut self, offset: usize, cause: impl Into<String>) {
        self.note(Gravity::Typo, Fault::new(offset, cause));
    }

    /// A misspelt word is taken for an attribute, and what follows it then fails in its place.
    pub fn blame(&mut self, fault: Fault) -> Fault {
        let is_cause = |last: &mut Finding| {
            let between = self.source.get(last.fault.offset..fault.offset);
            last.gravity == Gravity::Typo && between.is_some_and(|text| tokens(text).count() == 1)
        };
        self.findings.pop_if(is_cause).map_or(fault, |last| last.fault)
    }

    /// `what` is such as "flag of 'add'".
    fn unknown(&mut self, token: Token, what: &str, known: &mut dyn Iterator<Item = &'static str>) {
        let word: String = self.text_of(token).chars().take(40).collect();
        let quoted = format!("'{word}'");
        // A newer LLVM's word may be on every line.
        if self
            .findings
            .iter()
            .any(|known| known.gravity == Gravity::Unknown && known.fault.cause.starts_with(&quoted))
        {
            return;
        }
        match nearest(&word, known) {
            None => {
                let cause = format!("'{word}' is no {what} that cfgscope knows, and is kept as it is");
                self.note(Gravity::Unknown, Fault::new(token.start, cause));
            }
            meant => self.typo(token.start, format!("'{word}' is no {what}{}", did_you_mean(meant))),
        }
    }

    /// The current word should be one of `words`.
    pub fn check_word(&mut self, what: &str, words: &'static str) {
        if !vocabulary::has(words, self.text()) {
            self.unknown(self.token, what, &mut words.split(' '));
        }
    }

    pub fn check_flag(&mut self, opcode: Opcode) {
        let word = self.text();
        let flags = vocabulary::flags_of(opcode);
        if vocabulary::has(flags, word) {
            return;
        }
        let what = format!("flag of '{}'", opcode.keyword());
        if vocabulary::is_flag(word) {
            return self.typo(self.token.start, format!("'{word}' is no {what}"));
        }
        if matches!(opcode, Opcode::ICmp | Opcode::FCmp) && self.starts_type(self.peek()) {
            return self.unknown(self.token, "predicate", &mut Predicate::keywords(opcode));
        }
        self.unknown(self.token, &what, &mut flags.split(' '));
    }

    /// Of the current word, which stands among the attributes of a `bearer`.
    pub fn check_attribute(&mut self, bearer: Bearer) {
        let word = self.text();
        let at = self.token.start;
        match (vocabulary::bearer_of(word), bearer) {
            (None, _) => {
                // What ends a run of attributes may be what was misspelt.
                let others = [vocabulary::TYPES, vocabulary::CONSTANTS, vocabulary::ITEMS, "global constant"];
                let others = others.into_iter().flat_map(|words| words.split(' '));
                let mut known = vocabulary::attributes().chain(others).chain(Opcode::keywords());
                self.unknown(self.token, "keyword", &mut known);
            }
            (Some(Bearer::Function), Bearer::Value) => {
                self.typo(
                    at,
                    format!("'{word}' is an attribute of a function, not of a parameter or a result"),
                );
            }
            (Some(Bearer::Value), Bearer::Function) => {
                self.typo(
                    at,
                    format!("'{word}' is an attribute of a parameter or a result, not of a function"),
                );
            }
            _ if vocabulary::needs_brackets(word) && self.peek().kind != Kind::Punct(b'(') => {
                self.typo(at, format!("'{word}' needs its argument, in brackets"));
            }
            _ => {}
        }
    }

    /// Of the brackets that have just been read, from `start` on.
    pub fn check_arguments(&mut self, attribute: &str, start: usize) {
        let inside = &self.source[start + 1..self.previous_end - 1];
        if inside.trim().is_empty() {
            self.typo(start, format!("the brackets after '{attribute}' are empty"));
        }
        let Some(words) = vocabulary::arguments_of(attribute) else { return };
        for (token, text) in
            tokens(inside).filter(|(token, _)| matches!(token.kind, Kind::Word | Kind::Label))
        {
            let word = text.trim_end_matches(':');
            if !vocabulary::has(words, word) {
                let start = start + 1 + token.start;
                let token = Token { start, end: start + word.len(), ..token };
                self.unknown(token, &format!("argument of '{attribute}'"), &mut words.split(' '));
            }
        }
    }

    pub fn alignment(&mut self) -> Parsed<()> {
        let at = self.token.start;
        let bytes = crate::ir::lexer::unsigned(self.expect_kind(Kind::Int, "an alignment")?);
        // Until LLVM 10, 0 stood for the type's own.
        if !bytes.is_some_and(|bytes| bytes == 0 || bytes.is_power_of_two() && bytes <= LARGEST_ALIGNMENT) {
            self.typo(at, format!("an alignment is a power of two, up to {LARGEST_ALIGNMENT}"));
        }
        Ok(())
    }

    /// `leading` are the words before a global's type.
    pub fn check_linkage(&mut self, leading: &Attributes, at: usize) {
        let is_local = leading.has_any(&["internal", "private"]);
        if is_local && leading.has_any(&["hidden", "protected", "dllimport", "dllexport"]) {
            self.typo(at, "an internal or private symbol can have no visibility and no DLL storage class");
        } else if leading.has_any(&["dllimport"]) && leading.has_any(&["dso_local"]) {
            self.typo(at, "a dllimport symbol cannot be dso_local");
        }
    }

    /// `orderings` are those written after the operands, from `at` on.
    pub fn check_orderings(&mut self, opcode: Opcode, is_atomic: bool, orderings: &[&str], at: usize) {
        let forbidden: &[&str] = match opcode {
            Opcode::Load if is_atomic => &["release acq_rel"],
            Opcode::Store if is_atomic => &["acquire acq_rel"],
            Opcode::Fence => &["unordered monotonic"],
            Opcode::AtomicRmw => &["unordered"],
            Opcode::CmpXchg => &["unordered", "unordered release acq_rel"],
            _ => &[],
        };
        let keyword = opcode.keyword();
        let mut pairs = orderings.iter().zip(forbidden);
        if orderings.len() != forbidden.len() {
            let wanted =
                ["no ordering unless it is atomic", "one ordering", "two orderings"][forbidden.len()];
            self.typo(at, format!("this '{keyword}' takes {wanted}"));
        } else if let Some((ordering, _)) = pairs.find(|(word, words)| vocabulary::has(words, word)) {
            self.typo(at, format!("'{ordering}' is no ordering that '{keyword}' can have there"));
        }
    }

    /// Reads the `{ 1, 0 }` of a `uselistorder`.
    pub fn use_order_indexes(&mut self) -> Parsed<Vec<u32>> {
        let at = self.token.start;
        self.expect(b'{')?;
        let mut places: Vec<u32> = Vec::new();
        while self.list_continues(b'}', places.is_empty())? {
            places.push(self.number(Kind::Int, "an index")?);
        }
        let mut is_taken = vec![false; places.len()];
        let take =
            |&place: &u32| is_taken.get_mut(place as usize).is_some_and(|it| !std::mem::replace(it, true));
        if !places.iter().all(take) || places.is_sorted() {
            self.typo(at, "these indexes must be the numbers from 0 on, each once, in another order");
        }
        Ok(places)
    }
}
