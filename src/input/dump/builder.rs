//! Works out which functions each print of a dump shows.

use std::cell::OnceCell;
use std::ops::Range;

use memchr::memmem;
use rustc_hash::{FxHashMap, FxHashSet};

use super::digest::{is_instruction, label};
use super::header::{Header, Sequel, Unit, When};
use super::machine::MachinePart;
use super::{Occurrence, Print, Role, Scope, Section};
use crate::input::{has_module_header, mir};
use crate::ir::Name;
use crate::ir::lexer::{Kind, tokens};

/// These change nothing, so a dump that prints them prints every pass.
const ALWAYS_IDLE: [&str; 3] = ["AnnotationRemarksPass", "WarnMissedTransformationsPass", "VerifierPass"];

#[derive(Default)]
pub struct Builder<'a> {
    text: &'a str,
    pub sections: Vec<Section>,
    pub functions: Vec<(String, Vec<Occurrence>)>,
    pub common: Vec<Occurrence>,
    pub has_only_changes: bool,
    pub is_filtered: bool,
    pub names_idle_passes: bool,
    pub machine: MachinePart,
    pub hidden_passes: FxHashMap<String, Vec<usize>>,
    numbers: FxHashMap<String, usize>,
    /// The last that a header named, and whether a loop pass that comes next is sure to run on it.
    current: Option<(String, bool)>,
    last_pass: &'a str,
    /// Those that have changed since they were last printed.
    unprinted: FxHashSet<String>,
}

