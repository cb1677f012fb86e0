//! One side of a step in its layout, as a picture.

use cranelift_entity::EntityRef;
use rustc_hash::FxHashSet;

use super::adapter::When;
use super::diagram::{Link, Node};
use super::geometry::{Point, Rect};
use super::heat::Heat;
use super::layout::{Layout, Outline};
use super::listing::Listing;
use super::metrics::OUTLINE_COLUMN;
use super::picture::{Arrow, Block, FoldKind, Folded, Label, LoopOutline, Picture, Role};
use super::plan::{Plan, Trail};
use super::side::Side;
use super::step::Step;
use super::text::shorten;
use crate::graph::{BlockId, RegionId};

/// A click on a stub takes out no more blocks.
const MOST_GATES: usize = 4;

pub struct Placed<'a> {
    pub step: &'a Step<'a>,
    pub side: &'a Side<'a>,
    pub plan: &'a Plan,
    pub trails: &'a [Trail],
    pub layout: &'a Layout,
    pub is_column: bool,
}

impl Placed<'_> {
    pub fn picture(&self, checks_outlines: bool) -> Picture {
        let side = self.side;
        let diagram = &self.side.diagram;
        let heat = Heat::of(diagram.graph);
        let mut gates = diagram.gates();
        let block =
            |(node, listing): (&Node<'_>, _)| self.block(&heat, node, listing, gates.remove(&node.id));
        let arrow = |(number, (node, link))| self.arrow(&heat, node, link, number);
        Picture {
            function: diagram.graph.name.clone(),
            width: self.layout.size.width,
            height: self.layout.size.height,
            blocks: diagram.nodes.iter().zip(&side.listings).map(block).collect(),
            edges: diagram.links().enumerate().map(arrow).collect(),
            loops: if checks_outlines { self.true_outlines() } else { self.outlines() },
            highlighter: self.step.adapter.highlighter(self.when()),
        }
    }

    fn when(&self) -> When {
        self.step.when(self.side.diagram.graph)
    }

    fn bounds(&self, node: &Node<'_>) -> Rect {
        self.layout.boxes[self.plan.node(node.id)]
    }

    fn block(&self, heat: &Heat, node: &Node<'_>, listing: &Listing, gates: Option<Vec<BlockId>>) -> Block {
        let diagram = &self.side.diagram;
        let state = node.block;
        let Rect { x, y, width, height } = self.bounds(node);
        let (count, evidence) =
            state.count.filter(|_| !node.is_stub()).and_then(|count| count.known()).unzip();
        let has_dominators = diagram.graph.shows_dominators && !node.is_stub();
        let dominator = diagram
            .graph
            .dominator(state.id)
            .filter(|_| has_dominators)
            .and_then(|block| diagram.position(block));
        let fold = node.fold.as_ref().map(|fold| {
            let mut seen = FxHashSet::default();
            let gates = gates.unwrap_or(vec![state.id]).into_iter().filter(|&gate| seen.insert(gate));
            let most = if fold.kind == FoldKind::Stub { MOST_GATES } else { usize::MAX };
            Folded {
                kind: fold.kind,
                blocks: fold.blocks,
                gates: gates.take(most).map(BlockId::as_u32).collect(),
            }
        });
        Block {
            id: node.id.as_u32(),
            name: if node.id == state.id { state.name.clone() } else { listing.title.clone() },
            x,
            y,
            width,
            height,
            title: listing.title.clone(),
            caption: listing.caption.clone(),
            text: listing.text.clone(),
            marks: listing.marks.clone(),
            mark: listing.mark,
            reachable: diagram.graph.is_reachable(state.id),
            frequency: if diagram.graph.has_figures { state.frequency.to_f64() } else { f64::NAN },
            count: count.map(|count| count as f64),
            heat: heat.of_block(state),
            evidence,
            notes: listing.notes.clone(),
            items: listing.items.clone(),
            dominator: dominator.map(|position| position as u32),
            fresh: state.is_fresh && !node.is_stub(),
            fold,
            is_abridged: listing.is_abridged,
            emitted: state.emitted.clone().filter(|_| node.fold.is_none()),
        }
    }

    fn arrow(&self, heat: &Heat, node: &Node<'_>, link: &Link<'_>, number: usize) -> Arrow {
        let diagram = &self.side.diagram;
        let exit = link.exit();
        let trail = &self.trails[number];
        let mut points = self.layout.routes[trail.links[0]].points.clone();
        for &next in &trail.links[1..] {
            let passed = self.layout.boxes[self.plan.graph.links[next].from];
            pass_through(&mut points, passed, &self.layout.routes[next].points);
        }
        let is_plain = link.edges == 1 && node.fold.is_none();
        let label = self.layout.routes[trail.labelled].label.zip(self.side.labels[number].clone());
        let label = label.map(|(Rect { x, y, width, height }, text)| Label {
            x,
            y,
            width,
            height,
            text,
            why: if is_plain && diagram.graph.has_figures {
                self.step.adapter.explanation(self.when(), link.edge())
            } else {
                String::new()
            },
        });
        let position = |id| diagram.position(id).expect("a link joins boxes of its diagram") as u32;
        let own = exit.probability.to_f64();
        let probability = if is_plain { own } else { (link.flow / node.block.frequency.to_f64()).min(1.0) };
        let (count, evidence) =
            exit.count.filter(|_| link.edges == 1).and_then(|count| count.known()).unzip();
        let role = if self.is_column && !exit.falls_through {
            Some(Role::Jump)
        } else if diagram.likeliest.contains(&link.edge()) {
            Some(Role::Likeliest)
        } else {
            exit.role.filter(|_| link.edges == 1)
        };
        Arrow {
            from: position(node.id),
            to: position(link.to),
            points,
            label,
            mark: self
                .step
                .edge_mark(diagram.graph, link.edge())
                .filter(|_| link.edges == 1 && !link.is_aside),
            probability: if diagram.graph.has_figures { probability } else { f64::NAN },
            count: count.map(|count| count as f64),
            heat: if link.edges > 1 {
                heat.at(None, link.flow.log2())
            } else {
                heat.at(exit.count, link.from.frequency.log2() + own.log2())
            },
            evidence,
            role,
            fallthrough: diagram.graph.is_emitted.then_some(exit.falls_through),
            edge: [link.from.id.as_u32(), link.index as u32, exit.to.as_u32()],
        }
    }

    /// The layout's own.
    fn outlines(&self) -> Vec<LoopOutline> {
        let mut positions = vec![None; self.plan.graph.nodes.len()];
        for (node, position) in self.side.diagram.nodes.iter().zip(0..) {
            positions[self.plan.node(node.id).index()] = Some(position);
        }
        let outline = |&Outline { bounds, first, depth, is_irreducible }: &Outline| {
            let header = positions[first.index()]?;
            let caption = kind_of_cycle(is_irreducible).into();
            Some(LoopOutline { bounds, header, depth: depth as u32, irreducible: is_irreducible, caption })
        };
        self.layout.outlines.iter().filter_map(outline).collect()
    }

    /// Those that hold all of one of this side's cycles, and nothing else.
    fn true_outlines(&self) -> Vec<LoopOutline> {
        let diagram = &self.side.diagram;
        let regions = &self.side.diagram.graph.regions;
        let cycle_in = |bounds: Rect| -> Option<(RegionId, usize)> {
            let is_inside = |node: &&Node<'_>| bounds.contains(self.bounds(node));
            let inside = diagram.nodes.iter().filter(is_inside).map(|node| node.region);
            let cycle = inside.reduce(|one, other| regions.common(one, other))?;
            let mut outside = diagram.nodes.iter().filter(|node| !is_inside(node));
            let top = diagram.nodes.iter().enumerate().filter(|(_, node)| is_inside(node));
            let (top, _) = top.min_by_key(|(_, node)| self.bounds(node).y)?;
            outside.all(|node| regions.common(cycle, node.region) != cycle).then_some((cycle?, top))
        };
        let mut outlines = Vec::new();
        let mut seen = FxHashSet::default();
        for &Outline { bounds, depth, .. } in self.layout.outlines.iter().rev() {
            let Some((cycle, top)) = cycle_in(bounds).filter(|&(cycle, _)| seen.insert(cycle)) else {
                continue;
            };
            let region = regions.get(cycle);
            let kind = kind_of_cycle(regions.get(cycle).is_irreducible);
            let header = diagram.position(region.first);
            let caption = match header {
                Some(_) => kind.into(),
                None => format!("{kind} {}", self.step.adapter.operand(self.when(), region.first)),
            };
            outlines.push(LoopOutline {
                bounds,
                header: header.unwrap_or(top) as u32,
                depth: depth as u32,
                irreducible: region.is_irreducible,
                caption: shorten(&caption, (bounds.width / OUTLINE_COLUMN - 2).max(4) as usize),
            });
        }
        outlines.reverse();
        outlines
    }
}

fn kind_of_cycle(is_irreducible: bool) -> &'static str {
    if is_irreducible { "irreducible" } else { "loop" }
}

/// Draws an edge on through the place of a block that its side lacks.
fn pass_through(points: &mut Vec<Point>, bounds: Rect, onward: &[Point]) {
    let enters = points.pop().unwrap_or_default();
    let leaves = onward[0];
    let middle = bounds.y + bounds.height / 2;
    if enters[1] > bounds.y {
        // A back edge comes from the side.
        points.push([leaves[0], enters[1]]);
    } else if enters[0] != leaves[0] {
        points.extend([[enters[0], middle], [leaves[0], middle]]);
    }
    points.extend(&onward[1..]);
}
