//! A step's two pictures: of the whole function or, if that is too large to read, of the step's
//! neighbourhood.

use serde::{Deserialize, Serialize};

use super::framing::Style;
use super::geometry::Rect;
use super::overview::OverviewRow;
use super::picture::Picture;
use crate::graph::BlockId;

/// Which of a step's pictures are on show.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Panes {
    Both,
    Before,
    After,
}

#[derive(Clone, Debug)]
pub struct Scene {
    /// Absent before the first step.
    pub before: Option<Picture>,
    pub after: Picture,
    /// What the camera should show, the most important first.
    pub focus: Vec<Rect>,
    /// `Flow` if the style that was asked for is not on offer.
    pub style: Style,
    pub offers_classic: bool,
    /// Of the function after the step.
    pub blocks: usize,
    /// Which of the step's changes this is, from 0, and how many there are to go through.
    pub change: usize,
    pub changes: usize,
    /// The blocks of this change.
    pub changed: Vec<BlockId>,
    /// Present if the pictures are not of the whole function.
    pub neighbourhood: Option<Neighbourhood>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Neighbourhood {
    /// Which of the room's two arrangements it is made for.
    pub arrangement: usize,
    /// It is that of blocks which the user has gone to, away from any change.
    pub is_elsewhere: bool,
    pub overview: Vec<OverviewRow>,
}

impl Scene {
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
