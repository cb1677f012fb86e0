//! Writes a function with only what a level of strictness compares.

use std::collections::HashMap;

use super::graph::Graph;
use super::metadata::{ANY_NODE, Nodes};
use super::module::{Function, Module};
use super::tokens::{Kind, items, tokens};
use super::{Strictness, strip_comment};

const PROFILE_KINDS: [&str; 2] = ["!prof", "!irr_loop"];

pub fn write(module: &Module, function: &Function, strictness: Strictness) -> String {
    let graph = Graph::of(function);
    if strictness == Strictness::Shape {
        return shape(&graph);
    }
    let nodes = Nodes::new(&module.definitions);
    let mut writer =
        Writer { module, graph: &graph, strictness, nodes, values: HashMap::new(), text: String::new() };
    writer.line(function.header);
    if strictness == Strictness::Text {
        writer.blocks_as_printed(function);
    } else {
        writer.blocks_by_rank(function);
    }
    writer.finish()
}

fn shape(graph: &Graph) -> String {
    let mut text = String::new();
    for (rank, &block) in graph.order.iter().enumerate() {
        let successors: Vec<_> = graph.successors[block].iter().map(|&next| graph.ranks[next]).collect();
        text += &format!("{rank} -> {successors:?}\n");
    }
    text
}

struct Writer<'a> {
    module: &'a Module<'a>,
    graph: &'a Graph<'a>,
    strictness: Strictness,
    nodes: Nodes<'a>,
    /// The new name of each local, given where it first appears.
    values: HashMap<&'a str, String>,
    text: String,
}

impl<'a> Writer<'a> {
    fn blocks_as_printed(&mut self, function: &Function<'a>) {
        for (index, block) in function.blocks.iter().enumerate() {
            if index > 0 {
                self.text += "\n";
            }
            if let Some(label) = block.label_line {
                self.line(label);
            }
            for line in &block.lines {
                // LLVM remarks on some instructions, such as `gc.relocate`.
                self.line(strip_comment(line));
            }
        }
    }

    fn blocks_by_rank(&mut self, function: &Function<'a>) {
        for (rank, &block) in self.graph.order.iter().enumerate() {
            self.text += &format!("b{rank}:\n");
            for line in &function.blocks[block].lines {
                let line = strip_comment(line);
                if line.is_empty() || (self.strictness < Strictness::Metadata && is_debug_record(line)) {
                    continue;
                }
                match split_phi(line) {
                    Some((start, list)) => self.phi(start, list),
                    None => self.line(line),
                }
            }
        }
    }

    /// Writes the entries in the order of their blocks.
    fn phi(&mut self, start: &'a str, list: &'a str) {
        let mut entries = Vec::new();
        let mut attachments = Vec::new();
        for item in items(list, b',') {
            let inside = item.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or_default();
            match items(inside, b',')[..] {
                // Only an entry block can be without a label.
                [value, block] => entries.push((self.graph.rank_of(block).unwrap_or(0), value)),
                _ => attachments.push(item),
            }
        }
        entries.sort_by_key(|&(rank, _)| rank);
        self.code(start);
        for (rank, value) in entries {
            self.text += " [ ";
            self.code(value);
            self.text += &format!(", %b{rank} ]");
        }
        for attachment in attachments {
            self.text += ", ";
            self.code(attachment);
        }
        self.text += "\n";
    }

    fn line(&mut self, line: &'a str) {
        self.code(line);
        self.text += "\n";
    }

    fn code(&mut self, code: &'a str) {
        let mut metadata_kind = "";
        for token in tokens(code) {
            match token.kind {
                Kind::Local => self.local(token.text),
                Kind::AttributeGroup => self.attributes(token.text),
                Kind::Node => self.node(metadata_kind, token.text),
                Kind::MetadataName => {
                    metadata_kind = token.text;
                    self.text += token.text;
                }
                Kind::Global | Kind::Comment | Kind::Other => self.text += token.text,
            }
        }
    }

    fn local(&mut self, name: &'a str) {
        if self.strictness == Strictness::Text || self.module.types.contains(name) {
            self.text += name;
            return;
        }
        let count = self.values.len();
        self.text += self.values.entry(name).or_insert_with(|| match self.graph.rank_of(name) {
            Some(rank) => format!("%b{rank}"),
            None => format!("%v{count}"),
        });
    }

    /// In alphabetical order, because LLVM sorts a group and cfgscope copies it.
    fn attributes(&mut self, group: &str) {
        let Some(definition) = self.module.definitions.get(group) else {
            self.text += "#undefined";
            return;
        };
        let list = strip_comment(definition).trim().trim_start_matches('{').trim_end_matches('}');
        let mut attributes = items(list, b' ');
        attributes.sort_unstable();
        self.text += &attributes.join(" ");
    }

    /// `kind` has just been written, if the node is an attachment.
    fn node(&mut self, kind: &str, node: &'a str) {
        if self.strictness >= Strictness::Metadata || PROFILE_KINDS.contains(&kind) {
            self.text += &self.nodes.rename(node);
        } else if let Some(before) = self.text.strip_suffix(" !dbg ") {
            self.text.truncate(before.trim_end_matches(',').len());
        } else {
            self.text += ANY_NODE;
        }
    }

    fn finish(mut self) -> String {
        self.text += "}\n";
        for (number, contents) in self.nodes.contents.iter().enumerate() {
            self.text += &format!("!{number} = {contents}\n");
        }
        self.text
    }
}

/// Before LLVM 19, a record was a call.
fn is_debug_record(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("#dbg_") || line.trim_start_matches("tail ").starts_with("call void @llvm.dbg.")
}

/// A phi up to its type, and the rest. An array type has no space after its bracket, and an entry has.
fn split_phi(line: &str) -> Option<(&str, &str)> {
    let mut after_name = tokens(line).skip_while(|token| token.kind != Kind::Local).skip(1);
    if !after_name.next()?.text.starts_with(" = phi ") {
        return None;
    }
    Some(line.split_at(line.find(" [ ")?))
}
