//! A step's two pictures. They come from one layout, in which each box has room for both its versions.

use cranelift_entity::EntityRef;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::classic;
use super::diff::fates;
use super::geometry::{Rect, Size};
use super::labels::{edge_explanation, edge_label};
use super::layout::{self, Graph, Layout, Link, Node, Route};
use super::listing::Listing;
use super::picture::metrics::{LABEL_HEIGHT, LABEL_SIZE, LINE, PADDING, line_top, text_width};
use super::picture::{Arrow, Block, Label, LoopOutline, Mark, Picture};
use super::snapshot::{BlockState, Exit, Snapshot};
use crate::edit::Subject;
use crate::ir::{BlockId, Edge};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Style {
    Flow,
    /// Like LLVM's ViewGraph.
    Classic,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    /// Absent before the first step.
    pub before: Option<Picture>,
    pub after: Picture,
    /// What the camera should show, the most important first.
    pub focus: Vec<Rect>,
    /// `Flow` if `Classic` was asked for and is not on offer.
    pub style: Style,
    pub offers_classic: bool,
}

impl Scene {
    /// Blocks from the id `first_new` on were made by splitting edges.
    pub fn of(
        before: Option<&Snapshot>,
        after: &Snapshot,
        subject: &Subject,
        first_new: usize,
        style: Style,
    ) -> Self {
        let old = before.map(|before| Side::of(before, after, Mark::Removed, subject));
        let new = Side::of(after, before.unwrap_or(after), Mark::Added, subject);
        let (graph, first_links) = graph(old.as_ref(), &new, first_new);
        let offers_classic = classic::is_quick(&graph);
        let style = if offers_classic { style } else { Style::Flow };
        let layout = if style == Style::Classic { classic::lay_out(&graph) } else { layout::lay_out(&graph) };

        let placed = Placed { layout, first_links, after, subject };
        let (before, after) = (old.map(|old| placed.picture(old)), placed.picture(new));
        Self { focus: focus(before.as_ref(), &after), before, after, style, offers_classic }
    }
}

/// One side of a step, ready to be placed.
struct Side<'a> {
    snapshot: &'a Snapshot,
    other: &'a Snapshot,
    /// The mark of what the other side lacks.
    only_here: Mark,
    listings: Vec<Listing>,
}

impl<'a> Side<'a> {
    fn of(snapshot: &'a Snapshot, other: &'a Snapshot, only_here: Mark, subject: &Subject) -> Self {
        let pointed_at: FxHashSet<_> = subject.insts.iter().copied().collect();
        let listing = |block: &BlockState| {
            Listing::of(snapshot, block, &fates(block, other.block(block.id), only_here, &pointed_at))
        };
        Self { snapshot, other, only_here, listings: snapshot.blocks.iter().map(listing).collect() }
    }

    fn count(&self, from: BlockId, exit: &Exit) -> Option<u64> {
        self.snapshot.frequencies.count(from).map(|count| exit.chance.probability.of_rounded(count))
    }

    fn label(&self, block: &BlockState, index: usize) -> Option<String> {
        (block.exits.len() > 1)
            .then(|| edge_label(&block.exits[index], self.count(block.id, &block.exits[index])))
    }
}

/// The graph after the step, which has every block of the graph before it, and where each block's links start.
fn graph(old: Option<&Side<'_>>, new: &Side<'_>, first_new: usize) -> (Graph, Vec<usize>) {
    let (mut nodes, mut links, mut first_links) = (Vec::new(), Vec::new(), Vec::new());
    for block in &new.snapshot.blocks {
        let versions =
            [old, Some(new)].map(|side| Some((side?, side?.snapshot.position(block.id)? as usize)));
        let versions = || versions.iter().flatten();
        let size = versions().map(|(side, at)| side.listings[*at].size).fold(Size::default(), Size::covering);
        nodes.push(Node { block: block.id, size, is_on_edge: block.id.index() >= first_new });
        first_links.push(links.len());
        for (index, exit) in block.exits.iter().enumerate() {
            let texts = versions().filter_map(|(side, at)| side.label(&side.snapshot.blocks[*at], index));
            let width = texts.map(|text| (text_width(&text, LABEL_SIZE) + 2 * PADDING + 3) & !1).max();
            links.push(Link {
                from: block.id,
                to: exit.to,
                label: width.map(|width| Size { width, height: LABEL_HEIGHT }),
            });
        }
    }
    (Graph { nodes, links }, first_links)
}

struct Placed<'a> {
    layout: Layout,
    first_links: Vec<usize>,
    after: &'a Snapshot,
    subject: &'a Subject,
}

