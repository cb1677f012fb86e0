//! Machine code as it is emitted: one column of boxes in their order. A fall-through is a straight join. A taken
//! jump is an arc, on the right if it leads down and on the left if it leads up.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_PI_2;
use std::ops::RangeInclusive;

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

use super::{Graph, Layout, Link, MARGIN, Outline, Route};
use crate::draw::geometry::{Point, Rect, Size};
use crate::draw::metrics::{BRIEF, LABEL_HEIGHT};
use crate::graph::BlockId;

/// The least between two boxes, which has room for an arrowhead.
const JOIN: i32 = 14;
/// The height that a jump takes below its box, without and with a label.
const BARE_ROW: i32 = 8;
const LABELLED_ROW: i32 = LABEL_HEIGHT + 2;
/// From a box's side to where its jumps leave it, and between two labels.
const STEM: i32 = 10;
/// From the column to the first arc, and from one arc to the next.
const FIRST_LANE: i32 = 18;
const LANE: i32 = 9;
const WIDEST_BEND: i32 = 40;
/// The straight lines that stand for a quarter of a circle.
const BEND_SEGMENTS: i32 = 6;
/// What a loop's outline adds at the sides and below, and above for its caption.
const OUTLINE: i32 = 6;
const OUTLINE_TOP: i32 = 17;

/// Boxes in a row that lie in one loop.
pub struct Stretch {
    /// Positions among the nodes.
    pub nodes: RangeInclusive<usize>,
    pub header: BlockId,
    /// From 1.
    pub depth: usize,
    pub is_irreducible: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Way {
    Up,
    Down,
    Through,
}

/// What is decided before the column has its x.
struct Rows {
    tops: Vec<i32>,
    /// For each link, the y at which it turns aside or has its label.
    turns: Vec<i32>,
    /// For each stretch.
    outlines: Vec<(i32, i32)>,
    height: i32,
}

/// The columns of all of `graphs` are as wide and at the same x, so that a block moves only up or down.
pub fn lay_out(graphs: &[(&Graph, Vec<Stretch>)]) -> Vec<Layout> {
    let nodes = graphs.iter().flat_map(|(graph, _)| &graph.nodes);
    let links = || graphs.iter().flat_map(|(graph, _)| &graph.links);
    let label_width = |way| {
        let labels = links().filter(|link| Way::of(link) == way).filter_map(|link| link.label);
        labels.map(|label| label.width).max().unwrap_or(0)
    };
    // The labels lie between the boxes: a join's in the middle, and those of jumps on either side.
    let beside_join = 2 * STEM + label_width(Way::Up).max(label_width(Way::Down));
    let width = nodes.map(|node| node.size.width).fold(label_width(Way::Through) + 2 * beside_join, i32::max);
    let depth = graphs.iter().flat_map(|(_, stretches)| stretches).map(|stretch| stretch.depth).max();
    let outlines = OUTLINE * depth.unwrap_or(0) as i32;
    let lanes: Vec<_> = graphs.iter().map(|(graph, _)| lanes(graph)).collect();
    let reach = |way| {
        let used = lanes.iter().flatten().filter(|((own, _), _)| *own == way).map(|(_, &lane)| lane).max();
        outlines + used.map_or(0, |lane| FIRST_LANE + LANE * lane)
    };
    let column = Column {
        left: MARGIN + reach(Way::Up),
        width,
        outlines,
        total_width: 2 * MARGIN + reach(Way::Up) + width + reach(Way::Down),
    };
    graphs
        .iter()
        .zip(&lanes)
        .map(|((graph, stretches), lanes)| column.layout(graph, stretches, lanes))
        .collect()
}

impl Way {
    fn of(link: &Link) -> Self {
        match link.to.index() {
            to if link.falls_through && to == link.from.index() + 1 => Self::Through,
            to if to > link.from.index() => Self::Down,
            _ => Self::Up,
        }
    }
}

/// The jumps to one box from one side share a lane. Lanes count outwards from 0.
type Lanes = FxHashMap<(Way, BlockId), i32>;

/// Short arcs lie inside long ones.
fn lanes(graph: &Graph) -> Lanes {
    // A box at position n is entered at 2n, and left at 2n + 1.
    let mut spans = FxHashMap::<_, (usize, usize)>::default();
    for link in graph.links.iter().filter(|link| Way::of(link) != Way::Through) {
        let (entry, exit) = (2 * link.to.index(), 2 * link.from.index() + 1);
        let span = spans.entry((Way::of(link), link.to)).or_insert((entry, entry));
        *span = (span.0.min(exit), span.1.max(exit));
    }
    let mut spans: Vec<_> = spans.into_iter().collect();
    spans.sort_by_key(|&((_, to), (first, last))| (last - first, to));
    let mut taken = [Vec::<BTreeMap<usize, usize>>::new(), Vec::new()];
    let mut lanes = Lanes::default();
    for (key @ (way, _), (first, last)) in spans {
        let side = &mut taken[way as usize];
        let is_free =
            |lane: &BTreeMap<_, usize>| lane.range(..=last).next_back().is_none_or(|(_, &end)| end < first);
        let lane = side.iter().position(is_free).unwrap_or_else(|| {
            side.push(BTreeMap::new());
            side.len() - 1
        });
        side[lane].insert(first, last);
        lanes.insert(key, lane as i32);
    }
    lanes
}

impl Rows {
    fn of(graph: &Graph, stretches: &[Stretch]) -> Self {
        let mut opening = vec![Vec::new(); graph.nodes.len()];
        let mut closing = opening.clone();
        for (index, stretch) in stretches.iter().enumerate() {
            opening[*stretch.nodes.start()].push(index);
            closing[*stretch.nodes.end()].push(index);
        }
        let mut rows =
            Self { tops: Vec::new(), turns: Vec::new(), outlines: vec![(0, 0); stretches.len()], height: 0 };
        let mut links = graph.links.iter().peekable();
        let mut y = MARGIN;
        for (position, node) in graph.nodes.iter().enumerate() {
            for &stretch in &opening[position] {
                rows.outlines[stretch].0 = y;
                y += OUTLINE_TOP;
            }
            rows.tops.push(y);
            y += node.size.height;
            let mut used = [0; 3];
            while let Some(link) = links.next_if(|link| link.from == node.block) {
                let height = if link.label.is_some() { LABELLED_ROW } else { BARE_ROW };
                let used = &mut used[Way::of(link) as usize];
                rows.turns.push(y + *used + height / 2 + 2);
                *used += height;
            }
            // The arrowhead of a join is below its label.
            y += (used[Way::Through as usize] + JOIN - BARE_ROW / 2)
                .max(used[0].max(used[1]) + OUTLINE)
                .max(JOIN);
            for &stretch in closing[position].iter().rev() {
                rows.outlines[stretch].1 = y;
                y += OUTLINE;
            }
        }
        Self { height: y + MARGIN, ..rows }
    }
}

struct Column {
    left: i32,
    width: i32,
    /// How far the outermost outline stands off.
    outlines: i32,
    total_width: i32,
}

impl Column {
    /// `stretches` come in the order in which they start, outer ones first.
    fn layout(&self, graph: &Graph, stretches: &[Stretch], lanes: &Lanes) -> Layout {
        let rows = Rows::of(graph, stretches);
        let mut layout =
            Layout { size: Size { width: self.total_width, height: rows.height }, ..Layout::default() };
        for (node, &top) in graph.nodes.iter().zip(&rows.tops) {
            layout.boxes[node.block] = Rect::at(self.left, top, Size { width: self.width, ..node.size });
        }
        for (link, &turn) in graph.links.iter().zip(&rows.turns) {
            let ends = [link.from, link.to].map(|block| layout.boxes[block]);
            layout.routes.push(match Way::of(link) {
                Way::Through => join(ends, turn, link.label),
                way => self.arc(way, lanes[&(way, link.to)], ends, turn, link.label),
            });
        }
        for (stretch, &(top, bottom)) in stretches.iter().zip(&rows.outlines) {
            let offset = self.outlines - OUTLINE * (stretch.depth as i32 - 1);
            let size = Size { width: self.width + 2 * offset, height: bottom - top };
            let Stretch { header, depth, is_irreducible, .. } = *stretch;
            layout.outlines.push(Outline {
                bounds: Rect::at(self.left - offset, top, size),
                first: header,
                depth,
                is_irreducible,
            });
        }
        layout
    }

