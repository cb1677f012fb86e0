//! An instruction cut where it reads best: at a phi's entries, a branch's labels, a switch's cases.
//! A step usually changes one piece, and only that one is marked.

use std::ops::Range;

use super::snapshot::Line;
use crate::ir::Opcode;

/// Joined with spaces, the pieces are `text`, which is `line`'s text or the start of it.
pub fn pieces<'a>(line: &Line, text: &'a str) -> Vec<&'a str> {
    let separator = match line.opcode {
        _ if text.contains('\n') => return text.lines().map(str::trim).collect(),
        Opcode::Phi => ", [ ",
        opcode if opcode.is_terminator() => ", label ",
        _ => ", ",
    };
    let ends = text.match_indices(separator).map(|(comma, _)| comma + 1).chain([text.len()]);
    ends.scan(0, |start, end| Some(text[std::mem::replace(start, end)..end].trim_start())).collect()
}

/// The part of `pieces` that lies between what it starts and ends with in common with `others`.
pub fn differing<T: PartialEq>(pieces: &[T], others: &[T]) -> Range<usize> {
    let start = pieces.iter().zip(others).take_while(|(a, b)| a == b).count();
    let shared_end =
        pieces[start..].iter().rev().zip(others[start..].iter().rev()).take_while(|(a, b)| a == b);
    start..pieces.len() - shared_end.count()
}
