//! Compiler Explorer may write demangled names without quotes: `call i32 @ns::square(int)(i32 %x)`. The label of
//! a block that was inlined from such a function has its name too: `ns::square(int).exit:`.

use rustc_hash::FxHashSet;

/// Longer than any name that a person would paste.
const LONGEST: usize = 2000;

/// The text with such names in quotes. Nothing if it has none.
pub fn quote(text: &str) -> Option<String> {
    let locals: FxHashSet<_> = text.lines().filter_map(demangled_local).collect();
    let longest = locals.iter().map(|name| name.len()).max().unwrap_or(0);
    let mut quoted = String::new();
    for line in text.split_inclusive('\n') {
        let mut rest = line;
        if let Some(label) = demangled_local(line).filter(|_| !line.trim_start().starts_with('%')) {
            let (indent, code) = line.split_at(line.len() - line.trim_start().len());
            quoted.extend([indent, "\"", label, "\""]);
            rest = &code[label.len()..];
        }
        while let Some(at) = rest.find(['@', '%', '$', '"']) {
            let (before, after) = rest.split_at(at + 1);
            let length = match rest.as_bytes()[at] {
                b'"' => after.find('"').map_or(0, |end| end + 1),
                b'%' => local_length(after, &locals, longest),
                b'$' if at > 0 && !before.ends_with("($") => 0,
                _ => name_length(after),
            };
            let (name, onward) = after.split_at(length);
            let quotes = if !before.ends_with('"') && is_demangled(name) { "\"" } else { "" };
            quoted.extend([before, quotes, name, quotes]);
            rest = onward;
        }
        quoted += rest;
    }
    (quoted != text).then_some(quoted)
}

fn is_demangled(name: &str) -> bool {
    name.contains(['(', ':', '<', ' '])
}

/// The label or the value that a line defines, if its name is demangled.
fn demangled_local(line: &str) -> Option<&str> {
    let code = line.split(';').next()?.trim();
    let name = match code.strip_prefix('%') {
        Some(assignment) => assignment.split_once(" = ")?.0,
        None => code.strip_suffix(':')?,
    };
    (is_demangled(name) && !name.contains(['"', '%']) && name.len() <= LONGEST).then_some(name)
}

/// Of the longest of `locals` that `text` starts with.
fn local_length(text: &str, locals: &FxHashSet<&str>, longest: usize) -> usize {
    let is_end = |&end: &usize| text.as_bytes().get(end).is_none_or(|next| b" ,)]\n".contains(next));
    (1..=longest.min(text.len())).rev().filter(is_end).find(|&end| locals.contains(&text[..end])).unwrap_or(0)
}

/// A function's name ends where its last bracket opens, and any other where a word ends.
fn name_length(text: &str) -> usize {
    let phrases = ["operator ", "vtable for ", "typeinfo for ", "typeinfo name for ", "guard variable for "];
    let start = phrases.iter().find(|phrase| text.starts_with(**phrase)).map_or(0, |phrase| phrase.len());
    let mut depth = 0usize;
    let mut last_open = None;
    for (at, c) in text.char_indices().skip(start).take(LONGEST) {
        let is_operator = || text[..at].trim_end_matches(['<', '>', '-', '=']).ends_with("operator");
        match c {
            '<' | '>' if is_operator() => {}
            '(' | '<' | '[' | '{' => {
                last_open = if depth == 0 { (c == '(').then_some(at) } else { last_open };
                depth += 1;
            }
            ')' | '>' | ']' | '}' if depth > 0 => depth -= 1,
            ' ' if depth == 0 && [" const", " &"].iter().any(|word| text[at..].starts_with(word)) => {}
            '\n' | '"' => return if depth == 0 { last_open.unwrap_or(at) } else { 0 },
            ' ' | ',' | ')' | '>' | ']' | '}' if depth == 0 => return last_open.unwrap_or(at),
            ':' if depth == 0 => last_open = None,
            _ => {}
        }
    }
    0
}
