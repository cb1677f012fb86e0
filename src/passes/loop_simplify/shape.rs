//! The three parts of the simplified form.

use super::gathered::{Gathered, Goal};
use crate::analysis::{LoopId, LoopRole};
use crate::edit::graph::{Lcssa, Refusal, Split, check_split_predecessors, distinct};
use crate::edit::{Edit, Subject};
use crate::ir::BlockId;
use crate::passes::why::why;

pub fn make_preheader(edit: &mut Edit<'_>, id: LoopId) {
    let function = edit.function();
    let loops = edit.loops();
    if loops.preheader(function, id).is_none() {
        let header = loops.header(id);
        let entering = loops.entering(function, id).collect();
        split_off(edit, id, Goal::Preheader, header, entering);
    }
}

/// An exit is dedicated if only the loop leads to it.
pub fn dedicate_exits(edit: &mut Edit<'_>, id: LoopId) {
    for exit in edit.loops().exits(edit.function(), id) {
        let function = edit.function();
        let loops = edit.loops();
        let outsider = function.predecessors(exit).find(|&from| !loops.contains(id, from));
        if let Some(outsider) = outsider {
            let exiting = function.predecessors(exit).filter(|&from| loops.contains(id, from)).collect();
            split_off(edit, id, Goal::Exit { outsider }, exit, exiting);
        }
    }
}

pub fn make_one_back_edge(edit: &mut Edit<'_>, id: LoopId) {
    let function = edit.function();
    let loops = edit.loops();
    let header = loops.header(id);
    let sources = loops.latches(function, id).collect::<Vec<_>>();
    if sources.len() == 1 {
        return;
    }
    let Some(preheader) = loops.preheader(function, id) else {
        let why = why!(header, back_edges = sources.len(); "No single back edge for {header}",
            "The loop at {header} keeps its {back_edges} back edges: LLVM joins them only where there is \
             a preheader.");
        return edit.decide(why.refused());
    };
    let allowed =
        function.predecessors(header).try_for_each(|from| Refusal::if_indirect(function, from, header));
    match allowed {
        Err(refusal) => refuse(edit, header, Goal::BackEdge, header, refusal),
        Ok(()) => edit.step(|edit| {
            let split =
                Split { block: edit.merge_back_edges(header, preheader), role: LoopRole::Latch, rest: None };
            gathered(edit, header, Goal::BackEdge, header, sources, split)
        }),
    }
}

/// Leads the edges from `sources` to `block` through a new block, and says whether that could be done.
pub fn split_off(edit: &mut Edit<'_>, id: LoopId, goal: Goal, block: BlockId, sources: Vec<BlockId>) -> bool {
    let header = edit.loops().header(id);
    if let Err(refusal) = check_split_predecessors(edit.function(), block, &sources) {
        refuse(edit, header, goal, block, refusal);
        return false;
    }
    edit.step(|edit| {
        let split = edit.split_predecessors(block, &sources, goal.suffix(), Lcssa::Ignore);
        match goal {
            Goal::Preheader => place_after_a_source(edit, split.block, &sources, id),
            Goal::OuterLoop { .. } => {
                let outer = edit.loops().parent(id).expect("the split has made a loop");
                place_after_a_source(edit, split.block, &sources, outer);
            }
            Goal::Exit { .. } | Goal::BackEdge => {}
        }
        gathered(edit, header, goal, block, sources, split)
    });
    true
}

fn refuse(edit: &mut Edit<'_>, header: BlockId, goal: Goal, block: BlockId, refusal: Refusal) {
    let why = why!(header, noun = goal.noun(), refusal; "No {noun} for {header}",
        "The loop at {header} gets no {noun}: {refusal}.");
    edit.decide(why.about(Subject { insts: Vec::from_iter(refusal.culprit()), ..block.into() }).refused());
}

/// Keeps the new block out of the middle of the loop's text, and if it can, right in front of it.
fn place_after_a_source(edit: &mut Edit<'_>, new: BlockId, sources: &[BlockId], id: LoopId) {
    let function = edit.function();
    let loops = edit.loops();
    if !sources.iter().any(|&from| function.next_block(from) == Some(new)) {
        let borders_loop =
            |&&from: &&BlockId| function.next_block(from).is_some_and(|next| loops.contains(id, next));
        edit.move_block(new, *sources.iter().find(borders_loop).unwrap_or(&sources[0]));
    }
}

fn gathered(
    edit: &Edit<'_>,
    header: BlockId,
    goal: Goal,
    block: BlockId,
    sources: Vec<BlockId>,
    split: Split,
) -> Gathered {
    let edges = sources.len();
    let sources = distinct(sources.into_iter());
    let phis = edit.function().phis(split.block).collect();
    Gathered { header, goal, block, sources, edges, split, phis }
}
