//! What `-print-after-all` and its kin write: one print of the IR after another. Indexing only notes where
//! each function is printed, and a print is parsed when it is wanted.

mod comparison;
mod digest;
mod header;
mod print;
mod versions;

use std::cell::RefCell;
use std::ops::Range;

use memchr::memmem;
use rustc_hash::FxHashMap;

pub use self::comparison::comparison;
pub use self::header::When;
use self::header::{Header, Unit};
pub use self::print::Loaded;
pub use self::versions::{Version, Versions};
use super::{count_blocks, is_whole};
use crate::error::Error;
use crate::ir::lexer::{Kind, tokens};
use crate::ir::{Module, Name};

pub struct Dump {
    text: String,
    sections: Vec<Section>,
    /// In the order of their first prints.
    functions: Vec<(String, Vec<Sighting>)>,
    /// Those that may be about any function.
    common: Vec<Sighting>,
    /// It prints only after a change, as `-print-changed` does.
    has_only_changes: bool,
    pub machine_passes: usize,
    /// The whole module that a function's print last borrowed from, by its section.
    lender: RefCell<Option<(usize, Option<Module>)>>,
}

struct Section {
    when: When,
    pass: Range<usize>,
    body: Range<usize>,
    has_module: bool,
}

#[derive(Clone)]
struct Sighting {
    section: usize,
    print: Print,
    /// The pass ran on this function alone.
    is_own: bool,
}

#[derive(Clone, PartialEq)]
enum Print {
    /// From the comment with its attributes to its closing brace.
    Function(Range<usize>),
    /// A loop, with its preheader and its exits.
    Loop(Range<usize>),
    /// A body whose lines start with `+`, `-` or a space, and the sign of the lines to leave out.
    Diff(Range<usize>, char),
    /// The dump says that the pass changed nothing.
    Omitted,
}

impl Dump {
    /// Nothing if the text has no header of a print.
    pub fn index(text: &str) -> Result<Option<Self>, Error> {
        let headers = header::all(text);
        if headers.is_empty() {
            return Ok(None);
        }
        let mut builder = Builder { text, ..Builder::default() };
        let ends = headers.iter().skip(1).map(|next| next.line.start).chain([text.len()]);
        for (header, end) in headers.iter().zip(ends) {
            builder.add(header, header.line.end..end);
        }
        let Builder { sections, mut functions, common, has_only_changes, machine_passes, .. } = builder;
        functions.retain(|(_, seen)| {
            seen.iter().any(|it| matches!(it.print, Print::Function(_) | Print::Diff(..)))
        });
        if functions.is_empty() && (sections.len() > 1 || machine_passes > 0) {
            return Err(Error::new(if machine_passes > 0 {
                "this dump holds only machine IR, which comes after instruction selection: add earlier passes with -print-after-all"
            } else {
                "this dump prints no whole function: add -print-module-scope"
            }));
        }
        let (text, lender) = (text.into(), RefCell::default());
        Ok(Some(Self { text, sections, functions, common, has_only_changes, machine_passes, lender })
            .filter(|dump| !dump.functions.is_empty()))
    }

    /// Each function's name, and its number of blocks where it is last printed.
    pub fn functions(&self) -> impl Iterator<Item = (&str, usize)> {
        let blocks = |sighting: &Sighting| match &sighting.print {
            Print::Function(span) => Some(count_blocks(&self.text[span.clone()])),
            Print::Diff(span, sign) => {
                Some(count_blocks(&format!("{{\n{}", print::side(&self.text[span.clone()], *sign))))
            }
            _ => None,
        };
        self.functions
            .iter()
            .map(move |(name, seen)| (&**name, seen.iter().rev().find_map(blocks).unwrap_or(0)))
    }

    /// It is two files, not a compiler's dump.
    pub fn is_comparison(&self) -> bool {
        self.sections[0].when == When::File
    }

    /// What the dump calls the pass of a section, or the file.
    pub fn pass(&self, section: usize) -> &str {
        &self.text[self.sections[section].pass.clone()]
    }

    pub fn when(&self, section: usize) -> When {
        self.sections[section].when
    }
}

