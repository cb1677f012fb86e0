//! Metadata nodes, taken apart. A debug build's IR is mostly metadata, so a node is read only when it is first
//! asked for, and then once.

use std::ops::Range;

use smol_str::SmolStr;

use super::lexer::{self, Kind};
use super::{Module, wrap_unsigned};

/// A tuple such as `!{!"tag", i32 1, !2}`, or a specialised node such as `!DILocation(line: 3, scope: !7)`.
pub struct Node {
    /// Such as `DILocation`. Empty for a tuple.
    pub kind: SmolStr,
    pub operands: Vec<NodeOperand>,
}

pub struct NodeOperand {
    /// Empty unless it is a field of a specialised node.
    label: SmolStr,
    /// Such as `i32 1`, `!"tag"` or `!2`.
    pub text: SmolStr,
    /// The value of an integer with a type, read as unsigned.
    pub integer: Option<u128>,
}

impl NodeOperand {
    fn new(label: &str, text: &str) -> Self {
        Self { label: label.into(), text: text.into(), integer: typed_integer(text) }
    }

    /// The bits of an integer's type.
    pub fn width(&self) -> Option<u32> {
        self.text
            .strip_prefix('i')?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
            .filter(|bits| (1..=128).contains(bits))
    }

    /// What stands between the quotes of `!"text"`.
    pub fn string(&self) -> Option<&str> {
        self.text.strip_prefix("!\"")?.strip_suffix('"')
    }
}

fn typed_integer(text: &str) -> Option<u128> {
    let (bits, digits) = text.strip_prefix('i')?.split_once(char::is_whitespace)?;
    let value = match digits.trim_start() {
        "true" => 1,
        "false" => 0,
        digits => lexer::integer(digits)?,
    };
    Some(wrap_unsigned(value, bits.parse().ok().filter(|&bits| bits > 0)?))
}

impl Node {
    /// Reads the node that `text` starts with.
    fn parse(text: &str) -> Option<Self> {
        let mut tokens = lexer::tokens(text).skip_while(|&(_, word)| word == "distinct");
        let kind = tokens.next()?.1.strip_prefix('!')?;
        tokens.next().filter(|&(_, open)| open == if kind.is_empty() { "{" } else { "(" })?;
        let mut operands = Vec::new();
        let mut label = "";
        let mut span: Option<Range<usize>> = None;
        let mut depth = 0;
        for (token, word) in tokens {
            if depth == 0 && matches!(word, "," | "}" | ")") {
                operands.extend(span.take().map(|span| NodeOperand::new(label, &text[span])));
                if word != "," {
                    return Some(Self { kind: kind.into(), operands });
                }
                label = "";
            } else if depth == 0 && token.kind == Kind::Label {
                label = word.trim_end_matches(':');
            } else {
                depth += i32::from(matches!(word, "(" | "[" | "{" | "<"));
                depth -= i32::from(matches!(word, ")" | "]" | "}" | ">"));
                span.get_or_insert(token.start..token.end).end = token.end;
            }
        }
        None
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.operands.iter().map(|operand| operand.text.as_str())
    }

    /// The string that a tuple starts with, such as `branch_weights`.
    pub fn tag(&self) -> Option<&str> {
        self.operands.first()?.string()
    }

    /// Those operands that are integers, cut to 64 bits.
    pub fn integers(&self) -> impl Iterator<Item = u64> {
        self.operands.iter().filter_map(|operand| Some(operand.integer? as u64))
    }

    pub fn field(&self, label: &str) -> Option<&str> {
        self.operands.iter().find(|operand| operand.label == label).map(|operand| operand.text.as_str())
    }
}

impl Module {
    /// `node` is a reference such as `!12`, or a node written in place.
    pub fn node(&self, node: &str) -> Option<&Node> {
        self.nodes.get(node).or_else(|| {
            let parsed = Node::parse(self.node_text(node)?)?;
            Some(self.nodes.insert(node.into(), Box::new(parsed)))
        })
    }

    /// The text of each operand.
    pub fn node_operands(&self, node: &str) -> Option<Vec<&str>> {
        Some(self.node(node)?.texts().collect())
    }

    pub fn node_field(&self, node: &str, label: &str) -> Option<&str> {
        self.node(node)?.field(label)
    }
}

#[cfg(test)]
mod tests {
    use crate::ir::Module;

    #[test]
    fn tuples_and_specialised_nodes_are_read_once() {
        let module = Module::index(
            "!0 = !{!\"branch_weights\", !\"expected\", i32 -1, i1 true, !{i32 7, i32 8}}\n\
             !1 = distinct !DISubprogram(name: \"a, b)\", flags: DIFlagA | DIFlagB, line: 3)",
        )
        .unwrap();
        let weights = module.node("!0").unwrap();
        assert!(std::ptr::eq(weights, module.node("!0").unwrap()));
        assert_eq!(weights.tag(), Some("branch_weights"));
        assert_eq!(weights.integers().collect::<Vec<_>>(), [u32::MAX.into(), 1]);
        assert_eq!(module.node_operands(&weights.operands[4].text).unwrap(), ["i32 7", "i32 8"]);

        let fields = ["name", "flags", "line", "scope"].map(|label| module.node_field("!1", label));
        assert_eq!(fields, [Some("\"a, b)\""), Some("DIFlagA | DIFlagB"), Some("3"), None]);
    }
}
