//! An instruction as a few rows of a box, each with its mark.

use std::ops::Range;

use super::diff::Fate;
use super::pieces::{differing, pieces};
use super::snapshot::Line;
use crate::draw::text::{NAME_COLUMNS, abbreviate, shorten};
use crate::draw::{ALL_COLUMNS, Mark};
use crate::ir::Opcode;
use crate::ir::lexer::{self, Kind};

/// Of a phi or a branch.
const WRAP_COLUMN: usize = 44;
pub const MOST_ROWS: usize = 4;
/// Beside a name, a row has room for `label ` or for a phi's brackets and value.
const BESIDE_A_NAME: usize = 10;
const SHORTEST_NAME: usize = 8;

type Row = (String, Option<Mark>);

pub fn rows(line: &Line, fate: Fate<'_>, columns: usize, most_rows: usize) -> Vec<Row> {
    let text = line.without_metadata();
    let is_narrow = columns < ALL_COLUMNS;
    let is_given_room = line.names_blocks() || is_narrow && fate.mark.is_some();
    let width = if line.names_blocks() { columns.min(WRAP_COLUMN) } else { columns };
    if line.opcode == Opcode::Switch {
        // Its cases are on its edges.
        let value = text.split(", label ").next().unwrap_or_default();
        return vec![(shorten(&format!("{}, …", with_short_names(value, columns)), columns), fate.mark)];
    }
    if text.len() <= width && !text.contains('\n') {
        return vec![(shorten(text, columns), fate.mark)];
    }

    let own = pieces(line, text);
    let changed = fate.counterpart.map(|other| differing(&own, &pieces(other, other.without_metadata())));
    let marked = changed.filter(|range| !range.is_empty()).unwrap_or(0..own.len());
    let own: Vec<_> = own.iter().map(|piece| short_piece(line, piece, columns)).collect();
    let wrapping =
        Wrapping { width, indent: if is_narrow { "  " } else { "    " }, breaks_pieces: is_narrow };
    let rows = wrapping.wrap(line, &own, marked, fate.mark);
    let rows = wrapping.at_most(rows, if is_given_room { most_rows } else { 2 });
    rows.into_iter().map(|(row, mark)| (shorten(&row, columns), mark)).collect()
}

/// In a narrow box, a phi's value and its block share the room, so that neither is cut off.
fn short_piece(line: &Line, piece: &str, columns: usize) -> String {
    let short = with_short_names(piece, columns);
    let entry = short.rfind("[ ").map_or(0, |start| short[start..].chars().count());
    if line.opcode == Opcode::Phi && columns < ALL_COLUMNS && entry + 2 > columns {
        abbreviated(piece, ((columns - BESIDE_A_NAME) / 2).max(SHORTEST_NAME))
    } else {
        short
    }
}

struct Wrapping {
    width: usize,
    indent: &'static str,
    /// A piece that would be cut short goes on in the next row.
    breaks_pieces: bool,
}

impl Wrapping {
    fn wrap(&self, line: &Line, pieces: &[String], marked: Range<usize>, mark: Option<Mark>) -> Vec<Row> {
        let mut rows: Vec<Row> = Vec::new();
        for (index, piece) in pieces.iter().enumerate() {
            let mark = mark.filter(|_| marked.contains(&index));
            for part in self.parts(line, piece) {
                match rows.last_mut() {
                    Some(row) if row.0.len() + part.len() < self.width => {
                        *row = (format!("{} {part}", row.0), row.1.or(mark))
                    }
                    Some(_) => rows.push((format!("{}{part}", self.indent), mark)),
                    None => rows.push((part.into(), mark)),
                }
            }
        }
        rows
    }

    /// A phi's entry, and a branch's label, stay whole.
    fn parts<'a>(&self, line: &Line, piece: &'a str) -> Vec<&'a str> {
        match piece.find(" [ ") {
            _ if !self.breaks_pieces || piece.len() + self.indent.len() <= self.width => vec![piece],
            Some(entry) if line.opcode == Opcode::Phi => vec![&piece[..entry], &piece[entry + 1..]],
            _ if matches!(line.opcode, Opcode::Phi | Opcode::Br) => vec![piece],
            _ => piece.split(' ').collect(),
        }
    }

    /// The last row that is shown is the changed one, if that would be hidden.
    fn at_most(&self, mut rows: Vec<Row>, most: usize) -> Vec<Row> {
        if rows.len() > most {
            let last = rows.iter().position(|row| row.1.is_some()).unwrap_or(0).max(most - 1);
            let after = if last + 1 < rows.len() { " …" } else { "" };
            let lead = if last < most {
                self.indent.into()
            } else if self.breaks_pieces {
                "… ".into()
            } else {
                format!("{}… ", self.indent)
            };
            rows[most - 1] = (format!("{lead}{}{after}", rows[last].0.trim_start()), rows[last].1);
            rows.truncate(most);
        }
        rows
    }
}

pub fn with_short_names(code: &str, columns: usize) -> String {
    abbreviated(code, (columns - BESIDE_A_NAME).min(NAME_COLUMNS))
}

/// With no name of more than `most` columns.
fn abbreviated(code: &str, most: usize) -> String {
    if !code.contains('"') && code.split([' ', ',', '(']).all(|word| word.len() <= most) {
        return code.into();
    }
    let mut short = String::new();
    let mut copied = 0;
    let names = lexer::tokens(code).filter(|(token, _)| matches!(token.kind, Kind::Local | Kind::Global));
    for (token, name) in names.filter(|(_, name)| name.len() > most) {
        short.extend([&code[copied..token.start], &abbreviate(name, most)]);
        copied = token.end;
    }
    short + &code[copied..]
}
