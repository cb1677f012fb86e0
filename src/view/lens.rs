//! How the user has asked to see a step.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Lens {
    pub style: Style,
    pub overlays: Vec<Overlay>,
    /// Marks this part of the step alone.
    pub part: Option<Part>,
    pub folds: Folds,
}

/// What the user has put out of the way. Blocks go by their ids.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Folds {
    /// By their headers.
    pub loops: Vec<u32>,
    /// Unwind paths too.
    pub cold: bool,
    /// All but the neighbourhood of these blocks or, if there are none, of the step's change.
    pub near: Option<Vec<u32>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Style {
    #[default]
    Flow,
    /// Like LLVM's ViewGraph.
    Classic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Overlay {
    Dominators,
    Loops,
    Critical,
    Memory,
    Copies,
}

/// One of the repairs that a change to the graph consists of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Part {
    Blocks,
    Edges,
    Phis,
    Dominators,
    Loops,
    Memory,
    Probabilities,
}

impl Part {
    pub(super) fn overlay(self) -> Option<Overlay> {
        match self {
            Self::Dominators => Some(Overlay::Dominators),
            Self::Loops => Some(Overlay::Loops),
            Self::Memory => Some(Overlay::Memory),
            _ => None,
        }
    }
}

impl Lens {
    /// Those that are switched on, and the one that the part needs.
    pub fn all_overlays(&self) -> Vec<Overlay> {
        let needed = self.part.and_then(Part::overlay).filter(|overlay| !self.overlays.contains(overlay));
        self.overlays.iter().copied().chain(needed).collect()
    }
}
