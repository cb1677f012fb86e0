//! A print as the words that count when it is compared with another.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::input::dump::{is_instruction, is_number, label};
use crate::ir::lexer::{Kind, tokens};
use crate::ir::{Addition, Function, Module, Name, Printer};

/// Kinds of attachment that are debug info.
const DEBUG_INFO: [&str; 2] = ["!dbg", "!DIAssignID"];

pub struct Listing {
    /// The entry, or a loop's preheader, comes first.
    pub blocks: Vec<Block>,
}

pub struct Block {
    /// With its `%`.
    pub name: String,
    pub lines: Vec<Line>,
}

pub struct Line {
    /// To show.
    pub text: String,
    pub words: Vec<Word>,
}

#[derive(Clone, PartialEq)]
pub enum Word {
    /// A value or a block, which the other print may call something else.
    Local(String),
    Fixed(String),
}

/// What both prints can be held to.
pub struct Standard<'a> {
    /// The one that the pass started from.
    pub module: &'a Module,
    /// Both have their modules. Otherwise the numbers of metadata mean nothing.
    pub has_metadata: bool,
}

impl Listing {
    pub fn of_function(module: &Module, function: &Function, standard: &Standard<'_>) -> Self {
        let text = Printer::stable(module, function).capture(Printer::function);
        let entry = format!("{}:", function.block_name(function.entry()));
        // A nameless entry is printed without its label.
        let body = text.lines().skip(1).skip_while(|&line| line == entry);
        let count = module.entry_count(function).filter(|_| standard.has_metadata);
        let count = count.map(|count| format!("  entry count {count}"));
        let lines = [&*entry].into_iter().chain(count.as_deref()).chain(body);
        Self::read(lines, &Reader::new(module, function.additions(), standard))
    }

    pub fn of_loop<'t>(lines: impl Iterator<Item = &'t str>, standard: &Standard<'_>) -> Self {
        Self::read(lines, &Reader::new(standard.module, &[], standard))
    }

    fn read<'t>(lines: impl Iterator<Item = &'t str>, reader: &Reader<'_>) -> Self {
        let mut blocks = Vec::<(String, Vec<String>)>::new();
        for line in lines.filter(|line| !is_debug_info(line)) {
            if !is_instruction(line) {
                blocks.extend(label(line).map(|name| (format!("%{name}"), Vec::new())));
                continue;
            }
            // A loop's preheader may be a nameless entry.
            blocks.extend(blocks.is_empty().then(Default::default));
            let (_, texts) = blocks.last_mut().expect("a block is open");
            match texts.last_mut().filter(|_| line.starts_with("   ") || line.starts_with("  ]")) {
                Some(begun) => begun.extend([" ", line.trim()]),
                None => texts.push(line.trim().into()),
            }
        }
        let line = |text: String| Line { words: reader.words(&text), text };
        let block = |(name, texts): (_, Vec<_>)| Block { name, lines: texts.into_iter().map(line).collect() };
        Self { blocks: blocks.into_iter().map(block).collect() }
    }
}

fn is_debug_info(line: &str) -> bool {
    line.trim_start().starts_with("#dbg_") || line.contains("call void @llvm.dbg.")
}

struct Reader<'a> {
    module: &'a Module,
    additions: &'a [Addition],
    standard: &'a Standard<'a>,
    /// They are spelled like values.
    types: FxHashSet<&'a str>,
}

impl<'a> Reader<'a> {
    fn new(module: &'a Module, additions: &'a [Addition], standard: &'a Standard<'a>) -> Self {
        let definitions = standard.module.source.lines().filter(|line| line.starts_with('%'));
        let names = definitions.filter_map(|line| Some(line.split_once(" = type ")?.0));
        Self {
            module,
            additions,
            standard,
            types: names.filter(|name| name[1..].parse::<u32>().is_err()).collect(),
        }
    }

    fn words(&self, text: &str) -> Vec<Word> {
        let mut words = Vec::new();
        let mut rest = tokens(text).peekable();
        while let Some((token, word)) = rest.next() {
            let is_kind = token.kind == Kind::Meta && !is_number(word);
            let node = rest.next_if(|&(_, next)| is_kind && is_number(next));
            let fixed: Cow<'_, str> = match (token.kind, node) {
                (Kind::Local, _) if !self.types.contains(word) => {
                    words.push(Word::Local(word.into()));
                    continue;
                }
                (Kind::Hash, _) => continue,
                (_, Some(_)) if !self.standard.has_metadata || DEBUG_INFO.contains(&word) => {
                    words.pop();
                    continue;
                }
                (_, Some((_, node))) if word == "!prof" => self.contents(node).into(),
                (Kind::Meta, _) if is_number(word) => "!".into(),
                (Kind::Global, _) => self.global(word),
                _ => word.into(),
            };
            words.push(Word::Fixed(fixed.into()));
        }
        words
    }

    fn contents(&self, node: &str) -> String {
        self.module.node_operands(node).unwrap_or_default().join(", ")
    }

    /// The name of a new variable, such as a switch's table, depends on a counter that no print shows.
    fn global<'w>(&self, word: &'w str) -> Cow<'w, str> {
        let is_new = |name: &Name| self.standard.module.global(name).is_none();
        let Some(name) = Name::parse(&word[1..]).filter(is_new) else { return word.into() };
        if name.text().starts_with("llvm.") {
            return word.into();
        }
        let added = self.additions.iter().find_map(|addition| match addition {
            Addition::Global { name: added, text } if *added == name => Some(&**text),
            _ => None,
        });
        let definition = added.or_else(|| Some(&self.module.source[self.module.global(&name)?.span.clone()]));
        match definition.filter(|_| self.standard.has_metadata).and_then(|text| text.split_once(" constant "))
        {
            Some((_, contents)) => {
                contents.split(", align ").next().unwrap_or(contents).trim().to_owned().into()
            }
            None => name.text().trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').to_owned().into(),
        }
    }
}
