//! What the transforms share besides the function: the target, and what lasts from one step to the next.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::control::ControlState;
use super::heat::Heat;
use super::placement::PlacementState;
use super::worklist::Worklist;
use crate::edit::Edit;
use crate::ir::{Function, InstId, Module};
use crate::passes::Settings;
use crate::passes::why::Why;
use crate::target::Machine;

pub struct State {
    pub machine: Machine,
    pub settings: Settings,
    pub heat: Heat,
    /// Instructions that a transform has put where it wants them. They are not visited.
    pub inserted: FxHashSet<InstId>,
    pub control: ControlState,
    pub placement: PlacementState,
    /// The instruction to visit next. If it leaves the block, the visit starts again from the top.
    pub next: Option<InstId>,
    /// Set by a transform after which LLVM no longer trusts its dominator tree.
    pub restart: Option<Restart>,
    /// So many rounds have gone by that a transform should leave nothing to the next.
    pub is_hurried: bool,
    /// Present while the rounds of a huge function run.
    pub(super) worklist: Option<Rc<Worklist>>,
    /// The name of the transform at work.
    pub(super) transform: &'static str,
    /// The transforms that have rewritten something.
    pub(super) fired: FxHashSet<&'static str>,
    refused: FxHashSet<(&'static str, InstId)>,
}

/// Where the visits of a huge function go on. Those of an ordinary one start again at the entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Restart {
    /// At the top of the block.
    Block,
    /// The rest of the block waits for the next round.
    NextRound,
}

impl State {
    pub fn new(module: &Module, function: &Function, settings: &Settings) -> Self {
        Self {
            machine: Machine::of(module, function, settings.triple.as_deref()),
            settings: settings.clone(),
            heat: Heat::of(module, function),
            inserted: FxHashSet::default(),
            control: ControlState::default(),
            placement: PlacementState::default(),
            next: None,
            restart: None,
            is_hurried: false,
            worklist: None,
            transform: "",
            fired: FxHashSet::default(),
            refused: FxHashSet::default(),
        }
    }

    /// Takes a step that says why `inst` is left alone. Later rounds do not say it again.
    pub fn refuse(&mut self, edit: &mut Edit<'_>, inst: InstId, why: Why) {
        if edit.is_recording() && self.refused.insert((self.transform, inst)) {
            edit.decide(why.refused());
        }
    }
}