#[derive(Default)]
struct Builder<'a> {
    text: &'a str,
    sections: Vec<Section>,
    functions: Vec<(String, Vec<Sighting>)>,
    numbers: FxHashMap<String, usize>,
    common: Vec<Sighting>,
    has_only_changes: bool,
    machine_passes: usize,
    /// The old pass manager does not say whose loop it prints.
    last_function: Option<String>,
}

impl Builder<'_> {
    fn add(&mut self, header: &Header<'_>, span: Range<usize>) {
        let body = &self.text[span.clone()];
        let Some(when) = header.when else {
            if let Some(name) = header.continues.filter(|_| !self.sections.is_empty()) {
                let name =
                    Some(name.trim_matches(['(', ')'])).filter(|name| self.numbers.contains_key(*name));
                self.sight(name, Print::Diff(span, '-'), false);
            }
            return;
        };
        if header.is_machine || body.lines().take(3).any(|line| line.starts_with("# Machine code")) {
            self.machine_passes += 1;
            return;
        }
        // Machine passes that change nothing look like any other.
        if header.is_omitted && self.machine_passes > 0 && header.is_legacy() {
            return;
        }
        self.has_only_changes |= header.is_omitted || when == When::Start;
        let has_module = when == When::File || is_whole(body);
        self.sections.push(Section { when, pass: header.pass.clone(), body: span.clone(), has_module });
        let own = match header.unit {
            Unit::Function(name) => Some(name),
            _ => None,
        };
        if header.is_omitted {
            match header.unit {
                Unit::Function(name) => self.sight(Some(name), Print::Omitted, true),
                Unit::Cycle(names) => {
                    names.split(", ").for_each(|name| self.sight(Some(name), Print::Omitted, false))
                }
                Unit::Any => self.sight(None, Print::Omitted, false),
            }
            return;
        }
        let defined: Vec<_> = definitions(self.text, span.clone()).collect();
        let is_focused = defined.iter().any(|(name, _)| Some(&**name) == own);
        for (name, span) in &defined {
            let is_own = Some(&**name) == own || defined.len() == 1 && !has_module && header.is_legacy();
            // A pass on one function changes no other, though -print-module-scope prints them all.
            if is_own || !is_focused || !self.numbers.contains_key(name) {
                self.sight(Some(name), Print::Function(span.clone()), is_own);
            }
        }
        if let [(name, _)] = &defined[..] {
            self.last_function = Some(name.clone());
        }
        if !defined.is_empty() {
            return;
        }
        let owner = own
            .filter(|name| self.numbers.contains_key(*name))
            .map(str::to_owned)
            .or(self.last_function.clone());
        if body.contains("; Loop:") {
            if let Some(name) = owner {
                self.sight(Some(&name), Print::Loop(span), true);
            }
        } else if own.is_some()
            && body
                .lines()
                .any(|line| line.starts_with(['+', '-', ' ']) && digest::is_instruction(&line[1..]))
        {
            self.sight(own, Print::Diff(span, '-'), true);
        }
    }

    fn sight(&mut self, name: Option<&str>, print: Print, is_own: bool) {
        let sighting = Sighting { section: self.sections.len() - 1, print, is_own };
        let Some(name) = name else { return self.common.push(sighting) };
        if !self.numbers.contains_key(name) {
            self.numbers.insert(name.into(), self.functions.len());
            self.functions.push((name.into(), Vec::new()));
        }
        self.functions[self.numbers[name]].1.push(sighting);
    }
}

/// Each function that `span` of `text` prints in LLVM's own layout, with its plain name.
fn definitions(text: &str, span: Range<usize>) -> impl Iterator<Item = (String, Range<usize>)> {
    let (opening, closing) = (memmem::Finder::new("\ndefine "), memmem::Finder::new("\n}"));
    let mut position = span.start;
    std::iter::from_fn(move || {
        let start = position + opening.find(&text.as_bytes()[position..span.end])? + 1;
        position = closing.find(&text.as_bytes()[start..span.end]).map_or(span.end, |at| start + at + 2);
        let above = text[..start - 1].rfind('\n').map_or(0, |at| at + 1);
        let top = if text[above..].starts_with("; Function Attrs:") { above } else { start };
        let name = tokens(&text[start..position]).find(|(token, _)| token.kind == Kind::Global);
        Some(name.and_then(|(_, name)| Name::parse(&name[1..])).map(|name| (name.plain(), top..position)))
    })
    .flatten()
}