    fn arc(&self, way: Way, lane: i32, [from, to]: [Rect; 2], turn: i32, label: Option<Size>) -> Route {
        // Distances count outwards from the column's side.
        let x = |distance: i32| {
            if way == Way::Up { self.left - distance } else { self.left + self.width + distance }
        };
        let far = self.outlines + FIRST_LANE + LANE * lane;
        let stem = -STEM - label.map_or(0, |label| label.width / 2);
        let arrival = to.y + BRIEF / 2;
        let radius = far.min(WIDEST_BEND).min((arrival - turn).abs() / 2);
        let onward = (arrival - turn).signum() * radius;
        let bend = |start: i32, towards: i32, segment: i32| -> Point {
            let (sine, cosine) = (FRAC_PI_2 * f64::from(segment) / f64::from(BEND_SEGMENTS)).sin_cos();
            let (out, along) = (f64::from(radius) * sine, f64::from(towards) * (1.0 - cosine));
            [x(far - radius + out.round() as i32), start + along.round() as i32]
        };
        let mut points = vec![[x(stem), from.bottom()], [x(stem), turn]];
        points.extend((0..=BEND_SEGMENTS).map(|segment| bend(turn, onward, segment)));
        points.extend((0..=BEND_SEGMENTS).rev().map(|segment| bend(arrival, -onward, segment)));
        points.push([x(0), arrival]);
        points.dedup();
        let place = |size: Size| Rect::at(x(stem) - size.width / 2, turn - size.height / 2, size);
        Route { points, label: label.map(place) }
    }
}

fn join([from, to]: [Rect; 2], turn: i32, label: Option<Size>) -> Route {
    let x = from.x + from.width / 2;
    let place = |size: Size| Rect::at(x - size.width / 2, turn - size.height / 2, size);
    Route { points: vec![[x, from.bottom()], [x, to.y]], label: label.map(place) }
}
