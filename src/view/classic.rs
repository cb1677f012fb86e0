//! The classic style: `layout-rs` places the boxes and draws curves, as Graphviz does for LLVM's ViewGraph.

use ::layout::core::base::Orientation;
use ::layout::core::format::{ClipHandle, RenderBackend};
use ::layout::core::geometry::Point as Vector;
use ::layout::core::style::StyleAttr;
use ::layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use ::layout::topo::layout::VisualGraph;
use cranelift_entity::SecondaryMap;

use super::geometry::{Point, Rect, Size};
use super::layout::{Graph, Layout, Link, Route};
use super::picture::metrics::LABEL_SIZE;
use crate::analysis::Cfg;
use crate::ir::BlockId;

/// The engine's time grows with the cube of its nodes, and it makes one for each rank that an edge passes.
const MOST_BLOCKS: usize = 48;
const MOST_NODES: usize = 260;
const MARGIN: i32 = 12;
const POINTS_PER_CURVE: usize = 10;

pub fn is_quick(graph: &Graph) -> bool {
    if graph.nodes.len() > MOST_BLOCKS || graph.links.len() > MOST_NODES {
        return false;
    }
    let links = downward_links(graph);
    let mut ranks = SecondaryMap::<BlockId, usize>::new();
    for link in links.iter().filter(|link| link.upper != link.lower) {
        ranks[link.lower] =
            ranks[link.lower].max(ranks[link.upper] + 1 + usize::from(link.link.label.is_some()));
    }
    graph.nodes.len()
        + links.iter().map(|link| (ranks[link.lower] - ranks[link.upper]).abs_diff(1)).sum::<usize>()
        <= MOST_NODES
}

struct Downward<'a> {
    index: usize,
    link: &'a Link,
    upper: BlockId,
    lower: BlockId,
}

/// The engine looks for cycles by trying every path, which is exponential. Given links that all point
/// down, from the top one on, it has no path to try.
fn downward_links(graph: &Graph) -> Vec<Downward<'_>> {
    let edges: Vec<_> = graph.links.iter().map(|link| (link.from, link.to)).collect();
    let cfg = Cfg::from_edges(graph.nodes.iter().map(|node| node.block).collect(), &edges);
    let height = |block: BlockId| (cfg.rank(block).unwrap_or(u32::MAX), block);
    let mut links = Vec::new();
    for (index, link) in graph.links.iter().enumerate() {
        let (upper, lower) =
            if height(link.from) < height(link.to) { (link.from, link.to) } else { (link.to, link.from) };
        links.push(Downward { index, link, upper, lower });
    }
    links.sort_by_key(|link| height(link.upper));
    links
}

pub fn lay_out(graph: &Graph) -> Layout {
    let look = StyleAttr { font_size: (LABEL_SIZE * 3 / 5 + 1) as usize, ..StyleAttr::simple() };
    let mut engine = VisualGraph::new(Orientation::TopToBottom);
    engine.dag.set_validate(false);
    let mut handles = SecondaryMap::new();
    for node in &graph.nodes {
        let size = Vector::new(node.size.width.into(), node.size.height.into());
        let element = Element::create(ShapeKind::new_box(""), look.clone(), Orientation::TopToBottom, size);
        handles[node.block] = Some(engine.add_node(element));
    }
    let handle = |block: BlockId| handles[block].expect("every block is a node");
    for Downward { index, link, upper, lower } in downward_links(graph) {
        // The engine hands text back with its place, so a label is its link's number, as wide as the label.
        let text = link.label.map(|label| format!("{index:>0$}", label.width as usize / look.font_size));
        let arrow = Arrow {
            text: text.unwrap_or_default(),
            look: look.clone(),
            properties: Some(index.to_string()),
            ..Arrow::default()
        };
        engine.add_edge(arrow, handle(upper), handle(lower));
    }
    let mut sketch = Sketch { links: &graph.links, routes: vec![Route::default(); graph.links.len()] };
    engine.do_it(false, false, false, &mut sketch);

    let mut layout = Layout { routes: sketch.routes, ..Layout::default() };
    for node in &graph.nodes {
        layout.boxes[node.block] = centred(engine.pos(handle(node.block)).center(), node.size);
    }
    for link in downward_links(graph).iter().filter(|link| link.upper != link.link.from) {
        layout.routes[link.index].points.reverse();
    }
    frame(graph, layout)
}

