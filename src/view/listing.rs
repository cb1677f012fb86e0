//! What is written in a block's box, and how much room that takes.

use super::geometry::Size;
use super::labels::{block_caption, shorten};
use super::picture::Mark;
use super::picture::metrics::{CODE_SIZE, GUTTER, LABEL_SIZE, PADDING, line_top, text_width};
use super::snapshot::{BlockState, Line, Snapshot};

const COLUMNS: usize = 60;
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
            shown_marks.extend(marks[index].map(|mark| (lines.len() as u32, mark)));
            lines.push(one_line(line));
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

fn one_line(line: &Line) -> String {
    let mut parts = line.text[..line.bare_length].lines().map(str::trim);
    let first = parts.next().unwrap_or_default();
    // A switch's cases are on its edges.
    let rest: Vec<_> = if first.ends_with('[') { vec!["… ]"] } else { parts.collect() };
    shorten(&[&[first], &rest[..]].concat().join(" "), COLUMNS)
}
