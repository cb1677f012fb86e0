//! IR as people copy it: with prompts, banners and prose around it, or quoted in a mail.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::{Assumption, mir};
use crate::ir::lexer::{Kind, tokens};
use crate::ir::starts_item;

/// How gdb and a pager interrupt a long print.
const PAGERS: [&str; 3] = ["--Type <RET>", "---Type <return>", "--More--"];

/// Takes away the `>` that mail puts before quoted lines, if IR or a dump is among them.
pub fn unquote(text: &str) -> (Cow<'_, str>, Option<Assumption>) {
    let marks = |line: &str| {
        let indent = &line[..line.len() - line.trim_start_matches(['>', ' ']).len()];
        indent.rfind('>').map_or(0, |last| indent.len().min(last + "> ".len()))
    };
    let is_code = |code: &str| starts_item(code) || code.contains("*** IR ") || mir::is_machine_code(code);
    let is_quoted_ir = |line: &str| marks(line) > 0 && is_code(&line[marks(line)..]);
    if !(text.starts_with('>') || text.contains("\n>") || text.contains("\n >"))
        || !text.lines().any(is_quoted_ir)
    {
        return (text.into(), None);
    }
    // A dump is read by its layout. In other text spaces keep the columns of errors true.
    let filler = if text.contains("*** IR Dump") { "" } else { " " };
    let unquoted = text.split_inclusive('\n').map(|line| filler.repeat(marks(line)) + &line[marks(line)..]);
    let note = Assumption::harmless("The '>' before quoted lines was skipped.".into());
    (unquoted.collect::<String>().into(), Some(note))
}

/// The text without what is not IR. Lines and columns stay. Nothing unless that leaves a function, and less text.
pub fn skip(text: &str) -> Option<(String, Assumption)> {
    let mut filter = LineFilter::default();
    let mut kept = String::new();
    for (line, number) in text.lines().zip(1..) {
        let (before, code, after) = filter.split(line);
        filter.skipped.add(number, before);
        if !code.trim().is_empty() {
            kept.extend([&" ".repeat(before.chars().count()), code]);
            filter.skipped.end_run();
        }
        kept.push('\n');
        filter.skipped.add(number, after);
    }
    let sentence = filter.skipped.sentence().filter(|_| !filter.defined.is_empty())?;
    Some((kept, Assumption::telling(sentence)))
}

#[derive(Default)]
pub struct Skipped<'a> {
    /// Lines with no IR between them, and their first words.
    runs: Vec<(RangeInclusive<usize>, &'a str)>,
    is_in_run: bool,
}

impl<'a> Skipped<'a> {
    pub fn add(&mut self, line: usize, words: &'a str) {
        match self.runs.last_mut() {
            _ if words.trim().is_empty() => return,
            Some((lines, _)) if self.is_in_run => *lines = *lines.start()..=line,
            _ => self.runs.push((line..=line, words.trim())),
        }
        self.is_in_run = true;
    }

    pub fn end_run(&mut self) {
        self.is_in_run = false;
    }

    pub fn sentence(&self) -> Option<String> {
        const SHOWN: usize = 6;
        const COLUMNS: usize = 40;
        let run = |(lines, words): &(RangeInclusive<usize>, &str)| {
            let first = lines.start();
            let last = lines.end();
            let start: String = words.chars().take(COLUMNS).collect();
            let more = if start.len() < words.len() || first < last { "…" } else { "" };
            let place =
                if first == last { format!("line {first}") } else { format!("lines {first} to {last}") };
            format!("{place} (“{start}{more}”)")
        };
        let mut runs: Vec<_> = self.runs.iter().take(SHOWN).map(run).collect();
        if self.runs.len() > SHOWN {
            runs.push(format!("and {} more", self.runs.len() - SHOWN));
        }
        (!runs.is_empty()).then(|| format!("Skipped, as no part of the IR: {}.", runs.join(", ")))
    }
}

#[derive(Default)]
struct LineFilter<'a> {
    skipped: Skipped<'a>,
    defined: FxHashSet<&'a str>,
    item: Option<Item>,
}

/// A top-level item that may go on in the next line.
#[derive(Default)]
struct Item {
    open_brackets: usize,
    awaits_body: bool,
    /// Its last line ended where more must follow.
    is_cut: bool,
    /// A debugger's session may print a function twice.
    is_repeat: bool,
}

impl<'a> LineFilter<'a> {
    /// The IR of a line, between what comes before and after it.
    fn split(&mut self, line: &'a str) -> (&'a str, &'a str, &'a str) {
        let words = line.trim_start();
        if PAGERS.iter().any(|pager| words.starts_with(pager)) {
            return (line, "", "");
        }
        let goes_on = |item: &Item| {
            item.open_brackets > 0
                || item.awaits_body
                || item.is_cut
                || words.starts_with('"') && words.ends_with('"')
        };
        let (mut item, start) = match self.item.take().filter(goes_on) {
            Some(item) => (item, 0),
            None if words.is_empty() || words.starts_with(';') => return ("", line, ""),
            None => {
                let Some(start) = item_start(line) else { return (line, "", "") };
                let name = defined_name(&line[start..]);
                let is_repeat =
                    name.is_some_and(|name| !self.defined.insert(name)) && !self.skipped.runs.is_empty();
                (Item { awaits_body: name.is_some(), is_repeat, ..Item::default() }, start)
            }
        };
        let end = start + item.read(&line[start..]);
        let is_repeat = self.item.insert(item).is_repeat;
        if is_repeat { (line, "", "") } else { (&line[..start], &line[start..end], &line[end..]) }
    }
}

impl Item {
    /// Returns how much of `code` belongs to the item.
    fn read(&mut self, code: &str) -> usize {
        let is_in_body = self.open_brackets > 0 && !self.awaits_body;
        for (token, _) in tokens(code) {
            self.is_cut = matches!(token.kind, Kind::Punct(b'=' | b','));
            match token.kind {
                Kind::Punct(b'(' | b'[' | b'{') => self.open_brackets += 1,
                // A function's last line, whatever a slip has left open above it.
                Kind::Punct(b'}') if token.start == 0 && is_in_body => self.open_brackets = 0,
                Kind::Punct(b')' | b']' | b'}') => self.open_brackets = self.open_brackets.saturating_sub(1),
                _ => {}
            }
            if is_in_body
                && token.kind == Kind::Punct(b'}')
                && self.open_brackets == 0
                && code.trim_start().starts_with('}')
            {
                let rest = code[token.end..].trim_start();
                return if rest.starts_with([',', ';']) { code.len() } else { token.end };
            }
        }
        self.awaits_body &= !code.contains('{');
        code.len()
    }
}

/// A prompt may stand before the first line of a print.
fn item_start(line: &str) -> Option<usize> {
    if starts_item(line) && (defined_name(line).is_none() || !line.trim_end().ends_with(['.', '?', ':'])) {
        return Some(0);
    }
    let header =
        line.find("define ").filter(|&at| starts_item(&line[at..]) && line.trim_end().ends_with('{'));
    header.or_else(|| ["; Function Attrs:", "; ModuleID"].iter().find_map(|comment| line.find(comment)))
}

pub fn defined_name(line: &str) -> Option<&str> {
    let header = line.trim_start().strip_prefix("define ")?;
    tokens(header).find(|(token, _)| token.kind == Kind::Global).map(|(_, name)| name)
}
