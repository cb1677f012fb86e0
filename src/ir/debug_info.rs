//! Reading debug info, as far as passes need it.

use super::lexer::{self, Kind};
use super::{Function, Module, Value};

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
