//! What a step changes in the text. Instructions keep their ids, so no search is needed.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::picture::Mark;
use super::snapshot::{BlockState, Line, Snapshot};
use crate::edit::Subject;
use crate::ir::{BlockId, InstId};

const CONTEXT: usize = 2;

/// A block's part of the diff.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Hunk {
    /// The block's label comes first.
    pub lines: Vec<DiffLine>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct DiffLine {
    pub text: String,
    pub mark: Option<Mark>,
}

/// The marks on `block`'s lines, given its `other` version. `only_here` marks a line that the other lacks.
pub fn line_marks(
    block: &BlockState,
    other: Option<&BlockState>,
    only_here: Mark,
    subject: &FxHashSet<InstId>,
) -> Vec<Option<Mark>> {
    let others = other.map_or(&[][..], |other| &other.lines);
    let pointed_at = |line: &Line| subject.contains(&line.inst).then_some(Mark::Subject);
    if block
        .lines
        .iter()
        .map(|line| (line.inst, &line.text))
        .eq(others.iter().map(|line| (line.inst, &line.text)))
    {
        return block.lines.iter().map(pointed_at).collect();
    }
    let others: FxHashMap<InstId, &String> = others.iter().map(|line| (line.inst, &line.text)).collect();
    let mark = |line: &Line| match others.get(&line.inst) {
        None => Some(only_here),
        Some(&text) if *text != line.text => Some(Mark::Changed),
        Some(_) => pointed_at(line),
    };
    block.lines.iter().map(mark).collect()
}

/// The blocks that a step changes or is about.
pub fn hunks(before: &Snapshot, after: &Snapshot, subject: &Subject) -> Vec<Hunk> {
    let subject = subject.insts.iter().copied().collect();
    let hunk = |new: &BlockState| {
        let old = before.block(new.id);
        let marks = line_marks(new, old, Mark::Added, &subject);
        let is_same =
            marks.iter().all(Option::is_none) && old.is_some_and(|old| old.lines.len() == new.lines.len());
        (!is_same).then(|| Hunk {
            lines: [vec![label(new, old.is_none().then_some(Mark::Added))], trim(merge(old, new, &marks))]
                .concat(),
        })
    };
    after.blocks.iter().filter_map(hunk).collect()
}

pub fn whole_block(snapshot: &Snapshot, block: BlockId) -> Option<Hunk> {
    let block = snapshot.block(block)?;
    let lines = block.lines.iter().flat_map(|line| text_lines(line, None));
    Some(Hunk { lines: [label(block, None)].into_iter().chain(lines).collect() })
}

fn label(block: &BlockState, mark: Option<Mark>) -> DiffLine {
    DiffLine { text: format!("{}:", block.name), mark }
}

fn text_lines(line: &Line, mark: Option<Mark>) -> impl Iterator<Item = DiffLine> + '_ {
    let indented = |(index, text)| {
        if index == 0 { format!("  {text}") } else { format!("    {}", str::trim_start(text)) }
    };
    line.text.lines().enumerate().map(indented).map(move |text| DiffLine { text, mark })
}

/// Both versions in one list, the old line before the new.
fn merge(old: Option<&BlockState>, new: &BlockState, marks: &[Option<Mark>]) -> Vec<DiffLine> {
    let kept: FxHashSet<InstId> = new.lines.iter().map(|line| line.inst).collect();
    let mut old_lines = old.iter().flat_map(|old| &old.lines).peekable();
    let mut merged = Vec::new();
    for (line, &mark) in new.lines.iter().zip(marks) {
        while let Some(gone) = old_lines.next_if(|old| !kept.contains(&old.inst)) {
            merged.extend(text_lines(gone, Some(Mark::Removed)));
        }
        match old_lines.next_if(|old| old.inst == line.inst) {
            // Of a long `switch`, only the cases that differ are marked.
            Some(old) if mark == Some(Mark::Changed) => {
                let (mut was, mut is) =
                    (text_lines(old, Some(Mark::Removed)), text_lines(line, Some(Mark::Added)));
                loop {
                    match (was.next(), is.next()) {
                        (None, None) => break,
                        (Some(was), Some(is)) if was.text == is.text => {
                            merged.push(DiffLine { mark: None, ..is })
                        }
                        (was, is) => merged.extend(was.into_iter().chain(is)),
                    }
                }
            }
            _ => merged.extend(text_lines(line, mark)),
        }
    }
    merged.extend(old_lines.flat_map(|gone| text_lines(gone, Some(Mark::Removed))));
    merged
}

/// Replaces each run of lines that are far from any mark by one ellipsis.
fn trim(lines: Vec<DiffLine>) -> Vec<DiffLine> {
    let is_near_mark = |index: usize| {
        lines
            .iter()
            .skip(index.saturating_sub(CONTEXT))
            .take(CONTEXT.min(index) + CONTEXT + 1)
            .any(|line| line.mark.is_some())
    };
    let mut kept: Vec<Option<&DiffLine>> =
        lines.iter().enumerate().map(|(index, line)| is_near_mark(index).then_some(line)).collect();
    kept.dedup_by(|next, previous| next.is_none() && previous.is_none());
    kept.into_iter()
        .map(|line| line.cloned().unwrap_or_else(|| DiffLine { text: "  ⋯".into(), mark: None }))
        .collect()
}
