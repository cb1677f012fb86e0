//! What the transforms share: the options, the target, and the refusals that still stand.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::edit::Edit;
use crate::ir::{BlockId, InstId};
use crate::passes::why::Why;
use crate::passes::{Options, Settings};
use crate::target::Machine;
use crate::target::cost::{Cost, CostKind, CostModel};

/// `hoist-loads-stores-with-cond-faulting` is for x86's APX, which has no table here, and so changes nothing.
pub const OPTIONS: &[&str] = &[
    "bonus-inst-threshold=N",
    "forward-switch-cond",
    "switch-range-to-icmp",
    "switch-to-arithmetic",
    "switch-to-lookup",
    "keep-loops",
    "hoist-common-insts",
    "hoist-loads-stores-with-cond-faulting",
    "sink-common-insts",
    "speculate-blocks",
    "simplify-cond-branch",
    "speculate-unpredictables",
];

pub struct Tuning {
    /// How many instructions may be copied along with a test.
    pub bonus_instructions: usize,
    pub forwards_switch_conditions: bool,
    pub makes_range_checks: bool,
    pub makes_arithmetic: bool,
    pub makes_tables: bool,
    pub keeps_loops: bool,
    pub hoists: bool,
    pub sinks: bool,
    pub speculates: bool,
    pub simplifies_branches: bool,
    pub speculates_unpredictables: bool,
}

pub struct State {
    pub tuning: Tuning,
    /// As they were when the sweeps began.
    pub loop_headers: FxHashSet<BlockId>,
    /// The names of the transforms that have changed something.
    pub fired: FxHashSet<&'static str>,
    triple: Option<String>,
    machine: OnceCell<Machine>,
    refusals: Vec<Why>,
    /// The place in `refusals` of the one for each terminator.
    refused: FxHashMap<InstId, usize>,
}

impl State {
    pub fn new(settings: &Settings, options: &Options) -> Self {
        let is_on = |name, default| options.switch(name).unwrap_or(default);
        let tuning = Tuning {
            bonus_instructions: options.number("bonus-inst-threshold").unwrap_or(1) as usize,
            forwards_switch_conditions: is_on("forward-switch-cond", false),
            makes_range_checks: is_on("switch-range-to-icmp", false),
            makes_arithmetic: is_on("switch-to-arithmetic", false),
            makes_tables: is_on("switch-to-lookup", false),
            keeps_loops: is_on("keep-loops", true),
            hoists: is_on("hoist-common-insts", false),
            sinks: is_on("sink-common-insts", false),
            speculates: is_on("speculate-blocks", true),
            simplifies_branches: is_on("simplify-cond-branch", true),
            speculates_unpredictables: is_on("speculate-unpredictables", false),
        };
        Self {
            tuning,
            loop_headers: FxHashSet::default(),
            fired: FxHashSet::default(),
            triple: settings.triple.clone(),
            machine: OnceCell::new(),
            refusals: Vec::new(),
            refused: FxHashMap::default(),
        }
    }

    pub fn machine(&self, edit: &Edit<'_>) -> &Machine {
        self.machine.get_or_init(|| Machine::of(edit.module(), edit.function(), self.triple.as_deref()))
    }

    /// Of running `inst` in vain.
    pub fn cost(&self, edit: &Edit<'_>, inst: InstId) -> Cost {
        self.machine(edit).instruction_cost(edit.module(), edit.function(), inst, CostKind::SizeAndLatency)
    }

    /// What counts where a function may ask for the smallest code.
    pub fn cost_kind(&self, edit: &Edit<'_>) -> CostKind {
        let is_minimal = edit.module().has_attribute(&edit.function().attributes, "minsize");
        if is_minimal { CostKind::CodeSize } else { CostKind::SizeAndLatency }
    }

    /// Notes why the terminator of `block` stays, in the place of an earlier reason. A later sweep may yet
    /// simplify it, so only the last sweep's refusals become steps. Returns false: nothing has changed.
    pub fn refuse(&mut self, edit: &Edit<'_>, block: BlockId, why: impl FnOnce() -> Why) -> bool {
        if edit.is_recording() {
            let place = *self.refused.entry(edit.function().terminator(block)).or_insert(self.refusals.len());
            self.refusals.splice(place..self.refusals.len().min(place + 1), [why().refused()]);
        }
        false
    }

    pub fn take_refusals(&mut self) -> Vec<Why> {
        self.refused.clear();
        std::mem::take(&mut self.refusals)
    }
}
