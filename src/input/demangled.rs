//! Compiler Explorer may write demangled names without quotes: `call i32 @ns::square(int)(i32 %x)`.

/// Longer than any name that a person would paste.
const LONGEST: usize = 2000;

/// The text with such names in quotes. Nothing if it has none.
pub fn quote(text: &str) -> Option<String> {
    let (mut quoted, mut rest) = (String::new(), text);
    while let Some(at) = rest.find(['@', '"']) {
        let (before, after) = rest.split_at(at + 1);
        quoted += before;
        let length =
            if before.ends_with('"') { after.find('"').map_or(0, |end| end + 1) } else { name_length(after) };
        let (name, onward) = after.split_at(length);
        if before.ends_with('@') && name.contains(['(', ':', '<', ' ']) {
            quoted.extend(["\"", name, "\""]);
        } else {
            quoted += name;
        }
        rest = onward;
    }
    quoted += rest;
    (quoted != text).then_some(quoted)
}

/// A function's name ends where its last bracket opens, and any other where a word ends.
fn name_length(text: &str) -> usize {
    let phrases = ["operator ", "vtable for ", "typeinfo for ", "typeinfo name for ", "guard variable for "];
    let start = phrases.iter().find(|phrase| text.starts_with(**phrase)).map_or(0, |phrase| phrase.len());
    let (mut depth, mut last_open) = (0usize, None);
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