impl<'a> Builder<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    /// `span` is the text after the header.
    pub fn add(&mut self, header: &Header<'a>, span: Range<usize>) {
        let body = &self.text[span.clone()];
        self.follow(header);
        let Some(when) = header.when else {
            if let (Unit::Function(name) | Unit::Loop(Some(name)), true) =
                (header.unit, header.is_filtered_out)
            {
                self.hidden_passes.entry(name.into()).or_default().push(self.sections.len());
            }
            if let Some(name) = header.continues.filter(|_| !self.sections.is_empty()) {
                let name =
                    Some(name.trim_matches(['(', ')'])).filter(|name| self.numbers.contains_key(*name));
                self.sight(name, Print::Diff(span, '-'), Role::Shared);
            }
            return;
        };
        if self.add_machine_code(header, when, span.clone()) {
            return;
        }
        self.has_only_changes |= header.sequel == Sequel::NoChange || when == When::Start;
        self.names_idle_passes |= header.sequel == Sequel::NoChange || ALWAYS_IDLE.contains(&header.name);
        let has_module = when == When::File || has_module_header(body);
        let scope = match header.unit {
            _ if has_module => Scope::Module,
            Unit::Function(_) if !header.is_legacy() => Scope::Function,
            Unit::Cycle(_) => Scope::Cycle,
            _ => Scope::Other,
        };
        self.sections.push(Section {
            when,
            pass: header.pass.clone(),
            body: span.clone(),
            scope,
            numbers: OnceCell::new(),
        });
        let own = match (header.unit, &self.current) {
            (Unit::Function(name) | Unit::Loop(Some(name)), _) => Some(name.to_owned()),
            (Unit::Loop(None), Some((name, true))) => Some(name.clone()),
            _ => None,
        };
        match (header.sequel, header.unit, own) {
            (Sequel::Print | Sequel::ModuleInstead, _, own) => self.add_print(header, own.as_deref(), span),
            (Sequel::NoChange, _, Some(name)) => self.sight(Some(&name), Print::Omitted, Role::Own),
            (Sequel::NoChange, Unit::Cycle(names), _) => {
                for name in names.split(", ") {
                    self.sight(Some(name), Print::Omitted, Role::Shared);
                }
            }
            (Sequel::NoChange, Unit::Module | Unit::Unsaid, _) => {
                self.sight(None, Print::Omitted, Role::Shared)
            }
            (Sequel::Unprinted, _, Some(name)) => {
                self.sight(Some(&name), Print::Unprinted, Role::Own);
                self.unprinted.insert(name);
            }
            _ => {}
        }
    }

    /// Says whether that is all there is to the section.
    fn add_machine_code(&mut self, header: &Header<'a>, when: When, span: Range<usize>) -> bool {
        let body = &self.text[span.clone()];
        if when == When::File {
            let is_machine_code = mir::is_machine_code(body);
            if is_machine_code {
                self.machine.add_file(self.text, when, header.pass.clone(), span);
            }
            return is_machine_code;
        }
        let is_start = |line: &str| line.trim_start_matches([' ', '+', '-']).starts_with(mir::PRINT_START);
        let is_print = header.is_machine || body.lines().take(3).any(is_start);
        // Machine passes that change nothing look like any other.
        let is_idle = header.sequel == Sequel::NoChange && self.machine.prints > 0;
        if is_print || is_idle && matches!(header.unit, Unit::Function(name) if self.machine.has(name)) {
            self.machine.add_pass(self.text, header, when, span);
        }
        is_print || is_idle && header.is_legacy()
    }

    /// LLVM puts a function's loops in order just before it runs passes on them.
    fn follow(&mut self, header: &Header<'a>) {
        match header.unit {
            Unit::Function(name) => {
                let is_verbose = header.sequel == Sequel::NoChange || header.when.is_none();
                let is_sure =
                    is_verbose || header.name == "LCSSAPass" && self.last_pass == "LoopSimplifyPass";
                self.current = Some((name.into(), is_sure));
            }
            Unit::Loop(Some(name)) => self.current = Some((name.into(), true)),
            _ => {}
        }
        self.last_pass = header.name;
    }

    fn add_print(&mut self, header: &Header<'_>, own: Option<&str>, span: Range<usize>) {
        let body = &self.text[span.clone()];
        let has_module = self.sections.last().is_some_and(Section::has_module);
        let defined: Vec<_> = definitions(self.text, span.clone()).collect();
        let is_focused = defined.iter().any(|(name, _)| Some(&**name) == own);
        let is_lone = defined.len() == 1 && !has_module;
        self.is_filtered |= header.unit == Unit::Module && !defined.is_empty() && !has_module;
        for (name, span) in &defined {
            let is_awaited = self.unprinted.remove(name);
            let role = match () {
                _ if Some(&**name) == own || is_lone && header.is_legacy() => Role::Own,
                _ if !is_focused || !self.numbers.contains_key(name) => Role::Shared,
                // A pass on one function changes no other, though -print-module-scope prints them all.
                _ if is_awaited => Role::Bystander,
                _ => continue,
            };
            self.sight(Some(name), Print::Function(span.clone()), role);
        }
        if is_lone && header.is_legacy() {
            self.current = Some((defined[0].0.clone(), true));
        }
        if !defined.is_empty() {
            return;
        }
        let is_signed = |line: &str| line.starts_with(['+', '-', ' ']);
        let is_loop =
            body.contains("; Loop:") || body.lines().any(|line| !is_signed(line) && label(line).is_some());
        if is_loop {
            let known = own.filter(|name| self.numbers.contains_key(*name)).map(String::from);
            if let Some(name) = known.or_else(|| self.owner_of(body)) {
                self.sight(Some(&name), Print::Loop(span), Role::Own);
            }
        } else if body.lines().any(|line| is_signed(line) && is_instruction(&line[1..])) {
            match (own, header.unit) {
                (Some(_), _) => self.sight(own, Print::Diff(span, '-'), Role::Own),
                (None, Unit::Loop(_)) => self.sight(None, Print::Diff(span, '-'), Role::Shared),
                _ => {}
            }
        }
    }

    /// The function whose last print has the most of some lines of a loop.
    fn owner_of(&self, body: &str) -> Option<String> {
        const SAMPLES: usize = 12;
        if let Some((name, true)) = self.current.as_ref().filter(|(name, _)| self.numbers.contains_key(name))
        {
            return Some(name.clone());
        }
        let lines: Vec<_> =
            body.lines().filter_map(|line| label(line).or(is_instruction(line).then_some(line))).collect();
        let samples = lines.iter().step_by(lines.len().div_ceil(SAMPLES).max(1));
        let likeness = |(name, occurrences): &&(String, Vec<Occurrence>)| {
            let last =
                occurrences.iter().rev().find_map(|it| it.print.whole_text(self.text)).unwrap_or_default();
            let shared =
                samples.clone().filter(|line| memmem::find(last.as_bytes(), line.as_bytes()).is_some());
            (shared.count(), self.current.as_ref().is_some_and(|(current, _)| current == name))
        };
        self.functions.iter().max_by_key(likeness).map(|(name, _)| name.clone())
    }

    fn sight(&mut self, name: Option<&str>, print: Print, role: Role) {
        let occurrence = Occurrence { section: self.sections.len() - 1, print, role };
        let Some(name) = name else { return self.common.push(occurrence) };
        if !self.numbers.contains_key(name) {
            self.numbers.insert(name.into(), self.functions.len());
            self.functions.push((name.into(), Vec::new()));
        }
        self.functions[self.numbers[name]].1.push(occurrence);
    }
}

/// Each function that `span` of `text` prints in LLVM's own layout, with its plain name.
pub fn definitions(text: &str, span: Range<usize>) -> impl Iterator<Item = (String, Range<usize>)> {
    let opening = memmem::Finder::new("\ndefine ");
    let closing = memmem::Finder::new("\n}");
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
