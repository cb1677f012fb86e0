//! What is written in a block's box, and how much room that takes.

use rustc_hash::FxHashMap;

use super::diff::Fate;
use super::geometry::Size;
use super::labels::{NAME_COLUMNS, abbreviate_name, block_caption, shorten};
use super::notes::{Note, Topic};
use super::picture::Mark;
use super::picture::metrics::{CODE_SIZE, GUTTER, LABEL_SIZE, PADDING, line_top, text_width};
use super::pieces::{differing, pieces};
use super::snapshot::{BlockState, Line};
use crate::ir::lexer::{self, Kind};
use crate::ir::{InstId, Opcode};

const COLUMNS: usize = 56;
const WRAP_COLUMN: usize = 44;
const MOST_ROWS: usize = 4;
/// A longer block shows its head, its tail and its marked lines.
const MOST_LINES: usize = 48;
const HEAD: usize = 28;
const TAIL: usize = 12;
/// In one place.
const MOST_NOTES: usize = 8;

pub struct Listing {
    pub title: String,
    pub caption: String,
    pub text: String,
    pub marks: Vec<(u32, Mark)>,
    pub notes: Vec<(u32, Topic)>,
    pub size: Size,
}

/// A line of a box: its text, its mark and, for a note, its topic.
type Row = (String, Option<Mark>, Option<Topic>);

impl Listing {
    pub fn of(block: &BlockState, fates: &[Fate<'_>], note_mark: impl Fn(&Note) -> Option<Mark>) -> Self {
        let count = block.lines.len();
        let is_shown = |index: usize| {
            count <= MOST_LINES || index < HEAD || index >= count - TAIL || fates[index].mark.is_some()
        };
        let mut notes = FxHashMap::<Option<InstId>, Vec<&Note>>::default();
        block.notes.iter().for_each(|note| notes.entry(note.above).or_default().push(note));
        let notes_above = |inst| note_rows(notes.get(&inst).map_or(&[], Vec::as_slice), &note_mark);
        let (mut lines, mut skipped) = (notes_above(None), 0);
        for (index, line) in block.lines.iter().enumerate() {
            if !is_shown(index) {
                skipped += 1;
                continue;
            }
            lines.extend((skipped > 0).then(|| (more(std::mem::take(&mut skipped)), None, None)));
            lines.extend(notes_above(Some(line.inst)));
            lines.extend(rows(line, fates[index]).into_iter().map(|(text, mark)| (text, mark, None)));
        }

        let title = shorten(&abbreviate_name(&block.name.plain()), COLUMNS);
        let caption = block_caption(block);
        let heading = text_width(&title, CODE_SIZE) + 2 * PADDING + text_width(&caption, LABEL_SIZE);
        let widest = lines.iter().map(|line| text_width(&line.0, CODE_SIZE)).fold(heading, i32::max);
        let size = Size {
            width: (GUTTER + widest + 2 * PADDING + 1) & !1,
            height: line_top(lines.len() as u32) + PADDING,
        };
        let marks = (0..).zip(&lines).filter_map(|(number, line)| Some((number, line.1?))).collect();
        let notes = (0..).zip(&lines).filter_map(|(number, line)| Some((number, line.2?))).collect();
        let text = lines.iter().map(|line| line.0.as_str()).collect::<Vec<_>>().join("\n");
        Self { title, caption, text, marks, notes, size }
    }
}

fn more(count: usize) -> String {
    format!("; … {count} more")
}

fn note_rows(notes: &[&Note], mark: impl Fn(&Note) -> Option<Mark>) -> Vec<Row> {
    let (shown, hidden) = notes.split_at(notes.len().min(MOST_NOTES));
    let text = |note: &Note| shorten(&format!("; {}", with_short_names(&note.text)), COLUMNS);
    let rest = hidden.first().map(|note| (more(hidden.len()), None, Some(note.topic)));
    shown.iter().map(|note| (text(note), mark(note), Some(note.topic))).chain(rest).collect()
}

/// An instruction as a few rows, each with its mark.
fn rows(line: &Line, fate: Fate<'_>) -> Vec<(String, Option<Mark>)> {
    let text = line.without_metadata();
    let (width, most) = if line.names_blocks() { (WRAP_COLUMN, MOST_ROWS) } else { (COLUMNS, 2) };
    if line.opcode == Opcode::Switch {
        // Its cases are on its edges.
        let value = text.split(", label ").next().unwrap_or_default();
        return vec![(shorten(&format!("{}, …", with_short_names(value)), COLUMNS), fate.mark)];
    }
    if text.len() <= width && !text.contains('\n') {
        return vec![(shorten(text, COLUMNS), fate.mark)];
    }

    let own = pieces(line, text);
    let changed = fate.counterpart.map(|other| differing(&own, &pieces(other, other.without_metadata())));
    let marked = changed.filter(|range| !range.is_empty()).unwrap_or(0..own.len());
    let mut rows: Vec<(String, Option<Mark>)> = Vec::new();
    for (index, piece) in own.iter().map(|piece| with_short_names(piece)).enumerate() {
        let mark = fate.mark.filter(|_| marked.contains(&index));
        match rows.last_mut() {
            Some(row) if row.0.len() + piece.len() < width => {
                *row = (format!("{} {piece}", row.0), row.1.or(mark))
            }
            Some(_) => rows.push((format!("    {piece}"), mark)),
            None => rows.push((piece, mark)),
        }
    }
    if rows.len() > most {
        // The last row that is shown is the changed one, if that would be hidden.
        let last = rows.iter().position(|row| row.1.is_some()).unwrap_or(0).max(most - 1);
        let (before, after) =
            (if last >= most { "… " } else { "" }, if last + 1 < rows.len() { " …" } else { "" });
        rows[most - 1] = (format!("    {before}{}{after}", rows[last].0.trim_start()), rows[last].1);
        rows.truncate(most);
    }
    rows.into_iter().map(|(row, mark)| (shorten(&row, COLUMNS), mark)).collect()
}

fn with_short_names(code: &str) -> String {
    if !code.contains('"') && code.split([' ', ',', '(']).all(|word| word.len() <= NAME_COLUMNS) {
        return code.into();
    }
    let (mut short, mut copied) = (String::new(), 0);
    let names = lexer::tokens(code).filter(|(token, _)| matches!(token.kind, Kind::Local | Kind::Global));
    for (token, name) in names.filter(|(_, name)| name.len() > NAME_COLUMNS) {
        short.extend([&code[copied..token.start], &abbreviate_name(name)]);
        copied = token.end;
    }
    short + &code[copied..]
}
