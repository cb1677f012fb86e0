//! The colours of a machine instruction, of which a box may show any piece.

use std::ops::Range;

use crate::draw::TokenClass;
use crate::ir::lexer::{Kind, Token, tokens};

pub fn highlight(line: &str) -> Vec<(Range<usize>, TokenClass)> {
    // A target's instructions have a capital. Flags and a register's class have none.
    let is_opcode = |start: usize, word: &str| {
        word.contains(|c: char| c.is_ascii_uppercase()) && !line[..start].ends_with([':', '(', '.'])
    };
    let span = |(token, text): (Token, &str)| {
        let class = match token.kind {
            Kind::Local | Kind::Comdat => TokenClass::Value,
            Kind::Global => TokenClass::Global,
            Kind::Int | Kind::Float => TokenClass::Number,
            Kind::Word if is_opcode(token.start, text) => TokenClass::Opcode,
            Kind::Word => TokenClass::Keyword,
            _ => return None,
        };
        Some((token.start..token.end, class))
    };
    tokens(line).filter_map(span).collect()
}
