//! Finds the names and references in a line of IR, and never looks inside a string.

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// `%x`, which may also be a block or a type.
    Local,
    /// `@f`
    Global,
    /// `!7`
    Node,
    /// `!dbg`
    MetadataName,
    /// `#0`
    AttributeGroup,
    Comment,
    Other,
}

pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

/// Joined again, the tokens are the line.
pub fn tokens(mut line: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        let (kind, length) = match line.as_bytes() {
            [] => return None,
            [b';', ..] => (Kind::Comment, line.len()),
            [b'"', ..] => (Kind::Other, name_length(line.as_bytes())),
            [b'%', name @ ..] => (Kind::Local, 1 + name_length(name)),
            [b'@', name @ ..] => (Kind::Global, 1 + name_length(name)),
            [b'!', name @ ..] if matches!(name, [b'0'..=b'9', ..]) => (Kind::Node, 1 + name_length(name)),
            [b'!', name @ ..] if !matches!(name, [b'"' | b'{', ..]) => {
                (Kind::MetadataName, 1 + name_length(name))
            }
            [b'#', name @ ..] if matches!(name, [b'0'..=b'9', ..]) => {
                (Kind::AttributeGroup, 1 + name_length(name))
            }
            [_, rest @ ..] => (Kind::Other, 1 + plain_length(rest)),
        };
        let (text, rest) = line.split_at(length);
        line = rest;
        Some(Token { kind, text })
    })
}

/// The length of the bare or quoted name that `text` starts with.
pub fn name_length(text: &[u8]) -> usize {
    if let [b'"', rest @ ..] = text {
        return rest.iter().position(|&byte| byte == b'"').map_or(text.len(), |inside| inside + 2);
    }
    let mut length = 0;
    while length < text.len()
        && matches!(text[length], b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'$' | b'.' | b'_')
    {
        length += 1;
    }
    length
}

fn plain_length(text: &[u8]) -> usize {
    let mut length = 0;
    while length < text.len() && !matches!(text[length], b';' | b'"' | b'%' | b'@' | b'!' | b'#') {
        length += 1;
    }
    length
}

/// The trimmed items of a list. A separator inside brackets or a string does not count.
pub fn items(list: &str, separator: u8) -> Vec<&str> {
    let mut items = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    let mut in_string = false;
    for (index, byte) in list.bytes().enumerate() {
        match byte {
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'(' | b'[' | b'{' | b'<' => depth += 1,
            b')' | b']' | b'}' | b'>' => depth -= 1,
            _ if byte == separator && depth == 0 => {
                items.push(list[start..index].trim());
                start = index + 1;
            }
            _ => {}
        }
    }
    items.push(list[start..].trim());
    items.retain(|item| !item.is_empty());
    items
}
