//! What is written in a block's box, and how much room that takes.

use super::geometry::Size;
use super::labels::{block_caption, shorten};
use super::picture::Mark;
use super::picture::metrics::{CODE_SIZE, GUTTER, LABEL_SIZE, PADDING, line_top, text_width};
use super::snapshot::{BlockState, Line, Snapshot};
use crate::ir::Opcode;

const COLUMNS: usize = 54;
const WRAP_COLUMN: usize = 44;
/// For one instruction.
const MOST_ROWS: usize = 5;
const TITLE_COLUMNS: usize = 44;
/// A longer block shows its head, its tail and its marked lines.
const MOST_LINES: usize = 48;
const HEAD: usize = 28;
const TAIL: usize = 12;

pub struct Listing {
    pub title: String,
    pub caption: String,
    pub text: String,
    pub marks: Vec<(u32, Mark)>,
    pub size: Size,
}

impl Listing {
    pub fn of(snapshot: &Snapshot, block: &BlockState, marks: &[Option<Mark>]) -> Self {
        let count = block.lines.len();
        let is_shown = |index: usize| {
            count <= MOST_LINES || index < HEAD || index >= count - TAIL || marks[index].is_some()
        };
        let (mut lines, mut shown_marks, mut skipped) = (Vec::new(), Vec::new(), 0);
        for (index, line) in block.lines.iter().enumerate() {
            if !is_shown(index) {
                skipped += 1;
                continue;
            }
            lines.extend((skipped > 0).then(|| format!("; … {} more", std::mem::take(&mut skipped))));
            for row in rows(line) {
                shown_marks.extend(marks[index].map(|mark| (lines.len() as u32, mark)));
                lines.push(row);
            }
        }

        let title = shorten(&block.name.plain(), TITLE_COLUMNS);
        let caption = block_caption(&snapshot.frequencies, block.id, block.is_reachable);
        let heading = text_width(&title, CODE_SIZE) + 2 * PADDING + text_width(&caption, LABEL_SIZE);
        let widest = lines.iter().map(|line| text_width(line, CODE_SIZE)).fold(heading, i32::max);
        let size = Size {
            width: (GUTTER + widest + 2 * PADDING + 1) & !1,
            height: line_top(lines.len() as u32) + PADDING,
        };
        Self { title, caption, text: lines.join("\n"), marks: shown_marks, size }
    }
}

/// Phis and terminators name blocks, which steps change, so they are wrapped. Other lines are cut.
fn rows(line: &Line) -> Vec<String> {
    let mut parts = line.text[..line.bare_length].lines().map(str::trim);
    let first = parts.next().unwrap_or_default();
    // A switch's cases are on its edges.
    let rest: Vec<_> = if first.ends_with('[') { vec!["… ]"] } else { parts.collect() };
    let text = [&[first], &rest[..]].concat().join(" ");
    let separators: &[&str] = match line.opcode {
        Opcode::Phi => &[", [ "],
        Opcode::Invoke | Opcode::CallBr => &[" to label ", " unwind label "],
        opcode if opcode.is_terminator() => &[", label "],
        _ => &[],
    };
    let spaces = separators
        .iter()
        .flat_map(|&s| text.match_indices(s))
        .map(|(at, s)| at + usize::from(s.starts_with(',')));
    let (mut rows, mut start) = (Vec::<String>::new(), 0);
    for end in spaces.chain([text.len()]) {
        let Some(piece) = text.get(start..end) else { continue };
        let is_last_row = rows.len() == MOST_ROWS;
        match rows.last_mut() {
            Some(row) if is_last_row || row.len() + piece.len() <= WRAP_COLUMN => row.push_str(piece),
            Some(_) => rows.push(format!("   {piece}")),
            None => rows.push(piece.into()),
        }
        start = end;
    }
    rows.iter().map(|row| shorten(row, COLUMNS)).collect()
}
