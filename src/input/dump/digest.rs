//! Compares prints of a function without parsing them. The numbers of metadata and of attribute groups
//! change when other functions do, so they do not count.

use std::hash::Hasher;

use memchr::memmem;
use rustc_hash::{FxHashMap, FxHasher};

#[derive(Clone, Default)]
pub struct Digest {
    /// Of the header and its attributes, which a diff leaves out.
    pub head: Option<u64>,
    pub blocks: Vec<u64>,
}

impl Digest {
    pub fn of_function(text: &str) -> Self {
        let (head, body) = text.split_once("{\n").unwrap_or((text, ""));
        Self { head: Some(hash(head.lines(), &['!', '#'])), blocks: blocks(body, &['!', '#']) }
    }

    pub fn of_body(body: &str) -> Self {
        Self { head: None, blocks: blocks(body, &['!', '#']) }
    }

    pub fn differs_from(&self, other: &Self) -> bool {
        match self.head.zip(other.head) {
            Some((own, others)) => own != others || self.blocks != other.blocks,
            // A diff lists blocks in an order of its own.
            None => self.sum() != other.sum(),
        }
    }

    fn sum(&self) -> u64 {
        self.blocks.iter().fold(0, |sum, &block| sum.wrapping_add(block))
    }
}

/// Of each block, whatever the numbers of unnamed values: a change in one loop renumbers the others.
pub fn loose_blocks(text: &str) -> Vec<u64> {
    blocks(
        text.split_once("{\n").filter(|(head, _)| head.contains("define ")).map_or(text, |(_, body)| body),
        &['!', '#', '%'],
    )
}

/// Lines that belong to no block, such as comments and warnings, are passed over.
fn blocks(body: &str, numbered: &[char]) -> Vec<u64> {
    let mut blocks: Vec<Vec<&str>> = Vec::new();
    for line in lines(body) {
        if let Some(label) = label(line) {
            let is_nameless = numbered.contains(&'%') && label.starts_with(|c: char| c.is_ascii_digit());
            blocks.push(Vec::from_iter((!is_nameless).then_some(label)));
        } else if is_instruction(line) {
            blocks.extend(blocks.is_empty().then(Vec::new));
            blocks.last_mut().expect("one is open").push(line);
        }
    }
    blocks.into_iter().map(|lines| hash(lines.into_iter(), numbered)).collect()
}

pub fn label(line: &str) -> Option<&str> {
    if line.starts_with("  ") {
        return None;
    }
    let code = line.split("  ").next()?.split(" ;").next()?;
    code.strip_suffix(':')
        .filter(|name| name.starts_with('"') || !name.is_empty() && !name.contains([' ', ':']))
}

/// A compiler's warning quotes source lines as `  12 | text`.
pub fn is_instruction(line: &str) -> bool {
    line.starts_with("  ") && !line.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '|')
}

fn hash<'a>(lines: impl Iterator<Item = &'a str>, numbered: &[char]) -> u64 {
    let mut hasher = FxHasher::default();
    for line in lines {
        for piece in line.split(numbered) {
            hasher.write(piece.trim_start_matches(|c: char| c.is_ascii_digit()).as_bytes());
        }
    }
    hasher.finish()
}

pub fn profile_references(function: &str) -> impl Iterator<Item = &str> {
    function.split("!prof ").skip(1).filter_map(|rest| rest.split([' ', ',', '\n']).next())
}

/// What each `!prof` of `function` stands for in `module`, the print that it is part of.
pub fn weights<'a>(function: &str, module: &'a str) -> Vec<Option<&'a str>> {
    let mut references = profile_references(function).peekable();
    if references.peek().is_none() {
        return Vec::new();
    }
    let nodes = tagged_nodes(module);
    references.map(|number| nodes.get(number).copied()).collect()
}

/// The rest of the line that defines each tuple which starts with a string, as those of a profile do.
pub fn tagged_nodes(module: &str) -> FxHashMap<&str, &str> {
    let definition = |at: usize| {
        let number = &module[module[..at].rfind('\n')? + 1..at];
        Some((number, lines(&module[at..]).next()?))
    };
    let tags = memmem::find_iter(module.as_bytes(), "{!\"");
    tags.filter_map(|at| module[..at].strip_suffix(" = !"))
        .filter_map(|before| definition(before.len()))
        .collect()
}

/// As `str::lines`, and several times as fast. A dump's lines end in a bare line feed.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends =
        memchr::memchr_iter(b'\n', text.as_bytes()).chain((!text.ends_with('\n')).then_some(text.len()));
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

/// One side of a diff, with an empty line for each of the other side's.
pub fn side(diff: &str, other: char) -> String {
    let code = |line| str::strip_prefix(line, [' ', '+', '-']).filter(|_| !line.starts_with(other));
    let kept =
        |line| code(line).filter(|code| is_instruction(code) || label(code).is_some()).unwrap_or_default();
    diff.lines().map(kept).collect::<Vec<_>>().join("\n")
}
