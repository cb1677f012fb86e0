//! Reading debug info, as far as passes need it.

use std::iter::successors;

use super::{Attachment, Function, Module, Name, Value};
use crate::limits::NESTING;

impl Module {
    /// From the `!dbg` of an instruction.
    pub fn source_line(&self, attachments: &[Attachment]) -> Option<u32> {
        self.attached(attachments, "dbg")?.field("line")?.parse().ok().filter(|&line| line > 0)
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
    pub fn expression_words(&self, node: &str) -> Vec<&str> {
        self.node_operands(node).unwrap_or_default()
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
