//! What is written in a box, and how much room that takes.

use super::detail::ALL_COLUMNS;
use super::geometry::Size;
use super::metrics::{BRIEF, CODE_SIZE, GUTTER, PADDING, line_top, text_width};
use super::picture::{FoldKind, Mark, Topic};
use super::text::{NAME_COLUMNS, abbreviate, counted, shorten};

/// The columns that a title leaves to its caption.
const TITLE_MARGIN: usize = 6;

pub struct Listing {
    pub title: String,
    pub caption: String,
    pub text: String,
    pub marks: Vec<(u32, Mark)>,
    pub notes: Vec<(u32, Topic)>,
    pub items: Vec<(u32, u32)>,
    pub size: Size,
    /// Of the whole box.
    pub mark: Option<Mark>,
    /// The whole graph would show more of the block.
    pub is_abridged: bool,
}

/// A line of a box.
pub struct Row {
    pub text: String,
    pub mark: Option<Mark>,
    /// Only of a note, which is no instruction.
    pub topic: Option<Topic>,
    /// The adapter's id for what a click on it selects.
    pub item: Option<u32>,
}

impl Row {
    pub fn plain(text: String) -> Self {
        Self { text, mark: None, topic: None, item: None }
    }
}

impl Listing {
    /// The name is shortened to suit `columns`. The rows already do.
    pub fn new(name: &str, columns: usize, caption: String, rows: &[Row]) -> Self {
        let title = shorten(&abbreviate(name, (columns - TITLE_MARGIN).min(NAME_COLUMNS)), ALL_COLUMNS);
        let heading = text_width(&title, CODE_SIZE) + 2 * PADDING + text_width(&caption, CODE_SIZE);
        let widest = rows.iter().map(|row| text_width(&row.text, CODE_SIZE)).fold(heading, i32::max);
        let size = Size {
            width: (GUTTER + widest + 2 * PADDING + 1) & !1,
            height: if rows.is_empty() { BRIEF } else { line_top(rows.len() as u32) + PADDING },
        };
        let marks = (0..).zip(rows).filter_map(|(number, row)| Some((number, row.mark?))).collect();
        let notes = (0..).zip(rows).filter_map(|(number, row)| Some((number, row.topic?))).collect();
        let items = (0..).zip(rows).filter_map(|(number, row)| Some((number, row.item?))).collect();
        let text = rows.iter().map(|row| row.text.as_str()).collect::<Vec<_>>().join("\n");
        Self { title, caption, text, marks, notes, items, size, mark: None, is_abridged: false }
    }

    /// `name` and `caption` are those of the block at which the fold is entered.
    pub(super) fn of_fold(kind: FoldKind, blocks: usize, name: &str, caption: String) -> Self {
        let blocks = counted(blocks, "block");
        let (name, text) = match kind {
            FoldKind::Stub => return Self::new(&blocks, ALL_COLUMNS, String::new(), &[]),
            FoldKind::Loop => (name, format!("; a loop of {blocks}")),
            FoldKind::ColdPath => (name, format!("; a cold path of {blocks}")),
            FoldKind::ColdEnds => ("cold ends", format!("; never coming back: {blocks}")),
        };
        Self::new(name, ALL_COLUMNS, caption, &[Row { topic: Some(Topic::Folds), ..Row::plain(text) }])
    }
}
