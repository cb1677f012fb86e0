//! Numbers one function's metadata nodes by what they hold, and not by where a module defines them.

use std::collections::HashMap;

use super::strip_comment;
use super::tokens::{Kind, items, tokens};

/// Stands for a node whose contents are not compared.
pub const ANY_NODE: &str = "!_";
/// The other references in debug info lead to types and compile units, and so to all of it. No pass edits those.
const FOLLOWED_FIELDS: [&str; 2] = ["scope", "inlinedAt"];
/// LLVM adds or drops fields with these values when it prints a node.
const DEFAULT_VALUES: [&str; 4] = ["null", "0", "false", "\"\""];
const MAX_DEPTH: usize = 200;

pub struct Nodes<'a> {
    definitions: &'a HashMap<&'a str, &'a str>,
    /// The new reference for each of the module's.
    renamed: HashMap<&'a str, String>,
    /// As in LLVM, nodes with equal contents are one node unless they are `distinct`.
    uniqued: HashMap<String, usize>,
    /// By new number.
    pub contents: Vec<String>,
}

impl<'a> Nodes<'a> {
    pub fn new(definitions: &'a HashMap<&'a str, &'a str>) -> Self {
        Self { definitions, renamed: HashMap::new(), uniqued: HashMap::new(), contents: Vec::new() }
    }

    /// The new reference for `node`. It and the nodes that it leads to are then in `contents`.
    pub fn rename(&mut self, node: &'a str) -> String {
        self.operand(node, 0)
    }

    fn operand(&mut self, operand: &'a str, depth: usize) -> String {
        if let Some(reference) = self.renamed.get(operand) {
            return reference.clone();
        }
        let definition = match self.definitions.get(operand) {
            Some(definition) => strip_comment(definition).trim(),
            None if operand.starts_with("!{") => operand,
            None if tokens(operand).any(|token| token.kind == Kind::Node) => return "!undefined".into(),
            None => return operand.into(),
        };
        if depth == MAX_DEPTH {
            return ANY_NODE.into();
        }
        let number = match definition.strip_prefix("distinct ") {
            Some(node) => self.add_distinct(operand, node, depth),
            None => self.add_uniqued(operand, definition, depth),
        };
        self.renamed.insert(operand, format!("!{number}"));
        format!("!{number}")
    }

    fn add_distinct(&mut self, reference: &'a str, node: &'a str, depth: usize) -> usize {
        // It has its number first, because a loop's node refers to itself.
        let number = self.contents.len();
        self.contents.push(String::new());
        self.renamed.insert(reference, format!("!{number}"));
        self.contents[number] = format!("distinct {}", self.spell(node, depth + 1));
        number
    }

    fn add_uniqued(&mut self, reference: &'a str, node: &'a str, depth: usize) -> usize {
        self.renamed.insert(reference, "!cycle".into());
        let contents = self.spell(node, depth + 1);
        *self.uniqued.entry(contents).or_insert_with_key(|contents| {
            self.contents.push(contents.clone());
            self.contents.len() - 1
        })
    }

    fn spell(&mut self, node: &'a str, depth: usize) -> String {
        if let Some(tuple) = node.strip_prefix("!{").and_then(|rest| rest.strip_suffix('}')) {
            let operands: Vec<_> = items(tuple, b',').iter().map(|item| self.operand(item, depth)).collect();
            format!("!{{{}}}", operands.join(", "))
        } else if let Some((kind, fields)) = node.strip_suffix(')').and_then(|rest| rest.split_once('('))
            && fields.contains(':')
        {
            format!("{kind}({})", self.spell_fields(fields, depth).join(", "))
        } else {
            node.into()
        }
    }

    /// In alphabetical order, because a source may have them in any.
    fn spell_fields(&mut self, list: &'a str, depth: usize) -> Vec<String> {
        let mut fields: Vec<_> = items(list, b',').iter().filter_map(|field| field.split_once(':')).collect();
        fields.sort_unstable();
        let mut spelled = Vec::new();
        for (name, value) in fields {
            let value = value.trim();
            let is_followed = !value.starts_with('!') || FOLLOWED_FIELDS.contains(&name);
            if is_followed && !DEFAULT_VALUES.contains(&value) {
                spelled.push(format!("{name}: {}", self.operand(value, depth)));
            }
        }
        spelled
    }
}
