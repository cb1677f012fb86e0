//! Makes a step's scene, and chooses between the whole function and a neighbourhood.

use std::rc::Rc;

use super::adapter::Adapter;
use super::changes::Changes;
use super::detail::{Detail, Rendering};
use super::draft::{Draft, Sharing};
use super::flow_graph::FlowGraph;
use super::framing::{Folds, Framing, Place, Room, Scope, Style};
use super::geometry::{Rect, Size};
use super::layout::Spacing;
use super::overview::overview;
use super::picture::Picture;
use super::plan::Plan;
use super::scene::{Neighbourhood, Scene};
use super::side::Side;
use super::step::Step;
use super::{focus, folding, layout, near};
use crate::graph::BlockId;

/// No pane holds more at reading size, so a larger function is not laid out to find that.
const MOST_BLOCKS_IN_VIEW: usize = 60;
/// Of a function that is too large and a step that is about no block, so many are all worth showing.
const FEW_BLOCKS: usize = 6;

/// The blocks that a step's pictures are about.
struct Centre {
    blocks: Vec<BlockId>,
    change: usize,
    is_elsewhere: bool,
}

impl Centre {
    fn of(step: &Step<'_>, changes: &Changes, place: &Place) -> Self {
        let chosen = step.existing(&place.centre);
        // A block that the step touches is best seen with the rest of its change.
        let holder = if let [block] = chosen[..] { changes.holding(block) } else { None };
        let is_elsewhere = !chosen.is_empty() && holder.is_none();
        let change = holder.unwrap_or(place.change.min(changes.count().saturating_sub(1)));
        let mut blocks = if is_elsewhere { chosen } else { changes.blocks(change).to_vec() };
        if !blocks.is_empty() {
            blocks.extend(changes.survivor(step, &blocks).filter(|survivor| !blocks.contains(survivor)));
        }
        Self { blocks, change, is_elsewhere }
    }
}

impl Scene {
    pub fn of(step: &Step<'_>, framing: &Framing) -> Self {
        let is_column = !cfg!(lean) && step.after.is_emitted && framing.scope != Scope::Near;
        if framing.style == Style::Layout && !is_column {
            return Self::of(step, &Framing { style: Style::Flow, ..framing.clone() });
        }
        let changes = Changes::of(step);
        let centre = Centre::of(step, &changes, &framing.place);
        let wants_whole = match framing.scope {
            Scope::Auto => {
                matches!(framing.style, Style::Shape | Style::Layout)
                    || !framing.folds.is_empty()
                    || framing.room.is_none()
            }
            scope => scope == Scope::Whole,
        };
        let is_small = step.sides().all(|side| side.blocks.len() <= MOST_BLOCKS_IN_VIEW);
        let possible_rooms = framing.room.filter(|_| is_small).map(|room| rooms(step, room));
        let whole = (wants_whole || is_small).then(|| whole(step, framing, possible_rooms.as_deref()));
        let is_in_view =
            whole.as_ref().zip(possible_rooms).is_some_and(|(whole, rooms)| fits(whole.size(), &rooms));
        let offers_classic = whole.as_ref().is_some_and(Draft::offers_classic);
        let style =
            if framing.style == Style::Classic && !offers_classic { Style::Flow } else { framing.style };

        let stays_whole =
            wants_whole || framing.scope == Scope::Auto && (is_in_view || style == Style::Classic);
        let Pictures { before, after, focus, neighbourhood, is_all_in_view } =
            match whole.filter(|_| stays_whole) {
                Some(draft) => Pictures {
                    is_all_in_view: is_in_view,
                    ..Pictures::of_whole(step, draft, &centre, framing, style)
                },
                None => Pictures::of_neighbourhood(step, &changes, &centre, framing, style),
            };
        Self {
            before,
            after,
            focus,
            style,
            offers_classic,
            blocks: step.after.blocks.len(),
            change: centre.change,
            changes: if is_all_in_view { 1 } else { changes.count() },
            changed: changes.blocks(centre.change).into(),
            neighbourhood,
        }
    }
}

struct Pictures {
    before: Option<Picture>,
    after: Picture,
    focus: Vec<Rect>,
    neighbourhood: Option<Neighbourhood>,
    /// So there are no changes to go through one by one.
    is_all_in_view: bool,
}

