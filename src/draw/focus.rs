//! What the camera should show of a step, the most important first.

use super::geometry::Rect;
use super::metrics::{BRIEF, LINE, line_top};
use super::picture::{Block, Label, Mark, Picture};
use crate::graph::BlockId;

/// The camera can show no more than the first few.
const MOST_PARTS: usize = 200;

fn among<'a>(picture: &'a Picture, blocks: &'a [BlockId]) -> impl Iterator<Item = &'a Block> {
    blocks.iter().filter_map(|id| picture.blocks.iter().find(|block| block.id == id.as_u32()))
}

/// In a neighbourhood: the names of `blocks`, then their code, then the boxes around them.
pub fn in_neighbourhood(pictures: &[&Picture], blocks: &[BlockId]) -> Vec<Rect> {
    let bounds =
        |id: &BlockId| pictures.iter().find_map(|picture| among(picture, &[*id]).next().map(Block::bounds));
    let own: Vec<_> = blocks.iter().filter_map(bounds).collect();
    let names = own.iter().map(|&bounds| Rect { height: BRIEF, ..bounds });
    let others = pictures.iter().flat_map(|picture| &picture.blocks).map(Block::bounds);
    names.chain(own.iter().copied()).chain(others).take(MOST_PARTS).collect()
}

/// In the whole graph: those of `blocks` that come or go, then the lines that the step is about, then
/// everything else that is marked there. A fold that hides a change stands in for it.
pub fn in_whole(pictures: &[&Picture], blocks: &[BlockId]) -> Vec<Rect> {
    let mut parts: Vec<(u8, Rect)> = Vec::new();
    for picture in pictures {
        for block in among(picture, blocks) {
            let comes_or_goes = matches!(block.mark, Some(Mark::Added | Mark::Removed));
            if comes_or_goes {
                parts.push((0, block.bounds()));
            }
            parts.push((4, Rect { height: BRIEF, ..block.bounds() }));
            for &(line, mark) in &block.marks {
                let bounds = Rect { y: block.y + line_top(line), height: LINE, ..block.bounds() };
                let is_central = block.mark == Some(Mark::Subject) || mark == Mark::Removed;
                // The block's name belongs in view too, unless it is far away.
                let with_name =
                    if line < 8 { bounds.union(Rect { height: 0, ..block.bounds() }) } else { bounds };
                parts.push((if is_central { 1 } else { 3 }, with_name));
            }
        }
        let is_at_change = |from: u32| blocks.iter().any(|block| block.as_u32() == from);
        for edge in picture.edges.iter().filter(|edge| edge.mark.is_some() && is_at_change(edge.edge[0])) {
            let label = edge.label.as_ref();
            parts.extend(label.map(|&Label { x, y, width, height, .. }| (2, Rect { x, y, width, height })));
            parts.extend(Rect::around(&edge.points).map(|course| (5, course)));
        }
        let folds = picture.blocks.iter().filter(|block| block.fold.is_some() && block.mark.is_some());
        parts.extend(folds.map(|fold| (6, fold.bounds())));
    }
    parts.sort_by_key(|(importance, _)| *importance);
    parts.into_iter().take(MOST_PARTS).map(|(_, bounds)| bounds).collect()
}
