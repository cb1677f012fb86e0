//! A run of attributes, taken apart. The text stays what is printed.

use std::iter::from_fn;
use std::ops::Range;

use smol_str::{SmolStr, format_smolstr};

use super::Module;
use super::lexer::{self, Kind};

/// Each key with its value: what `key(...)`, `"key"="..."` or `align N` holds, or nothing for a bare word.
#[derive(Default)]
pub struct AttributeSet(Vec<(SmolStr, SmolStr)>);

impl AttributeSet {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(key, _)| key.as_str())
    }

    pub fn number(&self, key: &str) -> Option<u64> {
        lexer::unsigned(self.get(key)?)
    }
}

impl Module {
    /// Each distinct text is read once, when it is first asked about.
    pub fn attribute_set(&self, text: &str) -> &AttributeSet {
        self.attribute_sets.get(text).unwrap_or_else(|| {
            let pairs = written(text).map(|attribute| (attribute.key.into(), attribute.value.into()));
            self.attribute_sets.insert(text.into(), Box::new(AttributeSet(pairs.collect())))
        })
    }
}

/// One attribute in a text.
struct Written<'t> {
    key: &'t str,
    value: &'t str,
    span: Range<usize>,
}

fn written(text: &str) -> impl Iterator<Item = Written<'_>> {
    let mut tokens = lexer::tokens(text).peekable();
    from_fn(move || {
        let (first, key) = tokens.next()?;
        let (last, value) = match tokens.peek().map(|(token, _)| *token) {
            Some(open) if open.kind == Kind::Punct(b'(') => {
                let mut depth = 0;
                let (close, _) = tokens.find(|&(_, word)| {
                    depth += i32::from(word == "(") - i32::from(word == ")");
                    depth == 0
                })?;
                (close, &text[open.end..close.start])
            }
            Some(next) if next.kind == Kind::Punct(b'=') => tokens.nth(1)?,
            Some(next) if next.kind == Kind::Int => tokens.next()?,
            Some(_) if matches!(key, "section" | "partition" | "code_model" | "gc") => tokens.next()?,
            _ => (first, ""),
        };
        Some(Written {
            key: key.trim_matches('"'),
            value: if value.starts_with('"') { value.trim_matches('"') } else { value },
            span: first.start..last.end,
        })
    })
}

/// For a text that is read only once, as by the parser.
pub(super) fn attribute_in<'t>(text: &'t str, key: &str) -> Option<&'t str> {
    if !text.contains(key) {
        return None;
    }
    written(text).find(|attribute| attribute.key == key).map(|attribute| attribute.value)
}

pub(super) fn each_attribute(text: &str) -> impl Iterator<Item = &str> {
    written(text).map(|attribute| &text[attribute.span])
}

/// `text` without the attributes whose key is chosen.
pub fn without_attributes(text: &str, is_chosen: impl Fn(&str) -> bool) -> SmolStr {
    let kept = written(text).filter(|attribute| !is_chosen(attribute.key));
    kept.map(|attribute| &text[attribute.span]).collect::<Vec<_>>().join(" ").into()
}

/// `text` with `align bytes`, in the place of any alignment that it had.
pub fn with_alignment(text: &str, bytes: u64) -> SmolStr {
    match written(text).find(|attribute| attribute.key == "align") {
        Some(Written { span, .. }) => {
            format_smolstr!("{}align {bytes}{}", &text[..span.start], &text[span.end..])
        }
        None if text.is_empty() => format_smolstr!("align {bytes}"),
        None => format_smolstr!("{text} align {bytes}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_attributes_are_rewritten() {
        let text = "returned align 4 byval({ i8, i32 }) \"not-returned\"=\"align 4\"";
        assert_eq!(
            without_attributes(text, |key| key == "returned"),
            "align 4 byval({ i8, i32 }) \"not-returned\"=\"align 4\""
        );
        assert_eq!(
            with_alignment(text, 16),
            "returned align 16 byval({ i8, i32 }) \"not-returned\"=\"align 4\""
        );
        assert_eq!(with_alignment("noundef", 8), "noundef align 8");
    }

    #[test]
    fn a_type_keeps_the_quotes_of_its_name() {
        let module = Module::index("").unwrap();
        assert_eq!(module.attribute_set("byval(%\"a::b\")").get("byval"), Some("%\"a::b\""));
    }

    #[test]
    fn a_text_is_read_once() {
        let module = Module::index("").unwrap();
        let [one, other] = [(); 2].map(|()| module.attribute_set("noundef range(i32 0, 8) align 16"));
        assert!(std::ptr::eq(one, other));
        assert_eq!(
            (one.get("range"), one.number("align"), one.has("i32")),
            (Some("i32 0, 8"), Some(16), false)
        );
    }
}
