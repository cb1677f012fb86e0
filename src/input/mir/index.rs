//! Finds the machine functions in a text, and reads none of them.

use std::ops::Range;

use memchr::memmem;

use super::body::{Form, has_blocks, is_label, lines};
use crate::ir::Name;

pub const PRINT_START: &str = "# Machine code for function ";
const PRINT_END: &str = "# End machine code for function ";
/// Of blocks that were pasted alone.
const NAMELESS: &str = "fragment";

pub struct Listing {
    pub name: String,
    /// It has the blocks, and in a print what comes before them.
    pub span: Range<usize>,
    pub form: Form,
}

#[derive(Default)]
pub struct Contents {
    /// The module at the head of a `.mir` file.
    pub ir: Option<Range<usize>>,
    /// Those that have a block.
    pub functions: Vec<Listing>,
}

/// A report that has a function's IR, and after it a print, is taken for its IR.
pub fn is_machine_code(text: &str) -> bool {
    let is_first = |(at, _): (usize, &str)| starting(&text[..at], "define ").next().is_none();
    // The page loads the full module for machine code.
    !cfg!(lean)
        && (starting(text, PRINT_START).next().is_some_and(is_first)
            || starting(text, "body:").any(|(_, line)| is_body_key(line))
            || starts_with_block(text))
}

pub fn contents(text: &str, span: Range<usize>) -> Contents {
    let own = &text[span.clone()];
    let starts: Vec<_> = starting(own, PRINT_START).map(|(start, _)| span.start + start).collect();
    let ends = starts.iter().skip(1).copied().chain([span.end]);
    let prints = starts.iter().zip(ends).filter_map(|(&start, end)| printed_function(text, start..end));
    let mut contents = Contents { ir: None, functions: prints.collect() };
    if starts.is_empty() {
        contents = documents(own, span.start);
    }
    if contents.functions.is_empty() && starts_with_block(own) {
        // Only a dump gives each probability a second time, in percent.
        let is_printed = own.contains("%)") || own.contains("; predecessors: ");
        let form = if is_printed { Form::Print } else { Form::File };
        let end = ["...", "---"].iter().filter_map(|mark| starting(own, mark).next()).map(|(at, _)| at).min();
        let span = span.start..end.map_or(span.end, |end| span.start + end);
        contents.functions.push(Listing { name: NAMELESS.into(), span, form });
    }
    contents.functions.retain(|listing| has_blocks(&text[listing.span.clone()]));
    contents
}

/// The function that is printed in `span`, in a diff too.
pub fn printed_function(text: &str, span: Range<usize>) -> Option<Listing> {
    let own = &text[span.clone()];
    let start = memmem::find(own.as_bytes(), PRINT_START.as_bytes())?;
    let heading = own[start + PRINT_START.len()..].lines().next().unwrap_or_default();
    let name = heading.rsplit_once(':').map_or(heading, |(name, _)| name);
    let end = memmem::rfind(own.as_bytes(), PRINT_END.as_bytes()).filter(|&end| end > start);
    let line_start = |at: usize| span.start + own[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let span = line_start(start)..end.map_or(span.end, line_start);
    Some(Listing { name: name.into(), span, form: Form::Print })
}

/// The lines that start with `words` after any indentation, each with where the words are.
fn starting<'a>(text: &'a str, words: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    let is_first =
        |&at: &usize| matches!(text[..at].trim_end_matches([' ', '\t']).bytes().last(), None | Some(b'\n'));
    let found = memmem::find_iter(text.as_bytes(), words).filter(is_first);
    found.map(|at| (at, text[at..].lines().next().unwrap_or_default()))
}

/// IR may have a label `body:` too.
fn is_body_key(line: &str) -> bool {
    line.strip_prefix("body:").is_some_and(|value| value.trim_start().starts_with('|'))
}

fn starts_with_block(text: &str) -> bool {
    lines(text).next().is_some_and(|(_, line)| is_label(line))
}

/// A file is YAML, of which three things matter: the first document, and each other's `name` and `body`.
fn documents(text: &str, offset: usize) -> Contents {
    let indent_of = |line: &str| line.len() - line.trim_start().len();
    let mut contents = Contents::default();
    let mut document = Document::default();
    let mut lines = text.split_inclusive('\n').scan(offset, |end, line| {
        *end += line.len();
        Some((*end, line))
    });
    let mut next = lines.next();
    while let Some((end, line)) = next {
        next = lines.next();
        let key = line.trim();
        let is_module = key.strip_prefix("---").is_some_and(|rest| rest.trim_start().starts_with('|'));
        if key.starts_with("---") || key == "..." {
            contents.functions.extend(std::mem::take(&mut document).listing());
        } else if let Some(name) = key.strip_prefix("name:") {
            document.names.push((indent_of(line), unquoted(name)));
        }
        if is_module || is_body_key(key) {
            let mut scalar = end..end;
            let is_inside = |inner: &str| indent_of(inner) > indent_of(line) || inner.trim().is_empty();
            while let Some((end, _)) = next.filter(|&(_, inner)| is_inside(inner)) {
                (scalar.end, next) = (end, lines.next());
            }
            if is_module {
                contents.ir = Some(scalar);
            } else {
                document.body = Some((indent_of(line), scalar));
            }
        }
    }
    contents.functions.extend(document.listing());
    contents
}

/// Each key comes with its indentation. A stack slot has a `name` too, further in.
#[derive(Default)]
struct Document {
    names: Vec<(usize, String)>,
    body: Option<(usize, Range<usize>)>,
}

impl Document {
    fn listing(self) -> Option<Listing> {
        let (indent, span) = self.body?;
        let name = self.names.into_iter().find(|(own, _)| *own == indent).map(|(_, name)| name);
        Some(Listing { name: name.unwrap_or(NAMELESS.into()), span, form: Form::File })
    }
}

fn unquoted(scalar: &str) -> String {
    let scalar = scalar.trim();
    let inside = |quote: char| Some(scalar.strip_prefix(quote)?.rsplit_once(quote)?.0);
    match (inside('\''), inside('"')) {
        (Some(text), _) => text.replace("''", "'"),
        // What LLVM escapes in a name, it spells `\x01` here and `\01` in IR.
        (_, Some(text)) => {
            let spelling = format!("\"{}\"", text.replace("\\\"", "\\22").replace("\\x", "\\"));
            Name::parse(&spelling).map(|name| name.plain()).unwrap_or_default()
        }
        _ => scalar.split(" #").next().unwrap_or_default().trim_end().into(),
    }
}
