//! Metadata stays text. Profile nodes are read when they are asked for.

use smol_str::SmolStr;

use super::lexer::{Kind, Lexer};
use super::{Function, InstId, Module, Value};

/// `!kind node`, where `node` is `!12` or a node written in place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attachment {
    pub kind: SmolStr,
    pub node: SmolStr,
}

/// An operand of a debug record, or a `metadata` argument.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Metadata {
    Node(SmolStr),
    Value(Value),
    ArgList(Vec<Value>),
}

/// `#dbg_value(...)` and its kin. A record sits before an instruction and is not one.
#[derive(Clone, Debug)]
pub struct DebugRecord {
    pub kind: SmolStr,
    pub operands: Vec<Metadata>,
}

impl Module {
    /// The `branch_weights` of a terminator, if there is one for each successor.
    pub fn branch_weights(&self, function: &Function, terminator: InstId) -> Option<Vec<u32>> {
        let weights =
            self.tagged_numbers(&function.inst(terminator).attachments, "prof", "branch_weights")?;
        let complete = weights.len() == function.successor_slots(terminator).len();
        complete.then(|| weights.into_iter().map(|weight| weight as u32).collect())
    }

    pub fn entry_count(&self, function: &Function) -> Option<u64> {
        let count = *self.tagged_numbers(&function.attachments, "prof", "function_entry_count")?.first()?;
        // Sample profiles write -1 for "no samples".
        (count != u64::MAX).then_some(count)
    }

    /// The `irr_loop` weight that a profile gave to the block that ends in `terminator`.
    pub fn irreducible_header_weight(&self, function: &Function, terminator: InstId) -> Option<u64> {
        let attachments = &function.inst(terminator).attachments;
        self.tagged_numbers(attachments, "irr_loop", "loop_header_weight")?.first().copied()
    }

    /// The numbers of a node such as `!{!"tag", i32 1, i32 2}`.
    fn tagged_numbers(&self, attachments: &[Attachment], kind: &str, tag: &str) -> Option<Vec<u64>> {
        let node = &attachments.iter().find(|attachment| attachment.kind == kind)?.node;
        let text = self.node_text(node)?;
        let mut lexer = Lexer::new(text, 0);
        let (mut found_tag, mut numbers) = (None, Vec::new());
        loop {
            let token = lexer.next_token();
            let spelling = &text[token.start..token.end];
            match token.kind {
                Kind::Str => found_tag = found_tag.or(Some(spelling.trim_matches('"'))),
                Kind::Int => numbers.push(spelling.parse::<i128>().ok()? as u64),
                Kind::Punct(b'}') => return (found_tag == Some(tag)).then_some(numbers),
                Kind::Punct(b'!' | b'{' | b',') | Kind::Word => {}
                _ => return None,
            }
        }
    }
}
