//! Stage 8: boxes, lines, labels and outlines.

use cranelift_entity::SecondaryMap;

use super::MARGIN;
use super::columns::Columns;
use super::items::{ItemId, Items, Kind};
use super::ports::Ports;
use super::skeleton::Skeleton;
use super::tracks::Tracks;
use super::{Graph, Layout, Outline, Route};
use crate::draw::geometry::{Rect, Size};

/// A back edge enters its block from the side, this far below the top.
const SIDE_ENTRY: i32 = 13;

pub fn draw(
    graph: &Graph,
    skeleton: &Skeleton,
    items: &Items,
    x: &Columns,
    ports: &[Ports],
    tracks: &Tracks,
) -> Layout {
    let bounds = |id: ItemId| {
        let item = &items.items[id];
        Rect::at(x[id] - item.size.width / 2, tracks.row_tops[item.top], item.size)
    };
    let mut boxes = SecondaryMap::new();
    for node in &graph.nodes {
        boxes[node.block] = bounds(items.blocks[node.block]);
    }

    let mut labels_in = SecondaryMap::<ItemId, i32>::new();
    let mut routes = Vec::with_capacity(graph.links.len());
    for (link, chain) in graph.links.iter().zip(&items.chains) {
        let source: Rect = boxes[link.from];
        let target: Rect = boxes[link.to];
        let start = ports[chain.start].from;
        let end = ports[chain.end - 1].to;
        let mut points = vec![[start, source.bottom()]];
        for (hop, y) in chain.clone().filter_map(|hop| Some((ports[hop], tracks.turns[hop]?))) {
            points.extend([[hop.from, y], [hop.to, y]]);
        }
        if items.items[items.hops[chain.end - 1].lower].kind == Kind::Lane {
            let side = if end < target.x { target.x } else { target.right() };
            let y = target.y + SIDE_ENTRY.min(target.height / 2);
            points.extend([[end, y], [side, y]]);
        } else {
            points.push([end, target.y]);
        }

        let first = items.hops[chain.start].lower;
        let label = link.label.map(|label| match items.items[first].kind {
            Kind::Labels { columns, cell } => {
                let grid = bounds(first);
                let index = labels_in[first];
                labels_in[first] += 1;
                let left = grid.x + index % columns * cell.width + (cell.width - label.width) / 2;
                Rect::at(left, grid.y + index / columns * cell.height, label)
            }
            _ => Rect::at(start - label.width / 2, source.bottom() + graph.spacing.above_label, label),
        });
        routes.push(Route { points, label });
    }

    let outline = |id| {
        let region = skeleton.regions.get(id);
        let [left, right] = items.borders[id];
        let (top, bottom) = tracks.outlines[id];
        let bounds = Rect::at(x[left], top, Size { width: x[right] - x[left], height: bottom - top });
        Outline { bounds, first: region.first, depth: region.depth, is_irreducible: region.is_irreducible }
    };
    let width = items.items.keys().map(|id| bounds(id).right()).max().unwrap_or(0) + MARGIN;
    Layout {
        size: Size { width, height: tracks.height },
        boxes,
        routes,
        outlines: skeleton.regions.ids().map(outline).collect(),
    }
}