/// Moves the drawing to the origin, and measures it.
fn frame(graph: &Graph, mut layout: Layout) -> Layout {
    let dots =
        layout.routes.iter().flat_map(|route| &route.points).map(|&[x, y]| Rect::at(x, y, Size::default()));
    let boxes = graph
        .nodes
        .iter()
        .map(|node| layout.boxes[node.block])
        .chain(layout.routes.iter().filter_map(|route| route.label));
    let bounds = boxes.chain(dots).reduce(Rect::union).unwrap_or_default();
    let shift = |x: &mut i32, y: &mut i32| (*x, *y) = (*x - bounds.x + MARGIN, *y - bounds.y + MARGIN);
    layout.boxes.values_mut().for_each(|rect| shift(&mut rect.x, &mut rect.y));
    for route in &mut layout.routes {
        route.points.iter_mut().for_each(|[x, y]| shift(x, y));
        route.label.iter_mut().for_each(|rect| shift(&mut rect.x, &mut rect.y));
    }
    Layout { size: Size { width: bounds.width + 2 * MARGIN, height: bounds.height + 2 * MARGIN }, ..layout }
}

fn centred(centre: Vector, size: Size) -> Rect {
    Rect::at(centre.x as i32 - size.width / 2, centre.y as i32 - size.height / 2, size)
}

/// The engine gives its curves only to a renderer.
struct Sketch<'a> {
    links: &'a [Link],
    routes: Vec<Route>,
}

impl RenderBackend for Sketch<'_> {
    fn draw_text(&mut self, at: Vector, text: &str, _: &StyleAttr) {
        if let Ok(index) = text.trim().parse::<usize>() {
            self.routes[index].label = self.links[index].label.map(|size| centred(at, size));
        }
    }

    /// `path` is a start with its control point, then each further point after its control point.
    fn draw_arrow(
        &mut self,
        path: &[(Vector, Vector)],
        _: bool,
        _: (bool, bool),
        _: &StyleAttr,
        index: Option<String>,
        _: &str,
    ) {
        let Some(index) = index.and_then(|index| index.parse::<usize>().ok()) else { return };
        let (mut start, mut leaving) = path[0];
        let mut points = vec![[start.x as i32, start.y as i32]];
        for &(arriving, end) in &path[1..] {
            points.extend(
                (1..=POINTS_PER_CURVE)
                    .map(|i| bezier([start, leaving, arriving, end], i as f64 / POINTS_PER_CURVE as f64)),
            );
            (start, leaving) = (end, end.add(end.sub(arriving)));
        }
        points.dedup();
        self.routes[index].points = points;
    }

    fn draw_rect(&mut self, _: Vector, _: Vector, _: &StyleAttr, _: Option<String>, _: Option<ClipHandle>) {}

    fn draw_line(&mut self, _: Vector, _: Vector, _: &StyleAttr, _: Option<String>) {}

    fn draw_circle(&mut self, _: Vector, _: Vector, _: &StyleAttr, _: Option<String>) {}

    fn create_clip(&mut self, _: Vector, _: Vector, _: usize) -> ClipHandle {
        0
    }
}

fn bezier(controls: [Vector; 4], t: f64) -> Point {
    let weights = [(1.0 - t).powi(3), 3.0 * t * (1.0 - t).powi(2), 3.0 * t * t * (1.0 - t), t.powi(3)];
    let point = controls
        .iter()
        .zip(weights)
        .fold(Vector::zero(), |sum, (control, weight)| sum.add(control.scale(weight)));
    [point.x.round() as i32, point.y.round() as i32]
}
