//! A layout of one side of a step, and the pictures that are drawn from it.

use cranelift_entity::SecondaryMap;

use super::embedding::Course;
use super::geometry::{Point, Rect, Size};
use super::labels::edge_explanation;
use super::layout::{self, Graph, Layout, Link, Node};
use super::lens::Overlay;
use super::listing::Listing;
use super::passages::passages;
use super::picture::metrics::{LABEL_HEIGHT, LABEL_SIZE, PADDING, text_width};
use super::picture::{Arrow, Block, Label, LoopOutline, Picture, Role};
use super::side::Side;
use super::snapshot::{BlockState, Snapshot};
use crate::ir::{BlockId, Edge};

/// The graph to lay out, in which each box and label has room for the guest's version too.
pub struct Plan {
    pub graph: Graph,
    first_links: SecondaryMap<BlockId, usize>,
}

fn exits(snapshot: &Snapshot) -> impl Iterator<Item = (&BlockState, usize)> {
    snapshot.blocks.iter().flat_map(|block| (0..block.exits.len()).map(move |index| (block, index)))
}

fn label_size(text: String) -> Size {
    Size { width: (text_width(&text, LABEL_SIZE) + 2 * PADDING + 3) & !1, height: LABEL_HEIGHT }
}

impl Plan {
    /// Blocks from the id `first_new` on were made by steps.
    pub fn of(host: &Side<'_>, first_new: usize) -> Self {
        let (mut links, mut first_links) = (Vec::new(), SecondaryMap::new());
        for block in &host.snapshot.blocks {
            first_links[block.id] = links.len();
            for (index, exit) in block.exits.iter().enumerate() {
                links.push(Link {
                    from: block.id,
                    to: exit.to,
                    label: host.label(block, index).map(label_size),
                });
            }
        }
        let is_on_edge = passages(host.snapshot, first_new);
        let node = |(block, listing): (&BlockState, &Listing)| Node {
            block: block.id,
            size: listing.size,
            is_on_edge: is_on_edge[block.id],
        };
        let nodes = host.snapshot.blocks.iter().zip(&host.listings).map(node).collect();
        Self { graph: Graph { nodes, links }, first_links }
    }

    pub fn make_room(&mut self, guest: &Side<'_>, courses: &[Course]) {
        for node in &mut self.graph.nodes {
            if let Some(position) = guest.snapshot.position(node.block) {
                node.size = node.size.covering(guest.listings[position as usize].size);
            }
        }
        for ((block, index), course) in exits(guest.snapshot).zip(courses) {
            if let Some(size) = guest.label(block, index).map(label_size) {
                let link = self.link(course.labelled);
                let label = &mut self.graph.links[link].label;
                *label = Some(size.covering(label.unwrap_or_default()));
            }
        }
    }

    fn link(&self, edge: Edge) -> usize {
        self.first_links[edge.from] + edge.index
    }

    /// `courses` are those of a guest; the host has none.
    pub fn picture(&self, layout: &Layout, side: &Side<'_>, courses: Option<&[Course]>) -> Picture {
        let (snapshot, heat) = (side.snapshot, Heat::of(side.snapshot));
        let route = |edge| &layout.routes[self.link(edge)];
        let arrow = |(number, (block, index)): (usize, (&BlockState, usize))| {
            let own = [Edge { from: block.id, index }];
            let (edges, labelled) =
                courses.map_or((&own[..], own[0]), |all| (&all[number].edges[..], all[number].labelled));
            let mut points = route(edges[0]).points.clone();
            edges[1..]
                .iter()
                .for_each(|&e| pass_through(&mut points, layout.boxes[e.from], &route(e).points));
            arrow(side, &heat, block, index, points, route(labelled).label)
        };
        let outline = |outline: &layout::Outline| {
            Some(LoopOutline {
                bounds: outline.bounds,
                header: snapshot.position(outline.first)?,
                depth: outline.depth as u32,
                irreducible: outline.is_irreducible,
            })
        };
        let block =
            |(state, listing): (&BlockState, _)| block(side, &heat, state, listing, layout.boxes[state.id]);
        Picture {
            function: snapshot.function.clone(),
            width: layout.size.width,
            height: layout.size.height,
            blocks: snapshot.blocks.iter().zip(&side.listings).map(block).collect(),
            edges: exits(snapshot).enumerate().map(arrow).collect(),
            loops: layout.outlines.iter().filter_map(outline).collect(),
        }
    }
}

