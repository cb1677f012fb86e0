//! What is written in a block's box, and how much room that takes.

use rustc_hash::FxHashMap;

use super::detail::{ALL_COLUMNS, Code, Detail, Rendering};
use super::diagram::{Fold, FoldKind};
use super::diff::Fate;
use super::excerpt::shown_lines;
use super::geometry::Size;
use super::labels::{NAME_COLUMNS, abbreviate, abbreviate_name, block_caption, shorten};
use super::notes::{Note, Topic};
use super::picture::Mark;
use super::picture::metrics::{BRIEF, CODE_SIZE, GUTTER, PADDING, line_top, text_width};
use super::rows::{MOST_ROWS, rows, with_short_names};
use super::snapshot::BlockState;
use crate::ir::InstId;
use crate::passes::wording::counted;

/// The columns that a title leaves to its caption.
const TITLE_MARGIN: usize = 6;
/// In one place.
const MOST_NOTES: usize = 8;

pub struct Listing {
    pub title: String,
    pub caption: String,
    pub text: String,
    pub marks: Vec<(u32, Mark)>,
    pub notes: Vec<(u32, Topic)>,
    pub size: Size,
    /// The step adds, changes or removes something in the block, whether that shows or not.
    pub is_edited: bool,
    /// The whole graph would show more of the block.
    pub is_abridged: bool,
}

/// A line of a box: its text, its mark and, for a note, its topic.
type Row = (String, Option<Mark>, Option<Topic>);

impl Listing {
    /// `twin` is the block on the step's other side.
    pub fn of(
        block: &BlockState,
        twin: Option<&BlockState>,
        fates: &[Fate<'_>],
        note_mark: impl Fn(&Note) -> Option<Mark>,
        detail: &Detail,
    ) -> Self {
        let Rendering { code, columns, .. } = detail.of(block.id);
        let shown = shown_lines(block, twin, fates, code);
        let (counts_gaps, most_rows) = match code {
            Code::Excerpt(excerpt) => (excerpt.counts_gaps, excerpt.rows),
            code => (code == Code::All, MOST_ROWS),
        };
        let mut notes = FxHashMap::<Option<InstId>, Vec<&Note>>::default();
        for note in
            block.notes.iter().filter(|note| counts_gaps || code != Code::None && note_mark(note).is_some())
        {
            notes.entry(note.above).or_default().push(note);
        }
        let notes_above = |inst| note_rows(notes.get(&inst).map_or(&[], Vec::as_slice), &note_mark, columns);
        let gap = |skipped: usize| (skipped > 0 && counts_gaps).then(|| (more(skipped), None, None));
        let (mut lines, mut skipped) = (notes_above(None), 0);
        for (index, line) in block.lines.iter().enumerate() {
            let above = notes_above(Some(line.inst));
            if shown[index] || above.iter().any(|row| row.1.is_some()) {
                lines.extend(gap(std::mem::take(&mut skipped)));
                lines.extend(above);
            }
            if shown[index] {
                let rows = rows(line, fates[index], columns, most_rows);
                lines.extend(rows.into_iter().map(|(text, mark)| (text, mark, None)));
            } else {
                skipped += 1;
            }
        }
        lines.extend(gap(skipped));

        let title = shorten(
            &abbreviate(&block.name.plain(), (columns - TITLE_MARGIN).min(NAME_COLUMNS)),
            ALL_COLUMNS,
        );
        let source = block.source_line.filter(|_| detail.is_shape).map(|line| format!("line {line} · "));
        let marks = fates.iter().map(|fate| fate.mark).chain(block.notes.iter().map(&note_mark));
        Self {
            is_edited: marks.flatten().any(|mark| mark != Mark::Subject),
            is_abridged: code != Code::All && (code == Code::None || shown.contains(&false)),
            ..Self::of_rows(title, source.unwrap_or_default() + &block_caption(block), &lines)
        }
    }

    /// `head` is the block at which the fold is entered.
    pub fn of_fold(head: &BlockState, fold: &Fold) -> Self {
        let blocks = counted(fold.blocks, "block");
        let name = || shorten(&abbreviate_name(&head.name.plain()), ALL_COLUMNS);
        let (title, note) = match fold.kind {
            FoldKind::Stub => return Self::of_rows(blocks, String::new(), &[]),
            FoldKind::Loop => (name(), format!("; a loop of {blocks}")),
            FoldKind::ColdPath => (name(), format!("; a cold path of {blocks}")),
            FoldKind::ColdEnds => ("cold ends".into(), format!("; never coming back: {blocks}")),
        };
        Self::of_rows(title, block_caption(head), &[(note, None, Some(Topic::Folds))])
    }

    fn of_rows(title: String, caption: String, lines: &[Row]) -> Self {
        let heading = text_width(&title, CODE_SIZE) + 2 * PADDING + text_width(&caption, CODE_SIZE);
        let widest = lines.iter().map(|line| text_width(&line.0, CODE_SIZE)).fold(heading, i32::max);
        let size = Size {
            width: (GUTTER + widest + 2 * PADDING + 1) & !1,
            height: if lines.is_empty() { BRIEF } else { line_top(lines.len() as u32) + PADDING },
        };
        let marks = (0..).zip(lines).filter_map(|(number, line)| Some((number, line.1?))).collect();
        let notes = (0..).zip(lines).filter_map(|(number, line)| Some((number, line.2?))).collect();
        let text = lines.iter().map(|line| line.0.as_str()).collect::<Vec<_>>().join("\n");
        Self { title, caption, text, marks, notes, size, is_edited: false, is_abridged: false }
    }
}

fn more(count: usize) -> String {
    format!("; … {count} more")
}

fn note_rows(notes: &[&Note], mark: impl Fn(&Note) -> Option<Mark>, columns: usize) -> Vec<Row> {
    let (shown, hidden) = notes.split_at(notes.len().min(MOST_NOTES));
    let text = |note: &Note| shorten(&format!("; {}", with_short_names(&note.text, columns)), columns);
    let rest = hidden.first().map(|note| (more(hidden.len()), None, Some(note.topic)));
    shown.iter().map(|note| (text(note), mark(note), Some(note.topic))).chain(rest).collect()
}
