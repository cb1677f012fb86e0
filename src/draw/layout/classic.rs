//! The classic style: `layout-rs` orders and places the boxes and shapes the curves, as Graphviz does
//! for LLVM's ViewGraph.
//!
//! The engine gets a graph that is already in ranks, with every edge one rank long and pointing down.
//! Left to itself, it takes exponential time to look for cycles, and can panic on its own waypoints.

use ::layout::backends::svg::SVGWriter;
use ::layout::core::base::Orientation;
use ::layout::core::geometry::{Point as Vector, Position};
use ::layout::core::style::StyleAttr;
use ::layout::std_shapes::render::generate_curve_for_elements;
use ::layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use ::layout::topo::layout::VisualGraph;
use cranelift_entity::SecondaryMap;

use super::{Graph, Layout, Link, Route};
use crate::draw::geometry::{Point, Rect, Size};
use crate::graph::{BlockId, Cfg};

/// The engine's time grows with the cube of its nodes, which are the blocks and the edges' waypoints.
const MOST_BLOCKS: usize = 50;
const MOST_NODES: usize = 300;
const MARGIN: i32 = 12;
const HALO: f64 = 32.0;
const CURVE_FORCE: f64 = 24.0;
const POINTS_PER_CURVE: u32 = 10;
/// How far a self-loop swings out.
const LOOP_REACH: i32 = 36;

pub fn is_quick(graph: &Graph) -> bool {
    graph.nodes.len() <= MOST_BLOCKS && graph.links.len() <= MOST_NODES && {
        let ranks = ranks(graph);
        let waypoints =
            graph.links.iter().map(|link| ranks[link.from].abs_diff(ranks[link.to]).saturating_sub(1));
        graph.nodes.len() + waypoints.sum::<usize>() <= MOST_NODES
    }
}

/// By longest path, with back edges turned round. A label takes a rank.
fn ranks(graph: &Graph) -> SecondaryMap<BlockId, usize> {
    let edges: Vec<_> = graph.links.iter().map(|link| (link.from, link.to)).collect();
    let cfg = Cfg::from_edges(graph.nodes.iter().map(|node| node.block).collect(), &edges);
    let height = |block: BlockId| (cfg.rank(block).unwrap_or(u32::MAX), block);
    let ends = |link: &Link| (height(link.from).min(height(link.to)), height(link.from).max(height(link.to)));
    let mut links: Vec<_> = graph.links.iter().filter(|link| link.from != link.to).collect();
    links.sort_by_key(|link| ends(link));
    let mut ranks = SecondaryMap::<BlockId, usize>::new();
    for link in links {
        let ((_, upper), (_, lower)) = ends(link);
        ranks[lower] = ranks[lower].max(ranks[upper] + 1 + usize::from(link.label.is_some()));
    }
    ranks
}

pub fn lay_out(graph: &Graph) -> Layout {
    let ranks = ranks(graph);
    let mut engine = VisualGraph::new(Orientation::TopToBottom);
    engine.dag.set_validate(false);
    let mut handles = SecondaryMap::new();
    for node in &graph.nodes {
        let loops = graph.links.iter().filter(|link| link.from == node.block && link.to == node.block);
        let room = loops.map(|link| LOOP_REACH + link.label.unwrap_or_default().width).sum::<i32>();
        handles[node.block] =
            Some(engine.add_node(boxed(Size { width: node.size.width + 2 * room, ..node.size })));
    }
    let handle = |block: BlockId| handles[block].expect("every block is a node");

    // Each link's waypoints from its source on. The first has room for the label.
    let mut hops = Vec::new();
    let mut waypoints = Vec::new();
    for link in &graph.links {
        let from = ranks[link.from];
        let to = ranks[link.to];
        let size = |index| link.label.filter(|_| index == 1).unwrap_or(Size { width: 2, height: 2 });
        let between: Vec<_> =
            (1..from.abs_diff(to)).map(|index| engine.add_node(boxed(size(index)))).collect();
        let mut chain = [&[handle(link.from)], &between[..], &[handle(link.to)]].concat();
        if from > to {
            chain.reverse();
        }
        hops.extend(
            chain.windows(2).zip(from.min(to)..from.max(to)).map(|(pair, rank)| (rank, pair[0], pair[1])),
        );
        waypoints.push(between);
    }
    // From the top down, so that the search for cycles finds no path to try.
    hops.sort_by_key(|&(rank, ..)| rank);
    for (_, upper, lower) in hops {
        engine.add_edge(Arrow::default(), upper, lower);
    }
    engine.do_it(false, false, false, &mut SVGWriter::new());

    let mut layout = Layout::default();
    for node in &graph.nodes {
        layout.boxes[node.block] = centred(engine.pos(handle(node.block)).center(), node.size);
    }
    let mut loop_room = SecondaryMap::<BlockId, i32>::new();
    for (link, between) in graph.links.iter().zip(waypoints) {
        let centres: Vec<_> = between.iter().map(|&waypoint| engine.pos(waypoint).center()).collect();
        let source = layout.boxes[link.from];
        let target = layout.boxes[link.to];
        layout.routes.push(if link.from == link.to {
            self_loop(source, link.label, &mut loop_room[link.from])
        } else {
            Route {
                points: curve(source, &centres, target),
                label: link.label.map(|size| centred(centres[0], size)),
            }
        });
    }
    frame(graph, layout)
}