/// Draws an edge on through the place of a block that its side lacks.
fn pass_through(points: &mut Vec<Point>, bounds: Rect, onward: &[Point]) {
    let (enters, leaves) = (points.pop().unwrap_or_default(), onward[0]);
    let middle = bounds.y + bounds.height / 2;
    if enters[1] > bounds.y {
        // A back edge comes from the side.
        points.push([leaves[0], enters[1]]);
    } else if enters[0] != leaves[0] {
        points.extend([[enters[0], middle], [leaves[0], middle]]);
    }
    points.extend(&onward[1..]);
}

fn block(side: &Side<'_>, heat: &Heat, state: &BlockState, listing: &Listing, bounds: Rect) -> Block {
    let (snapshot, Rect { x, y, width, height }) = (side.snapshot, bounds);
    let frequency = state.frequency;
    let (count, evidence) = state.tally.and_then(|tally| tally.known()).unzip();
    let dominator = state.dominator.filter(|_| snapshot.overlays.contains(&Overlay::Dominators));
    Block {
        id: state.id.as_u32(),
        name: state.name.plain(),
        x,
        y,
        width,
        height,
        title: listing.title.clone(),
        caption: listing.caption.clone(),
        text: listing.text.clone(),
        marks: listing.marks.clone(),
        mark: side.block_mark(state, listing),
        reachable: state.is_reachable,
        frequency: frequency.to_f64(),
        count: count.map(|count| count as f64),
        heat: heat.at(frequency.log2()),
        evidence,
        notes: listing.notes.clone(),
        dominator: dominator.and_then(|dominator| snapshot.position(dominator)),
        fresh: state.is_fresh,
        folded: state.fold.is_some(),
    }
}

fn arrow(
    side: &Side<'_>,
    heat: &Heat,
    block: &BlockState,
    index: usize,
    points: Vec<Point>,
    label: Option<Rect>,
) -> Arrow {
    let exit = &block.exits[index];
    let label = label.zip(side.label(block, index)).map(|(Rect { x, y, width, height }, text)| Label {
        x,
        y,
        width,
        height,
        text,
        why: if block.fold.is_some() { String::new() } else { edge_explanation(exit) },
    });
    let position = |block| side.snapshot.position(block).expect("an edge joins blocks of its function");
    let probability = exit.chance.probability.to_f64();
    let (count, evidence) = exit.tally.and_then(|tally| tally.known()).unzip();
    let role = match (exit.in_tree, exit.counter) {
        (Some(false), _) | (_, Some(_)) => Some(Role::Counter),
        (Some(true), _) => Some(Role::Tree),
        _ => exit.is_critical.then_some(Role::Critical),
    };
    Arrow {
        from: position(block.id),
        to: position(exit.to),
        points,
        label,
        mark: side.edge_mark(block, index),
        probability,
        count: count.map(|count| count as f64),
        heat: heat.at(block.frequency.log2() + probability.log2()),
        evidence,
        role,
    }
}

/// A logarithmic scale from a sixteenth of the entry's frequency to the hottest block's.
struct Heat {
    hottest: f64,
}

impl Heat {
    const COLDEST: f64 = -4.0;

    fn of(snapshot: &Snapshot) -> Self {
        // Without a loop nothing is really hot.
        Self { hottest: snapshot.blocks.iter().map(|block| block.frequency.log2()).fold(1.5, f64::max) }
    }

    fn at(&self, log2: f64) -> f32 {
        (((log2 - Self::COLDEST) / (self.hottest - Self::COLDEST)).clamp(0.0, 1.0) * 100.0).round() as f32
            / 100.0
    }
}
