//! Makes text fit a box.

use std::borrow::Cow;

use unicode_width::UnicodeWidthChar;

pub const NAME_COLUMNS: usize = 36;

/// At most `columns` wide, on one line, and free of characters that XML forbids.
pub fn shorten(text: &str, columns: usize) -> String {
    if text.len() <= columns && text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return text.into();
    }
    let mut short = String::new();
    let mut width = 0;
    let mut fitting = 0;
    for c in text.chars() {
        let c = if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { '\u{fffd}' } else { c };
        width += c.width().unwrap_or(1);
        if width > columns {
            short.truncate(fitting);
            return short + "…";
        }
        short.push(c);
        if width < columns {
            fitting = short.len();
        }
    }
    short
}

pub fn abbreviate_name(name: &str) -> Cow<'_, str> {
    abbreviate(name, NAME_COLUMNS)
}

/// Keeps both ends of a long name: a mangled one, or one made from it, differs from others at the end.
pub fn abbreviate(name: &str, columns: usize) -> Cow<'_, str> {
    if name.len() <= columns {
        return name.into();
    }
    match name.char_indices().rev().nth(columns / 2 - 1) {
        Some((tail, _)) if name.chars().count() > columns => {
            (shorten(&name[..tail], columns / 2) + &name[tail..]).into()
        }
        _ => name.into(),
    }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
