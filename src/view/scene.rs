//! A step's two pictures. Where one graph lies inside the other they share a layout, and so every place.

use serde::Deserialize;

use super::embedding::embed;
use super::geometry::Rect;
use super::lens::{Lens, Style};
use super::picture::metrics::{LINE, line_top};
use super::picture::{Label, Mark, Picture};
use super::placed::Plan;
use super::side::Side;
use super::snapshot::Snapshot;
use super::{classic, folding, layout};
use crate::edit::Subject;

/// Which of a step's pictures are on show.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Panes {
    Both,
    Before,
    After,
}

/// The camera can show no more than the first few.
const MOST_FOCUS: usize = 200;

#[derive(Clone, Debug)]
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
    /// Blocks from the id `first_new` on were made by steps.
    pub fn of(
        before: Option<&Snapshot>,
        after: &Snapshot,
        subject: &Subject,
        first_new: usize,
        lens: &Lens,
    ) -> Self {
        let folded = folding::apply(before, after, subject, &lens.folds);
        let (before, after) =
            folded.as_ref().map_or((before, after), |(before, after)| (before.as_ref(), after));
        let new = Side::of(after, before.unwrap_or(after), Mark::Added, subject, lens.part);
        let old = before.map(|before| Side::of(before, after, Mark::Removed, subject, lens.part));
        let sides: Vec<_> = [&new].into_iter().chain(&old).collect();

        // The side that hosts the other, and the courses of the other's edges.
        let shared = (0..sides.len())
            .filter(|_| old.is_some())
            .find_map(|host| Some((host, embed(sides[1 - host].snapshot, sides[host].snapshot)?)));
        let plans: Vec<_> = match &shared {
            Some((host, courses)) => {
                let mut plan = Plan::of(sides[*host], first_new);
                plan.make_room(sides[1 - host], courses);
                vec![plan]
            }
            None => sides.iter().map(|side| Plan::of(side, first_new)).collect(),
        };
        let offers_classic = plans.iter().all(|plan| classic::is_quick(&plan.graph));
        let style = if offers_classic { lens.style } else { Style::Flow };
        let lay_out = if style == Style::Classic && !cfg!(lean) { classic::lay_out } else { layout::lay_out };
        let mut layouts: Vec<_> = plans.iter().map(|plan| lay_out(&plan.graph)).collect();
        // The cycles of a neighbourhood are not the function's.
        layouts.iter_mut().filter(|_| lens.folds.near.is_some()).for_each(|layout| layout.outlines.clear());

        let picture = |index: usize| match &shared {
            Some((host, courses)) => {
                plans[0].picture(&layouts[0], sides[index], (index != *host).then_some(courses))
            }
            None => plans[index].picture(&layouts[index], sides[index], None),
        };
        let (before, after) = (old.as_ref().map(|_| picture(1)), picture(0));
        Self { focus: focus(before.as_ref(), &after), before, after, style, offers_classic }
    }

    /// Each with its caption.
    pub fn shown(&self, panes: Panes) -> Vec<(&'static str, &Picture)> {
        match (&self.before, panes) {
            (None, _) => vec![("Start", &self.after)],
            (Some(before), Panes::Both) => vec![("Before", before), ("After", &self.after)],
            (Some(before), Panes::Before) => vec![("Before", before)],
            (Some(_), Panes::After) => vec![("After", &self.after)],
        }
    }
}

/// Blocks that come or go first, then the lines that the step is about, then everything else that is marked.
fn focus(before: Option<&Picture>, after: &Picture) -> Vec<Rect> {
    let mut parts: Vec<(u8, Rect)> = Vec::new();
    for picture in before.into_iter().chain([after]) {
        for block in &picture.blocks {
            parts
                .extend(matches!(block.mark, Some(Mark::Added | Mark::Removed)).then(|| (0, block.bounds())));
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
    parts.into_iter().take(MOST_FOCUS).map(|(_, bounds)| bounds).collect()
}

/// Lays a function out each time that it is called, for the benchmark.
pub fn layout_alone(snapshot: &Snapshot) -> impl Fn() -> i32 + use<> {
    let subject = Subject::default();
    let plan = Plan::of(&Side::of(snapshot, snapshot, Mark::Added, &subject, None), usize::MAX);
    move || layout::lay_out(&plan.graph).size.height
}