impl Placed<'_> {
    fn picture(&self, side: Side<'_>) -> Picture {
        let snapshot = side.snapshot;
        let heat = Heat::of(snapshot);
        let exits =
            snapshot.blocks.iter().flat_map(|block| (0..block.exits.len()).map(move |index| (block, index)));
        let edges = exits.map(|(block, index)| self.arrow(&side, &heat, block, index)).collect();
        let outline = |outline: &layout::Outline| {
            let header = snapshot.position(outline.first)?;
            Some(LoopOutline {
                bounds: outline.bounds,
                header,
                depth: outline.depth as u32,
                irreducible: outline.is_irreducible,
            })
        };
        let block = |(state, listing): (&BlockState, &Listing)| self.block(&side, &heat, state, listing);
        Picture {
            function: snapshot.function.clone(),
            width: self.layout.size.width,
            height: self.layout.size.height,
            blocks: snapshot.blocks.iter().zip(&side.listings).map(block).collect(),
            edges,
            loops: self.layout.outlines.iter().filter_map(outline).collect(),
        }
    }

    fn block(&self, side: &Side<'_>, heat: &Heat, state: &BlockState, listing: &Listing) -> Block {
        let Rect { x, y, width, height } = self.layout.boxes[state.id];
        let frequencies = &side.snapshot.frequencies;
        let is_edited = |other: &BlockState| {
            other.lines.len() != state.lines.len()
                || listing.marks.iter().any(|&(_, mark)| mark != Mark::Subject)
        };
        let mark = match side.other.block(state.id) {
            None => Some(side.only_here),
            Some(other) if is_edited(other) => Some(Mark::Changed),
            Some(_) => self.subject.blocks.contains(&state.id).then_some(Mark::Subject),
        };
        let log2 = frequencies.relative(state.id).log2();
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
            mark,
            reachable: state.is_reachable,
            frequency: frequencies.relative(state.id).to_f64(),
            count: frequencies.count(state.id).map(|count| count as f64),
            heat: heat.at(log2),
        }
    }

    fn arrow(&self, side: &Side<'_>, heat: &Heat, block: &BlockState, index: usize) -> Arrow {
        let exit = &block.exits[index];
        let Route { points, label } = self.route(block.id, index, exit.to);
        let mark = match side.other.block(block.id).and_then(|other| other.exits.get(index)) {
            Some(other) if other.to == exit.to => {
                (self.subject.edge == Some(Edge { from: block.id, index })).then_some(Mark::Subject)
            }
            _ => Some(side.only_here),
        };
        let label = label.zip(side.label(block, index)).map(|(Rect { x, y, width, height }, text)| Label {
            x,
            y,
            width,
            height,
            text,
            why: edge_explanation(exit),
        });
        let position = |block| side.snapshot.position(block).expect("an edge joins blocks of its function");
        let probability = exit.chance.probability.to_f64();
        Arrow {
            from: position(block.id),
            to: position(exit.to),
            points,
            label,
            mark,
            probability,
            count: side.count(block.id, exit).map(|count| count as f64),
            heat: heat.at(side.snapshot.frequencies.relative(block.id).log2() + probability.log2()),
        }
    }

    /// An edge that the step splits is drawn through the place where the new block will be.
    fn route(&self, from: BlockId, index: usize, to: BlockId) -> Route {
        let leaving = |block: BlockId, index: usize| {
            let position = self.after.position(block).expect("no step removes a block") as usize;
            (
                &self.layout.routes[self.first_links[position] + index],
                self.after.blocks[position].exits[index].to,
            )
        };
        let (first, middle) = leaving(from, index);
        let mut route = first.clone();
        if middle != to {
            let (onward, bounds) = (leaving(middle, 0).0, self.layout.boxes[middle]);
            let (enters, leaves) = (route.points.pop().unwrap_or_default(), onward.points[0]);
            let y = bounds.y + bounds.height / 2;
            route
                .points
                .extend([[enters[0], y], [leaves[0], y]].into_iter().filter(|_| enters[0] != leaves[0]));
            route.points.extend(&onward.points[1..]);
        }
        route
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
        Self {
            hottest: snapshot
                .blocks
                .iter()
                .map(|block| snapshot.frequencies.relative(block.id).log2())
                .fold(1.5, f64::max),
        }
    }

    fn at(&self, log2: f64) -> f32 {
        (((log2 - Self::COLDEST) / (self.hottest - Self::COLDEST)).clamp(0.0, 1.0) * 100.0).round() as f32
            / 100.0
    }
}

/// New blocks first, then the lines that the step is about, then everything else that is marked.
fn focus(before: Option<&Picture>, after: &Picture) -> Vec<Rect> {
    let mut parts: Vec<(u8, Rect)> = Vec::new();
    for picture in before.into_iter().chain([after]) {
        for block in &picture.blocks {
            parts.extend((block.mark == Some(Mark::Added)).then(|| (0, block.bounds())));
            for &(line, mark) in &block.marks {
                let bounds = Rect { y: block.y + line_top(line), height: LINE, ..block.bounds() };
                let is_central = block.mark == Some(Mark::Subject) || mark == Mark::Removed;
                // The block's name belongs in view too, unless it is far away.
                let with_name =
                    if line < 8 { bounds.union(Rect { height: 0, ..block.bounds() }) } else { bounds };
                parts.push((if is_central { 1 } else { 3 }, with_name));
            }
        }
        for edge in picture.edges.iter().filter(|edge| edge.mark.is_some()) {
            parts.extend(
                edge.label
                    .as_ref()
                    .map(|&Label { x, y, width, height, .. }| (2, Rect { x, y, width, height })),
            );
            let target = picture.blocks[edge.to as usize].bounds();
            parts.push((4, Rect { height: line_top(1), ..target }));
            parts.extend(Rect::around(&edge.points).map(|course| (5, course)));
        }
    }
    parts.sort_by_key(|(importance, _)| *importance);
    parts.into_iter().map(|(_, bounds)| bounds).collect()
}
