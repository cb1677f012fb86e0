//! Finds one side of a step inside the other, so that both can be drawn from one layout.
//!
//! The guest has no block that the host lacks, and each of its edges is a path of the host's through
//! blocks that the guest lacks. A split has its Before inside its After, and a merge the reverse.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::snapshot::{BlockState, Snapshot};
use crate::ir::{BlockId, Edge, InstId};

/// The host's edges along which one edge of the guest is drawn.
pub struct Course {
    pub edges: SmallVec<[Edge; 2]>,
    /// The one of them that has its label.
    pub labelled: Edge,
}

impl Course {
    fn along(edge: Edge) -> Self {
        Self { edges: [edge].into_iter().collect(), labelled: edge }
    }
}

/// A course for each edge of `guest`, block by block. Outlines are shared too, so the cycles must agree.
pub fn embed(guest: &Snapshot, host: &Snapshot) -> Option<Vec<Course>> {
    let ghosts = host.blocks.iter().filter(|block| guest.block(block.id).is_none());
    let moved: FxHashMap<InstId, &BlockState> = ghosts.filter_map(|b| Some((b.terminator()?, b))).collect();
    let mut courses = Vec::new();
    for block in &guest.blocks {
        let twin = host.block(block.id).filter(|twin| twin.cycle == block.cycle)?;
        let branching = block.terminator().and_then(|inst| moved.get(&inst)).unwrap_or(&twin);
        let lead = passage(guest, host, block.id, branching.id)?;
        for (index, exit) in block.exits.iter().enumerate() {
            let index = if branching.exits.len() == block.exits.len() {
                index
            } else {
                let leads_there = |to| onward(guest, host, to, exit.to).is_some();
                branching.exits.iter().position(|e| leads_there(e.to)).filter(|_| block.exits.len() == 1)?
            };
            let mut course = Course::along(Edge { from: branching.id, index });
            course.edges.insert_many(0, lead.iter().copied());
            course.edges.extend(onward(guest, host, branching.exits[index].to, exit.to)?);
            courses.push(course);
        }
    }
    Some(courses)
}

/// The rest of a course that has reached `start`.
fn onward(guest: &Snapshot, host: &Snapshot, start: BlockId, end: BlockId) -> Option<Vec<Edge>> {
    (start == end || guest.block(start).is_none()).then(|| passage(guest, host, start, end))?
}

/// The shortest way from `start` to `end` that passes none of the guest's blocks in between.
fn passage(guest: &Snapshot, host: &Snapshot, start: BlockId, end: BlockId) -> Option<Vec<Edge>> {
    if start == end {
        return Some(Vec::new());
    }
    let (mut queue, mut seen) = (VecDeque::from([(start, Vec::new())]), FxHashSet::default());
    while let Some((from, way)) = queue.pop_front() {
        for (index, exit) in host.block(from)?.exits.iter().enumerate() {
            let extended = || [&way[..], &[Edge { from, index }]].concat();
            if exit.to == end {
                return Some(extended());
            }
            if guest.block(exit.to).is_none() && seen.insert(exit.to) {
                queue.push_back((exit.to, extended()));
            }
        }
    }
    None
}