impl Pictures {
    fn of_whole(
        step: &Step<'_>,
        mut draft: Draft<'_>,
        centre: &Centre,
        framing: &Framing,
        style: Style,
    ) -> Self {
        let (mut before, mut after) = draft.pictures(style);
        // A picture for a file stands alone, and goes under no camera that it shares with another.
        let is_watched = framing.room.is_some() || framing.scope == Scope::Whole;
        let survivor = centre.blocks.iter().find(|&&block| step.keeps(block));
        // Two columns are best compared from their tops.
        let is_aligned = is_watched && (style != Style::Layout || after.blocks.len() > MOST_BLOCKS_IN_VIEW);
        if let Some((before, &survivor)) = before.as_mut().zip(survivor).filter(|_| is_aligned) {
            align(before, &mut after, survivor);
        }
        let focus = focus::in_whole(&Vec::from_iter(before.iter().chain([&after])), &centre.blocks);
        // A block in a column says little without the arcs beside it.
        let across = |part: Rect| {
            if style == Style::Layout { Rect { x: 0, width: after.width, ..part } } else { part }
        };
        let focus = focus.into_iter().map(across).collect();
        Self { before, after, focus, neighbourhood: None, is_all_in_view: false }
    }

    fn of_neighbourhood(
        step: &Step<'_>,
        changes: &Changes,
        centre: &Centre,
        framing: &Framing,
        style: Style,
    ) -> Self {
        let blocks = if !centre.blocks.is_empty() {
            centre.blocks.clone()
        } else if step.after.blocks.len() <= FEW_BLOCKS {
            step.after.order.clone()
        } else {
            vec![step.after.first_faulty().unwrap_or_else(|| step.after.hottest()).id]
        };
        let rooms = rooms(step, framing.room.unwrap_or(Room::SHEET));
        let (mut draft, arrangement) = near::draft(step, &changes.graph, &blocks, framing, &rooms);
        let (before, after) = draft.pictures(style);
        let pictures = Vec::from_iter(before.iter().chain([&after]));
        let focus = focus::in_neighbourhood(&pictures, &blocks);
        // A small function may be all there, once it is set more tightly.
        let is_all_in_view = framing.scope == Scope::Auto
            && framing.place.listed.is_none()
            && pictures.iter().flat_map(|it| &it.blocks).all(|it| it.fold.is_none() && !it.is_abridged);
        let neighbourhood = (!is_all_in_view).then(|| Neighbourhood {
            arrangement,
            is_elsewhere: centre.is_elsewhere,
            overview: overview(step, &changes.graph, &draft.sides[0].diagram),
        });
        Self { before, after, focus, neighbourhood, is_all_in_view }
    }
}

fn rooms(step: &Step<'_>, room: Room) -> Vec<Size> {
    if step.before.is_some() { room.paired.into() } else { vec![room.alone] }
}

fn fits(size: Size, rooms: &[Size]) -> bool {
    rooms.iter().any(|room| room.holds(size))
}

/// `rooms` are given if the graph is small enough that it may fit one.
fn whole<'a>(step: &'a Step<'a>, framing: &Framing, rooms: Option<&[Size]>) -> Draft<'a> {
    let diagrams: Vec<_> = folding::diagrams(step, &framing.folds).into_iter().map(Rc::new).collect();
    let sharing = if rooms.is_some() { Sharing::Always } else { Sharing::IfExact };
    let draft = |detail: &Detail| Draft::of(step, &diagrams, detail, sharing);
    let with_listed_block = |mut detail: Detail| {
        for listed in step.existing(framing.place.listed.as_slice()) {
            *detail.of_mut(listed) = Rendering::FULL;
        }
        detail
    };
    match framing.style {
        Style::Layout if !cfg!(lean) => {
            Draft::in_columns(step, &diagrams, &with_listed_block(Detail::column()))
        }
        Style::Shape => {
            // Labels take a third of the height, and give way to names that can be read.
            let has_labels = rooms.is_some_and(|rooms| fits(draft(&Detail::shape(true)).size(), rooms));
            draft(&with_listed_block(Detail::shape(has_labels)))
        }
        _ => draft(&Detail::full()),
    }
}

/// Moves two pictures with layouts of their own so that one block is at the same place in both.
fn align(before: &mut Picture, after: &mut Picture, block: BlockId) {
    let place =
        |picture: &Picture| picture.blocks.iter().find(|it| it.id == block.as_u32()).map(|it| (it.x, it.y));
    let Some(((old_x, old_y), (x, y))) = place(before).zip(place(after)) else { return };
    before.shift((x - old_x).max(0), (y - old_y).max(0));
    after.shift((old_x - x).max(0), (old_y - y).max(0));
}

/// Lays a function out each time that it is called, for the benchmark.
pub fn layout_alone(graph: &FlowGraph, adapter: &dyn Adapter) -> impl Fn() -> i32 + use<> {
    let step = Step::new(None, graph, adapter);
    let diagram = folding::diagrams(&step, &Folds::default()).remove(0);
    let side = Side::of(&step, Rc::new(diagram), &Detail::full());
    let plan = Plan::of(&side, None, usize::MAX, Spacing::USUAL);
    move || layout::lay_out(&plan.graph).size.height
}
