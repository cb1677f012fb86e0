//! How a version 1 workspace numbered the steps of a dump. That numbering has steps that changed nothing, and
//! lacks those of passes that did away with a loop. Stored numbers depend on every rule here, right or wrong.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Dump;
use super::builder::definitions;
use super::digest::side;
use super::digest::{Digest, is_instruction, loose_blocks, weights};
use super::header::{self, Header, Sequel, Unit, When};
use crate::input::has_module_header;

impl Dump {
    /// The step that shows today what `step` showed then.
    pub fn step_of_version1(&self, function: usize, step: usize) -> usize {
        let headers = header::all(&self.text);
        let is_verbose =
            |header: &Header<'_>| header.sequel == Sequel::NoChange || header.when == Some(When::Start);
        let name = &self.functions[function].0;
        let mut count = Count {
            text: &self.text,
            name,
            has_only_changes: headers.iter().any(is_verbose),
            ..Count::default()
        };
        let ends = headers.iter().skip(1).map(|next| next.line.start).chain([self.text.len()]);
        for (header, end) in headers.iter().zip(ends) {
            count.read(header, header.line.end..end);
        }
        let Some(&offset) = count.prints.get(step).or(count.prints.last()) else { return 0 };
        let versions = self.versions(function, false).list;
        versions.iter().rposition(|version| self.sections[version.section].body.start <= offset).unwrap_or(0)
    }
}

#[derive(Default)]
struct Count<'a> {
    text: &'a str,
    name: &'a str,
    has_only_changes: bool,
    /// Where each step is printed.
    prints: Vec<usize>,
    is_last_a_loop: bool,
    sections: usize,
    known: FxHashSet<String>,
    last_lone: Option<String>,
    last: Option<Whole<'a>>,
    loops: Option<(FxHashSet<u64>, Vec<u64>)>,
}

struct Whole<'a> {
    text: &'a str,
    section: usize,
    has_module: bool,
    digest: Digest,
    weights: Option<Vec<Option<&'a str>>>,
}

impl<'a> Count<'a> {
    fn read(&mut self, header: &Header<'a>, span: Range<usize>) {
        let body = &self.text[span.clone()];
        if let Some(name) = header.continues.map(|name| name.trim_matches(['(', ')'])) {
            if name == self.name || !self.known.contains(name) {
                self.diff(span, false);
            }
            return;
        }
        let own = self.unit_of(header);
        if header.sequel == Sequel::NoChange {
            self.known.extend(own.map(String::from));
        }
        let is_machine =
            header.is_machine || body.lines().take(3).any(|line| line.starts_with("# Machine code"));
        let Some(when) = header.when.filter(|_| header.sequel == Sequel::Print && !is_machine) else {
            return;
        };
        self.sections += 1;
        let defined: Vec<_> = definitions(self.text, span.clone()).collect();
        let module = (when == When::File || has_module_header(body)).then_some(body);
        if let Some((_, place)) = defined.iter().find(|(name, _)| name == self.name) {
            let is_own =
                own == Some(self.name) || defined.len() == 1 && module.is_none() && header.is_legacy();
            let is_focused = defined.iter().any(|(name, _)| Some(&**name) == own);
            if is_own || !is_focused || !self.known.contains(self.name) {
                self.function(place.clone(), module, when, is_own);
            }
        } else if defined.is_empty() && body.contains("; Loop:") {
            if own.filter(|name| self.known.contains(*name)).or(self.last_lone.as_deref()) == Some(self.name)
            {
                self.lone_loop(span);
            }
        } else if defined.is_empty()
            && own == Some(self.name)
            && body.lines().any(|line| line.starts_with(['+', '-', ' ']) && is_instruction(&line[1..]))
        {
            self.diff(span, true);
        }
        if let [(name, _)] = &defined[..] {
            self.last_lone = Some(name.clone());
        }
        self.known.extend(defined.into_iter().map(|(name, _)| name));
    }

    /// A loop that came without its function was taken for a function.
    fn unit_of(&self, header: &Header<'a>) -> Option<&'a str> {
        match header.unit {
            Unit::Function(name) | Unit::Loop(Some(name)) => Some(name),
            Unit::Loop(None) => {
                let name = self.text[header.pass.end..header.line.end].strip_prefix(" on ")?;
                Some(name.trim_end_matches(" ***").trim_end_matches(" omitted because no change"))
            }
            _ => None,
        }
    }

    fn step(&mut self, offset: usize, is_loop: bool) {
        self.prints.push(offset);
        self.is_last_a_loop = is_loop;
    }

    fn function(&mut self, span: Range<usize>, module: Option<&'a str>, when: When, is_own: bool) {
        let text = &self.text[span.clone()];
        let section = self.sections;
        let has_module = module.is_some();
        let digest = Digest::of_function(text);
        let weights = module.map(|module| weights(text, module));
        let last = self.last.take();
        let is_changed = last.as_ref().is_none_or(|last| {
            let is_comparable = last.section + 1 == section && last.has_module == has_module;
            digest.differs_from(&last.digest)
                || weights.as_ref().zip(last.weights.as_ref()).is_some_and(|(new, old)| new != old)
                || is_own
                    && (self.has_only_changes && when == When::After || is_comparable && text != last.text)
        });
        let weights = weights.or(last.and_then(|last| last.weights).filter(|_| !is_changed));
        self.last = Some(Whole { text, section, has_module, digest, weights });
        let is_loops_doing = self.loops.take().is_some_and(|(seen, last_loop)| {
            let blocks: FxHashSet<_> = loose_blocks(text).into_iter().collect();
            self.is_last_a_loop
                && !self.has_only_changes
                && (when == When::Before || blocks.is_subset(&seen))
                && last_loop.iter().all(|block| blocks.contains(block))
        });
        if is_changed {
            self.prints.truncate(self.prints.len() - usize::from(is_loops_doing));
            self.step(span.start, false);
        }
    }

    fn lone_loop(&mut self, span: Range<usize>) {
        let Some(whole) = &self.last else { return };
        let seen = self.loops.take().map(|(seen, _)| seen);
        let mut seen = seen.unwrap_or_else(|| loose_blocks(whole.text).into_iter().collect());
        let blocks = loose_blocks(&self.text[span.clone()]);
        if self.has_only_changes || blocks.iter().any(|block| !seen.contains(block)) {
            self.step(span.start, true);
        }
        seen.extend(&blocks);
        self.loops = Some((seen, blocks));
    }

    fn diff(&mut self, span: Range<usize>, is_own: bool) {
        let text = &self.text[span.clone()];
        let starts_here = |last: &Whole<'_>| !Digest::of_body(&side(text, '+')).differs_from(&last.digest);
        if !is_own && !self.last.as_ref().is_some_and(starts_here) {
            return;
        }
        if self.last.is_none() {
            self.step(0, false);
        }
        let digest = Digest::of_body(&side(text, '-'));
        self.last =
            Some(Whole { text: "", section: self.sections, has_module: false, digest, weights: None });
        if is_own || text.lines().any(|line| line.starts_with(['+', '-'])) {
            self.step(span.start, false);
        }
    }
}
