//! The graph to lay out for one side of a step, or for both, with room in each box and label for either.

use cranelift_entity::{EntityRef, SecondaryMap};
use smallvec::{SmallVec, smallvec};

use super::embedding::Embedding;
use super::geometry::Size;
use super::layout::{Graph, Link, Node, Spacing};
use super::metrics::{LABEL_HEIGHT, LABEL_SIZE, PADDING, text_width};
use super::passages::passages;
use super::side::Side;
use crate::graph::{BlockId, Edge};

pub struct Plan {
    /// Its nodes are numbered from 0, so that a few boxes of a large function take little time.
    pub graph: Graph,
    nodes: SecondaryMap<BlockId, Option<BlockId>>,
    /// For the host and then the guest, one for each link.
    pub trails: Vec<Vec<Trail>>,
}

/// Indices into the graph's links.
pub struct Trail {
    pub links: SmallVec<[usize; 2]>,
    pub labelled: usize,
}

impl Trail {
    fn along(link: usize) -> Self {
        Self { links: smallvec![link], labelled: link }
    }
}

fn label_size(text: &str) -> Size {
    Size { width: (text_width(text, LABEL_SIZE) + 2 * PADDING + 3) & !1, height: LABEL_HEIGHT }
}

impl Plan {
    /// Blocks from the id `first_new` on were made by steps.
    pub fn of(
        host: &Side<'_>,
        guest: Option<(&Side<'_>, &Embedding)>,
        first_new: usize,
        spacing: Spacing,
    ) -> Self {
        let sides = || [host].into_iter().chain(guest.map(|(guest, _)| guest));
        let mut plan = Self {
            graph: Graph { nodes: Vec::new(), links: Vec::new(), spacing },
            nodes: SecondaryMap::new(),
            trails: Vec::new(),
        };
        let is_hosts_alone = guest.is_none_or(|(_, embedding)| embedding.is_exact);
        let is_on_edge = passages(&host.diagram, if is_hosts_alone { first_new } else { usize::MAX });
        let guests_entry = guest.map(|(guest, _)| guest.diagram.nodes[0].id);
        let entry = guests_entry.filter(|&entry| host.diagram.node(entry).is_none());
        let mut boxes = Vec::new();
        for id in
            entry.into_iter().chain(sides().flat_map(|side| side.diagram.nodes.iter().map(|node| node.id)))
        {
            if plan.nodes[id].is_none() {
                let sizes = sides().filter_map(|side| Some(side.listings[side.diagram.position(id)?].size));
                let block = BlockId::new(boxes.len());
                let size = sizes.fold(Size::default(), Size::covering);
                plan.graph.nodes.push(Node { block, size, is_on_edge: is_on_edge[id] });
                plan.nodes[id] = Some(block);
                boxes.push(id);
            }
        }
        plan.add_links(&boxes, host, guest);
        for (side, trails) in sides().zip(&plan.trails) {
            for (label, trail) in side.labels.iter().zip(trails) {
                if let Some(size) = label.as_deref().map(label_size) {
                    let room = &mut plan.graph.links[trail.labelled].label;
                    *room = Some(size.covering(room.unwrap_or_default()));
                }
            }
        }
        plan
    }

    /// The graph's node for a box of either side.
    pub fn node(&self, id: BlockId) -> BlockId {
        self.nodes[id].expect("each box has a node")
    }

    /// A box has the host's links, and then those of the guest that have no course.
    fn add_links(&mut self, boxes: &[BlockId], host: &Side<'_>, guest: Option<(&Side<'_>, &Embedding)>) {
        let guests_links =
            || guest.into_iter().flat_map(|(guest, embedding)| guest.diagram.links().zip(&embedding.courses));
        let mut strays = vec![Vec::new(); boxes.len()];
        for ((node, link), _) in guests_links().filter(|(_, course)| course.is_none()) {
            strays[self.node(node.id).index()].push(link.to);
        }
        let mut first_own = Vec::new();
        let mut next_stray = Vec::new();
        for (&id, strays) in boxes.iter().zip(strays) {
            let own = host.diagram.node(id).map_or(&[][..], |node| &node.links);
            first_own.push(self.graph.links.len());
            next_stray.push(self.graph.links.len() + own.len());
            let own = own.iter().map(|link| (link.to, link.exit().falls_through));
            for (to, falls_through) in own.chain(strays.into_iter().map(|to| (to, false))) {
                self.graph.links.push(Link {
                    from: self.node(id),
                    to: self.node(to),
                    label: None,
                    falls_through,
                });
            }
        }

        let number = |edge: Edge| first_own[self.node(edge.from).index()] + edge.index;
        let own = host
            .diagram
            .nodes
            .iter()
            .flat_map(|node| (0..node.links.len()).map(|index| Edge { from: node.id, index }));
        let hosts = own.map(|edge| Trail::along(number(edge))).collect();
        let guests = guests_links().map(|((node, _), course)| match course {
            Some(course) => Trail {
                links: course.edges.iter().copied().map(number).collect(),
                labelled: number(course.labelled),
            },
            None => {
                let next = &mut next_stray[self.node(node.id).index()];
                *next += 1;
                Trail::along(*next - 1)
            }
        });
        self.trails = vec![hosts, guests.collect()];
    }
}
