//! The lines that LLVM puts above each print, such as `; *** IR Dump After SROAPass on f ***`.

use std::ops::Range;

use memchr::memmem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Start,
    Before,
    After,
    /// One of two files to compare.
    File,
}

/// What the pass ran on.
#[derive(Clone, Copy, Default)]
pub enum Unit<'a> {
    /// The module, or the header does not say.
    #[default]
    Any,
    /// A function or a loop in it. Some releases name the loop instead.
    Function(&'a str),
    /// Functions that call each other, with commas.
    Cycle(&'a str),
}

#[derive(Default)]
pub struct Header<'a> {
    /// Up to its closing stars.
    pub line: Range<usize>,
    /// Absent if no print of its own follows.
    pub when: Option<When>,
    pub pass: Range<usize>,
    pub unit: Unit<'a>,
    pub is_omitted: bool,
    pub is_machine: bool,
    /// In a module's diff, what it calls the function that follows.
    pub continues: Option<&'a str>,
    name: &'a str,
}

impl Header<'_> {
    /// The old pass manager describes a pass in words.
    pub fn is_legacy(&self) -> bool {
        self.name.split('<').next().is_some_and(|name| name.contains(' '))
    }
}

pub fn all(text: &str) -> Vec<Header<'_>> {
    const OPENING: &str = "*** IR ";
    let header = |at: usize| {
        let prefix = ["; ", "# ", ""].into_iter().find(|prefix| text[..at].ends_with(prefix))?;
        let start = Some(at - prefix.len()).filter(|&start| start == 0 || text[..start].ends_with('\n'))?;
        let words = at + OPENING.len();
        let (inside, trailer) = text[words..].lines().next()?.split_once(" ***")?;
        let mut header = read(inside, words);
        if let Some(name) = trailer.strip_prefix(" (function: ").and_then(|rest| rest.strip_suffix(')')) {
            header.unit = Unit::Function(name);
        }
        Some(Header {
            line: start..words + inside.len() + " ***".len(),
            is_machine: prefix == "# ",
            ..header
        })
    };
    memmem::find_iter(text.as_bytes(), OPENING).filter_map(header).collect()
}

/// `words` start at `offset`.
fn read(words: &str, offset: usize) -> Header<'_> {
    let kinds = [
        ("Dump After ", When::After),
        ("Dump Before ", When::Before),
        ("Dump At Start", When::Start),
        ("File ", When::File),
    ];
    let kind = kinds.into_iter().find_map(|(start, when)| Some((words.strip_prefix(start)?, when)));
    let Some((rest, when)) =
        kind.filter(|(rest, _)| !rest.ends_with(" filtered out") && !rest.ends_with(" (invalidated)"))
    else {
        return Header { continues: words.strip_prefix("for function "), ..Header::default() };
    };
    let start = offset + words.len() - rest.len();
    let shorter = rest.strip_suffix(" omitted because no change");
    let rest = shorter.unwrap_or(rest);
    let (name, unit) = match rest.split_once(" on ").filter(|_| when != When::File) {
        Some((name, "[module]")) => (name, Unit::Any),
        Some((name, unit)) => match unit.strip_prefix('(').and_then(|names| names.strip_suffix(')')) {
            Some(names) => (name, Unit::Cycle(names)),
            None => (name, Unit::Function(unit.rsplit_once(" in function ").map_or(unit, |(_, name)| name))),
        },
        None => (rest, Unit::Any),
    };
    Header {
        when: Some(when),
        pass: start..start + name.len(),
        unit,
        is_omitted: shorter.is_some(),
        name,
        ..Header::default()
    }
}
