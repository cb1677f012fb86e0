//! Finds one side of a step inside the other, so that both can be drawn from one layout.
//!
//! An edge of the guest may be a path of the host's through blocks that the guest lacks. A split has
//! its Before wholly inside its After, and a merge the reverse.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::diagram::{Diagram, Node};
use crate::graph::{BlockId, Edge};

/// The host's links along which one link of the guest is drawn. Each is a box and a number among its links.
pub struct Course {
    pub edges: SmallVec<[Edge; 2]>,
    /// The one of them that has its label.
    pub labelled: Edge,
}

pub struct Embedding {
    /// One for each link of the guest, box by box. A link without one is added to the host's.
    pub courses: Vec<Option<Course>>,
    /// The host's layout does for both as it is, outlines and the sides of a branch included.
    pub is_exact: bool,
}

struct Embedder<'a> {
    guest: &'a Diagram<'a>,
    host: &'a Diagram<'a>,
    /// The host's blocks that the guest lacks, by their terminators.
    moved: FxHashMap<u32, &'a Node<'a>>,
}

impl Embedding {
    /// If it `must_be_exact` and is not, there is none, which is found without a search for each link.
    pub fn of(guest: &Diagram<'_>, host: &Diagram<'_>, must_be_exact: bool) -> Option<Self> {
        let extra = host.nodes.iter().filter(|node| guest.node(node.id).is_none());
        let moved = extra.filter_map(|node| Some((node.terminator()?, node))).collect();
        let embedder = Embedder { guest, host, moved };
        let mut embedding = Self { courses: Vec::new(), is_exact: true };
        for node in &guest.nodes {
            let twin = host.node(node.id);
            embedding.is_exact &=
                twin.is_some_and(|twin| host.graph.cycle(twin.block.id) == guest.graph.cycle(node.block.id));
            embedding.add(&embedder, node, twin);
            if must_be_exact && !embedding.is_exact {
                return None;
            }
        }
        Some(embedding)
    }

    /// How many links the host lacks.
    pub fn strays(&self) -> usize {
        self.courses.iter().filter(|course| course.is_none()).count()
    }

    fn add(&mut self, embedder: &Embedder<'_>, node: &Node<'_>, twin: Option<&Node<'_>>) {
        let moved = node.terminator().and_then(|branch| embedder.moved.get(&branch).copied());
        let branching = twin.and_then(|twin| {
            let branching = moved.unwrap_or(twin);
            Some((branching, embedder.passage(node.id, branching.id)?))
        });
        let Some((branching, lead)) = branching else {
            self.is_exact = false;
            self.courses.extend(node.links.iter().map(|_| None));
            return;
        };
        let course = |index: usize, end: BlockId| {
            let labelled = Edge { from: branching.id, index };
            let onward = embedder.onward(branching.links[index].to, end)?;
            Some(Course { edges: lead.iter().copied().chain([labelled]).chain(onward).collect(), labelled })
        };
        let is_alike = branching.links.len() == node.links.len();
        let first = self.courses.len();
        self.courses.extend(
            node.links.iter().enumerate().map(|(index, link)| is_alike.then(|| course(index, link.to))?),
        );

        if self.courses[first..].iter().all(Option::is_some) {
            return;
        }

        // No two labels may stand on one link.
        let mut free: Vec<_> = (0..branching.links.len())
            .filter(|&index| !is_alike || self.courses[first + index].is_none())
            .collect();
        for (found, link) in
            self.courses[first..].iter_mut().zip(&node.links).filter(|(found, _)| found.is_none())
        {
            let direct = free.iter().find(|&&index| branching.links[index].to == link.to);
            *found = direct
                .filter(|_| node.links.len() > 1)
                .into_iter()
                .chain(&free)
                .find_map(|&index| course(index, link.to));
            free.retain(|&index| found.as_ref().is_none_or(|found| found.labelled.index != index));
            self.is_exact &= found.is_some() && node.links.len() == 1;
        }
    }
}

impl Embedder<'_> {
    /// The rest of a course that has reached `start`.
    fn onward(&self, start: BlockId, end: BlockId) -> Option<Vec<Edge>> {
        (start == end || self.guest.node(start).is_none()).then(|| self.passage(start, end))?
    }

    /// The shortest way from `start` to `end` that passes none of the guest's boxes in between.
    fn passage(&self, start: BlockId, end: BlockId) -> Option<Vec<Edge>> {
        if start == end {
            return Some(Vec::new());
        }
        let mut queue = VecDeque::from([(start, Vec::new())]);
        let mut seen = FxHashSet::default();
        while let Some((from, way)) = queue.pop_front() {
            for (index, link) in self.host.node(from)?.links.iter().enumerate() {
                let extended = || [&way[..], &[Edge { from, index }]].concat();
                if link.to == end {
                    return Some(extended());
                }
                if self.guest.node(link.to).is_none() && seen.insert(link.to) {
                    queue.push_back((link.to, extended()));
                }
            }
        }
        None
    }
}
