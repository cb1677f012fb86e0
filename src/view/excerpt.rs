//! Which of a block's instructions its box shows.

use rustc_hash::FxHashSet;

use super::diff::Fate;
use super::snapshot::BlockState;
use crate::draw::{Code, Excerpt, Mark};

/// A longer block shows its head, its tail and its marked lines.
const MOST_LINES: usize = 48;
const HEAD: usize = 28;
const TAIL: usize = 12;

/// One for each of the block's lines.
pub fn shown_lines(
    block: &BlockState,
    twin: Option<&BlockState>,
    fates: &[Fate<'_>],
    code: Code,
) -> Vec<bool> {
    let count = block.lines.len();
    match code {
        Code::None => vec![false; count],
        Code::All => {
            let is_shown = |index: usize| {
                count <= MOST_LINES || index < HEAD || index >= count - TAIL || fates[index].mark.is_some()
            };
            (0..count).map(is_shown).collect()
        }
        Code::Excerpt(excerpt) => around_marks(block, twin, fates, excerpt),
    }
}

fn around_marks(
    block: &BlockState,
    twin: Option<&BlockState>,
    fates: &[Fate<'_>],
    excerpt: Excerpt,
) -> Vec<bool> {
    let count = block.lines.len();
    let mut marked: Vec<_> = (0..count).filter(|&index| fates[index].mark.is_some()).collect();
    // What the reason names comes first, and of that, what has changed.
    marked.sort_by_key(|&index| (!fates[index].is_subject, fates[index].mark == Some(Mark::Subject)));
    if marked.is_empty() {
        marked.push(first_seam(block, twin).unwrap_or(count.saturating_sub(1)));
    }
    let mut shown = vec![false; count];
    for &index in marked.iter().take(excerpt.marked) {
        shown[index.saturating_sub(excerpt.context)..count.min(index + excerpt.context + 1)].fill(true);
    }
    if excerpt.counts_gaps {
        // To say that one line is left out takes as much room as to show it.
        for index in 0..count {
            shown[index] |= (index == 0 || shown[index - 1]) && shown.get(index + 1).is_none_or(|&next| next);
        }
    }
    shown
}

/// The line above which the other side has lines that this one lacks.
fn first_seam(block: &BlockState, twin: Option<&BlockState>) -> Option<usize> {
    let own: FxHashSet<_> = block.lines.iter().map(|line| line.inst).collect();
    let gap = twin?.lines.iter().position(|line| !own.contains(&line.inst))?;
    Some(gap.min(block.lines.len().saturating_sub(1)))
}
