//! A block's lines of source, for a box that shows them in place of its IR.

use super::files::{Locator, Sources};
use crate::draw::text::shorten;
use crate::draw::{Code, Mark, Row, Topic};
use crate::ir::{Frame, InstId};
use crate::view::Moment;
use crate::view::diff::Fate;
use crate::view::snapshot::{BlockState, Line, Quote};

const MOST_QUOTES: usize = 24;

/// For a block's instructions, the source in the order in which the block comes to it.
pub fn quotes<'a>(moment: Moment<'a>, sources: &'a Sources) -> impl Fn(&[Line]) -> Vec<Quote> + 'a {
    let locator = Locator::new(moment, sources);
    move |lines| {
        let mut quotes = Vec::<Quote>::new();
        for (position, line) in lines.iter().enumerate() {
            let frames = moment.inst(line.inst).map(|inst| shown_frames(&locator, inst)).unwrap_or_default();
            let mut innermost = None;
            for (depth, frame) in frames.iter().enumerate() {
                let text = wording(&locator, sources, frame, depth > 0);
                innermost = quotes.iter().position(|quote| quote.text == text).or_else(|| {
                    quotes.push(Quote { text, instructions: Vec::new() });
                    Some(quotes.len() - 1)
                });
            }
            if let Some(index) = innermost {
                quotes[index].instructions.push(position);
            }
        }
        quotes
    }
}

/// The user's outermost frame, to which the code belongs, and their innermost if that is another.
fn shown_frames<'a>(locator: &Locator<'a>, inst: InstId) -> Vec<Frame<'a>> {
    let is_shown = |frame: &Frame<'a>| frame.file.is_own() || locator.given(frame.file).is_some();
    let mut own = locator.all_frames(inst).filter(is_shown);
    let innermost = own.next().or_else(|| locator.all_frames(inst).last());
    own.last().into_iter().chain(innermost).collect()
}

fn wording<'a>(locator: &Locator<'a>, sources: &Sources, frame: &Frame<'a>, is_inlined: bool) -> String {
    let arrow = if is_inlined { " ↳ " } else { "" };
    match locator.given(frame.file).and_then(|file| sources.line(file, frame.line)) {
        Some(code) => format!("{arrow}{:<3} {}", frame.line, code.trim().replace('\t', " ")),
        None => {
            let path = frame.file.name();
            format!("{arrow}{}:{}", path.rsplit(['/', '\\']).next().unwrap_or_default(), frame.line)
        }
    }
}

/// The rows of a box, and whether they leave a quote out. `fates` are those of the block's instructions.
pub fn quoted_rows(
    block: &BlockState,
    quotes: &[Quote],
    fates: &[Fate<'_>],
    code: Code,
    columns: usize,
) -> (Vec<Row>, bool) {
    let row = |quote: &Quote| Row {
        text: shorten(&quote.text, columns),
        mark: mark(quote.instructions.iter().map(|&position| fates[position].mark)),
        topic: Some(Topic::Source),
        item: quote.instructions.first().map(|&position| block.lines[position].inst.as_u32()),
    };
    let mut rows: Vec<_> = quotes.iter().map(row).collect();
    let (most, counts_gaps) = match code {
        Code::None => (0, false),
        Code::Excerpt(excerpt) => (excerpt.marked + 2 * excerpt.context, excerpt.counts_gaps),
        Code::All => (MOST_QUOTES, true),
    };
    // The window starts early enough to be full, and late enough to have the first mark.
    let first_marked = rows.iter().position(|row| row.mark.is_some()).unwrap_or(0);
    rows.drain(..(first_marked + 1).saturating_sub(most).min(rows.len()));
    rows.truncate(most);
    let hidden = quotes.len() - rows.len();
    let remark = match hidden {
        0 => quotes.is_empty().then(|| "; no line of source".into()),
        _ => Some(format!("; … {hidden} more")),
    };
    rows.extend(remark.filter(|_| counts_gaps).map(Row::plain));
    (rows, hidden > 0 || code == Code::None)
}

/// A line is added or removed only if all of its instructions are.
fn mark(mut marks: impl Iterator<Item = Option<Mark>>) -> Option<Mark> {
    let first = marks.next()?;
    marks.fold(first, |line, next| match (line, next) {
        _ if line == next => line,
        (None | Some(Mark::Subject), None | Some(Mark::Subject)) => Some(Mark::Subject),
        _ => Some(Mark::Changed),
    })
}
