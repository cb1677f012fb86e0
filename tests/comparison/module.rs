//! Finds the functions of a printed module, and the definitions that they refer to.

use std::collections::{HashMap, HashSet};

use super::tokens::{Kind, name_length, tokens};

#[derive(Default)]
pub struct Module<'a> {
    pub functions: Vec<Function<'a>>,
    pub types: HashSet<&'a str>,
    /// What follows `!7 = ` or `attributes #0 = `.
    pub definitions: HashMap<&'a str, &'a str>,
}

pub struct Function<'a> {
    pub name: &'a str,
    pub header: &'a str,
    pub blocks: Vec<Block<'a>>,
}

pub struct Block<'a> {
    /// The entry block may have none.
    pub label_line: Option<&'a str>,
    pub lines: Vec<&'a str>,
}

impl<'a> Module<'a> {
    pub fn index(ir: &'a str) -> Self {
        let mut module = Self::default();
        let mut lines = ir.lines();
        while let Some(line) = lines.next() {
            if line.starts_with("define ") {
                let body = lines.by_ref().take_while(|line| !line.starts_with('}'));
                module.functions.push(Function::new(line, body));
            } else if let Some(name) = tokens(line.strip_prefix("attributes ").unwrap_or(line)).next()
                && let Some((_, definition)) = line.split_once('=')
            {
                match name.kind {
                    Kind::Local => {
                        module.types.insert(name.text);
                    }
                    Kind::Node | Kind::AttributeGroup => {
                        module.definitions.insert(name.text, definition);
                    }
                    _ => {}
                }
            }
        }
        module
    }
}

impl<'a> Function<'a> {
    fn new(header: &'a str, body: impl Iterator<Item = &'a str>) -> Self {
        let mut blocks: Vec<Block> = Vec::new();
        for line in body.filter(|line| !line.is_empty()) {
            if label(line).is_some() {
                blocks.push(Block { label_line: Some(line), lines: Vec::new() });
            } else if let Some(block) = blocks.last_mut() {
                block.lines.push(line);
            } else {
                blocks.push(Block { label_line: None, lines: vec![line] });
            }
        }
        let name = tokens(header).find(|token| token.kind == Kind::Global).map_or("", |token| token.text);
        Self { name, header, blocks }
    }
}

impl<'a> Block<'a> {
    /// Without the `%`.
    pub fn name(&self) -> Option<&'a str> {
        label(self.label_line?)
    }
}

fn label(line: &str) -> Option<&str> {
    let (name, rest) = line.split_at(name_length(line.as_bytes()));
    rest.starts_with(':').then_some(name)
}
