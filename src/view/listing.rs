//! The rows of a block's box: its instructions, the notes above them, and what is left out.

use rustc_hash::FxHashMap;

use super::diff::Fate;
use super::excerpt::shown_lines;
use super::labels::block_caption;
use super::marks::Marker;
use super::notes::Note;
use super::rows::{MOST_ROWS, rows, with_short_names};
use super::source::quoted_rows;
use crate::draw::text::shorten;
use crate::draw::{Code, Detail, Listing, Rendering, Row, Topic};
use crate::ir::InstId;

/// In one place.
const MOST_NOTES: usize = 8;

pub fn listing(marker: &Marker<'_>, detail: &Detail) -> Listing {
    let block = marker.block;
    let Rendering { code, columns, .. } = detail.of(block.id);
    let fates = marker.fates();
    let (rows, is_abridged) = match &block.quotes {
        Some(quotes) if !cfg!(lean) => quoted_rows(block, quotes, &fates, code, columns),
        _ => code_rows(marker, &fates, code, columns),
    };
    let source = block.source_line.filter(|_| detail.has_lines).map(|line| format!("line {line} · "));
    let attributes: String = block.attributes().map(|attribute| attribute + " · ").collect();
    let caption = source.unwrap_or_default() + &attributes + &block_caption(block);
    Listing {
        mark: marker.of_block(&fates),
        is_abridged,
        ..Listing::new(&block.title(), columns, caption, &rows)
    }
}

/// And whether the whole graph would show more.
fn code_rows(marker: &Marker<'_>, fates: &[Fate<'_>], code: Code, columns: usize) -> (Vec<Row>, bool) {
    let block = marker.block;
    let shown = shown_lines(block, marker.twin, fates, code);
    let (counts_gaps, most_rows) = match code {
        Code::Excerpt(excerpt) => (excerpt.counts_gaps, excerpt.rows),
        code => (code == Code::All, MOST_ROWS),
    };
    let mut notes = FxHashMap::<Option<InstId>, Vec<&Note>>::default();
    for note in &block.notes {
        if counts_gaps || code != Code::None && marker.of_note(note).is_some() {
            notes.entry(note.above).or_default().push(note);
        }
    }
    let notes_above = |inst| note_rows(notes.get(&inst).map_or(&[], Vec::as_slice), marker, columns);
    let gap = |skipped: usize| (skipped > 0 && counts_gaps).then(|| more(skipped, None));
    let mut lines = notes_above(None);
    let mut skipped = 0;
    for (index, line) in block.lines.iter().enumerate() {
        let mut own = if shown[index] { rows(line, fates[index], columns, most_rows) } else { Vec::new() };
        let is_beside = match (notes.get(&Some(line.inst)).map(Vec::as_slice), &mut own[..]) {
            (Some([note]), [(text, mark)]) => write_beside(text, note, columns)
                .inspect(|()| *mark = mark.or(marker.of_note(note)))
                .is_some(),
            _ => false,
        };
        let above = if is_beside { Vec::new() } else { notes_above(Some(line.inst)) };
        if shown[index] || above.iter().any(|row| row.mark.is_some()) {
            lines.extend(gap(skipped));
            lines.extend(above);
            skipped = 0;
        }
        if shown[index] {
            // Only a line table makes an instruction worth selecting.
            let item = block.source_line.map(|_| line.inst.as_u32());
            for (text, mark) in own {
                lines.push(Row { text, mark, topic: None, item });
            }
        } else {
            skipped += 1;
        }
    }
    lines.extend(gap(skipped));
    (lines, code != Code::All && (code == Code::None || shown.contains(&false)))
}

/// A belief stands beside its instruction if there is room, and then need not repeat the name.
fn write_beside(row: &mut String, note: &Note, columns: usize) -> Option<()> {
    let is_own = |&(name, _): &(&str, &str)| row.split(' ').next() == Some(name);
    let belief = note.text.split_once(": ").filter(is_own).map_or(note.text.as_str(), |(_, belief)| belief);
    let joined = format!("{row}  ; {belief}");
    (note.topic == Topic::Values && joined.chars().count() <= columns).then(|| *row = joined)
}

fn more(count: usize, topic: Option<Topic>) -> Row {
    Row { topic, ..Row::plain(format!("; … {count} more")) }
}

fn note_rows(notes: &[&Note], marker: &Marker<'_>, columns: usize) -> Vec<Row> {
    let (shown, hidden) = notes.split_at(notes.len().min(MOST_NOTES));
    let row = |note: &&Note| Row {
        text: shorten(&format!("; {}", with_short_names(&note.text, columns)), columns),
        mark: marker.of_note(note),
        topic: Some(note.topic),
        item: None,
    };
    let rest = hidden.first().map(|note| more(hidden.len(), Some(note.topic)));
    shown.iter().map(row).chain(rest).collect()
}
