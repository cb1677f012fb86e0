//! Reading debug info, as far as passes need it.

use std::iter::successors;

use super::lexer::{self, Kind};
use super::{Attachment, Function, Module, Name, Value};
use crate::limits::NESTING;

impl Module {
    /// The text of one field of a node such as `!DILocation(line: 3, scope: !7)`, or of a reference to one.
    pub fn node_field<'a>(&'a self, node: &'a str, name: &str) -> Option<&'a str> {
        let text = self.node_text(node)?;
        let tokens = lexer::tokens(text).skip_while(|&(_, word)| word == "distinct").skip(1);
        let (mut start, mut depth) = (None, 0);
        for (token, word) in tokens {
            if let (Some(start), 1, "," | ")") = (start, depth, word) {
                return Some(text[start..token.start].trim());
            }
            depth += i32::from(matches!(word, "(" | "{")) - i32::from(matches!(word, ")" | "}"));
            if depth <= 0 {
                break;
            }
            if depth == 1 && token.kind == Kind::Label && word.strip_suffix(':') == Some(name) {
                start = Some(token.end);
            }
        }
        None
    }

    /// From the `!dbg` of an instruction.
    pub fn source_line(&self, attachments: &[Attachment]) -> Option<u32> {
        let node = &attachments.iter().find(|attachment| attachment.kind == "dbg")?.node;
        self.node_field(node, "line")?.parse().ok().filter(|&line| line > 0)
    }

    /// Such as `t.c:12:5, inlined at t.c:40:3`, from the `!dbg` of an instruction or a function.
    pub fn source_place(&self, attachments: &[Attachment]) -> Option<String> {
        const MOST_CALLERS: usize = 4;
        let place = |node| {
            let mut scopes = successors(Some(node), |&node| self.node_field(node, "scope")).take(NESTING);
            let file =
                self.node_field(scopes.find_map(|scope| self.node_field(scope, "file"))?, "filename")?;
            let column =
                self.node_field(node, "column").map(|column| format!(":{column}")).unwrap_or_default();
            let line = self.node_field(node, "line").filter(|&line| line != "0")?;
            Some(format!("{}:{line}{column}", Name::parse(file)?.plain()))
        };
        let node = &*attachments.iter().find(|attachment| attachment.kind == "dbg")?.node;
        let calls = successors(Some(node), |&node| self.node_field(node, "inlinedAt")).take(MOST_CALLERS + 1);
        let places: Vec<_> = calls.map_while(place).collect();
        (!places.is_empty()).then(|| places.join(", inlined at "))
    }

    /// The operations and numbers of a `!DIExpression(...)`.
    pub fn expression_words<'a>(&'a self, node: &'a str) -> Vec<&'a str> {
        let words = lexer::tokens(self.node_text(node).unwrap_or_default()).map(|(_, word)| word).skip(2);
        words.take_while(|&word| word != ")").filter(|&word| word != ",").collect()
    }
}

impl Function {
    /// What stands for a value that debug info names, after any replacements.
    pub fn survivor(&self, mut value: Value) -> Option<Value> {
        while let Value::Inst(inst) = value
            && self.block_of(inst).is_none()
        {
            value = self.insts[inst].replaced_by?;
        }
        Some(value)
    }
}
