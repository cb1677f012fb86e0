//! Which part of a graph is drawn, how, and in how much room. Blocks go by their ids.

use serde::{Deserialize, Serialize};

use super::geometry::Size;

#[derive(Clone, Debug, Default)]
pub struct Framing {
    pub style: Style,
    pub folds: Folds,
    pub scope: Scope,
    pub place: Place,
    /// Without it, any picture fits.
    pub room: Option<Room>,
}

/// What the user has put out of the way in the whole graph.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Folds {
    /// By their headers.
    pub loops: Vec<u32>,
    /// Unwind paths too.
    pub cold: bool,
    /// All but the blocks that cover this share of execution.
    pub hot: Option<f64>,
    /// Blocks that are shown although they are cold.
    pub opened: Vec<u32>,
}

impl Folds {
    pub fn is_empty(&self) -> bool {
        self.loops.is_empty() && !self.cold && self.hot.is_none()
    }
}

/// How much of the function is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    /// The neighbourhood if the whole does not fit, unless a style or a fold is chosen, which are for the
    /// whole.
    #[default]
    Auto,
    Near,
    Whole,
}

/// Where the user is within one step.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Place {
    /// Which of the step's connected changes, from 0.
    pub change: usize,
    /// The neighbourhood is that of these blocks, in place of the change's.
    pub centre: Vec<u32>,
    /// Blocks that were taken out of the neighbourhood's stubs.
    pub opened: Vec<u32>,
    /// It shows its code, where others do not.
    pub listed: Option<u32>,
}

/// How large a picture a pane holds at reading size.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Room {
    /// Before the first step, when there is one pane.
    pub alone: Size,
    /// For each way to arrange two panes, the better first.
    pub paired: [Size; 2],
}

impl Room {
    /// Half of a wide slide, with code at a size that the back row can read.
    pub const SLIDE: Self =
        Self { alone: Size { width: 1100, height: 520 }, paired: [Size { width: 530, height: 520 }; 2] };
    /// Of one picture in a file.
    pub const SHEET: Self = {
        let size = Size { width: 900, height: 900 };
        Self { alone: size, paired: [size; 2] }
    };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Style {
    #[default]
    Flow,
    /// Like LLVM's ViewGraph.
    Classic,
    /// Without code, like `dot-cfg-only`.
    Shape,
    /// Machine code in one column, in the order of emission.
    Layout,
}