fn boxed(size: Size) -> Element {
    let size = vector(size.width, size.height);
    let mut element =
        Element::create(ShapeKind::new_box(""), StyleAttr::simple(), Orientation::TopToBottom, size);
    element.pos = Position::new(Vector::zero(), size, Vector::zero(), Vector::splat(HALO));
    element
}

fn curve(source: Rect, waypoints: &[Vector], target: Rect) -> Vec<Point> {
    let placed = |mut element: Element, centre| {
        element.move_to(centre);
        element
    };
    let [first, last] = [source, target].map(|Rect { x, y, width, height }| {
        placed(boxed(Size { width, height }), vector(2 * x + width, 2 * y + height).scale(0.5))
    });
    let between = waypoints.iter().map(|&at| placed(Element::empty_connector(Orientation::TopToBottom), at));
    let elements: Vec<_> = [first].into_iter().chain(between).chain([last]).collect();

    // A start with its control point, then each further point after its control point.
    let path = generate_curve_for_elements(&elements, &Arrow::default(), CURVE_FORCE);
    let (mut start, mut leaving) = path[0];
    let mut points = Vec::new();
    for &(arriving, end) in &path[1..] {
        points.extend(bezier([start, leaving, arriving, end]));
        start = end;
        leaving = end.add(end.sub(arriving));
    }
    points.dedup();
    points
}

/// On the right of the block, beyond the `room` that its earlier loops took.
fn self_loop(block: Rect, label: Option<Size>, room: &mut i32) -> Route {
    let side = block.right();
    let middle = block.y + block.height / 2;
    let reach = *room + LOOP_REACH;
    let controls = [(0, 10), (reach * 4 / 3, 30), (reach * 4 / 3, -30), (0, -10)]
        .map(|(x, y)| vector(side + x, middle + y));
    *room = reach + label.unwrap_or_default().width;
    let label = label.map(|size| Rect::at(side + reach + 2, middle - size.height / 2, size));
    Route { points: bezier(controls).collect(), label }
}

/// Moves the drawing to the origin, and measures it.
fn frame(graph: &Graph, mut layout: Layout) -> Layout {
    let courses = layout.routes.iter().filter_map(|route| Rect::around(&route.points));
    let boxes = graph
        .nodes
        .iter()
        .map(|node| layout.boxes[node.block])
        .chain(layout.routes.iter().filter_map(|route| route.label));
    let bounds = boxes.chain(courses).reduce(Rect::union).unwrap_or_default();
    let shift = |x: &mut i32, y: &mut i32| {
        *x += MARGIN - bounds.x;
        *y += MARGIN - bounds.y;
    };
    for rect in layout.boxes.values_mut() {
        shift(&mut rect.x, &mut rect.y);
    }
    for route in &mut layout.routes {
        for [x, y] in &mut route.points {
            shift(x, y);
        }
        if let Some(rect) = &mut route.label {
            shift(&mut rect.x, &mut rect.y);
        }
    }
    Layout { size: Size { width: bounds.width + 2 * MARGIN, height: bounds.height + 2 * MARGIN }, ..layout }
}

fn vector(x: i32, y: i32) -> Vector {
    Vector::new(x.into(), y.into())
}

fn centred(centre: Vector, size: Size) -> Rect {
    Rect::at(centre.x as i32 - size.width / 2, centre.y as i32 - size.height / 2, size)
}

fn bezier(controls: [Vector; 4]) -> impl Iterator<Item = Point> {
    (0..=POINTS_PER_CURVE).map(move |index| {
        let t = f64::from(index) / f64::from(POINTS_PER_CURVE);
        let weights = [(1.0 - t).powi(3), 3.0 * t * (1.0 - t).powi(2), 3.0 * t * t * (1.0 - t), t.powi(3)];
        let point = controls
            .iter()
            .zip(weights)
            .fold(Vector::zero(), |sum, (control, weight)| sum.add(control.scale(weight)));
        [point.x.round() as i32, point.y.round() as i32]
    })
}
