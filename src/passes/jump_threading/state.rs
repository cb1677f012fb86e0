//! What the pass knows of the function besides its code.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::profile::Profile;
use crate::analysis::lazy_values::LazyValues;
use crate::edit::Edit;
use crate::ir::{BlockId, Function, Name};
use crate::passes::Settings;
use crate::passes::why::Why;
use crate::target::Machine;

/// The most that a copy may cost, and the same under `minsize`.
const THRESHOLD: u64 = 6;
const MIN_SIZE_THRESHOLD: u64 = 3;

pub struct State<'s> {
    pub values: LazyValues,
    /// Present from the first threading of a branch that has weights.
    pub profile: Option<Profile>,
    pub threshold: u64,
    settings: &'s Settings,
    machine: OnceCell<Machine>,
    /// The targets of back edges at the start. Like LLVM, the pass does not look for loops again.
    headers: FxHashSet<BlockId>,
    unreachable: FxHashSet<BlockId>,
    refusals: FxHashSet<(BlockId, Refusal)>,
    /// Of removed blocks, which LLVM deletes only when it next needs the dominator tree.
    kept_names: Vec<Name>,
}

/// Each is reported once for a block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Refusal {
    Header,
    IntoHeader(BlockId),
    Cost,
    CostOfTwo,
    CostOfGuard,
    PhiEntries,
}

impl<'s> State<'s> {
    pub fn new(edit: &Edit<'_>, settings: &'s Settings) -> Self {
        let function = edit.function();
        let is_small = edit.module().has_attribute(&function.attributes, "minsize");
        let (reached, headers) = search(function);
        Self {
            values: LazyValues::new(function),
            profile: None,
            threshold: settings.threading_threshold.unwrap_or(if is_small {
                MIN_SIZE_THRESHOLD
            } else {
                THRESHOLD
            }),
            settings,
            machine: OnceCell::new(),
            headers,
            unreachable: function.blocks().filter(|block| !reached.contains(block)).collect(),
            refusals: FxHashSet::default(),
            kept_names: Vec::new(),
        }
    }

    pub fn machine(&self, edit: &Edit<'_>) -> &Machine {
        self.machine
            .get_or_init(|| Machine::of(edit.module(), edit.function(), self.settings.triple.as_deref()))
    }

    pub fn is_header(&self, block: BlockId) -> bool {
        self.headers.contains(&block)
    }

    pub fn was_reachable(&self, block: BlockId) -> bool {
        !self.unreachable.contains(&block)
    }

    /// Says whether this refusal has yet to be reported, which the caller will now do.
    pub fn is_news(&mut self, block: BlockId, refusal: Refusal) -> bool {
        self.refusals.insert((block, refusal))
    }

    /// Returns false, as a transform does that has changed nothing.
    pub fn refuse(&mut self, edit: &mut Edit<'_>, block: BlockId, refusal: Refusal, why: Why) -> bool {
        if self.is_news(block, refusal) {
            edit.decide(why.refused());
        }
        false
    }

    /// `upper` and its successor `lower` have become `merged`, which is one of the two.
    pub fn merge_blocks(&mut self, edit: &mut Edit<'_>, [upper, lower]: [BlockId; 2], merged: BlockId) {
        if self.is_header(upper) || self.is_header(lower) {
            self.headers.insert(merged);
        }
        self.values.merge_blocks(edit.facts(), [upper, lower], merged);
        if let Some(profile) = &mut self.profile {
            profile.rename(lower, merged);
        }
        if merged == edit.function().entry() {
            self.release_names(edit);
        } else {
            self.keep_name(edit, if merged == upper { lower } else { upper });
        }
    }

    /// Finds the frequencies, if `block` is the first with weights that is about to be threaded.
    pub fn require_profile(&mut self, edit: &mut Edit<'_>, block: BlockId) {
        if self.profile.is_none() && Profile::is_weighed(edit, block) {
            self.release_names(edit);
            self.profile = Some(Profile::of(edit));
        }
    }

    pub fn keep_name(&mut self, edit: &mut Edit<'_>, removed: BlockId) {
        let name = edit.function().block_name(removed).clone();
        if edit.reserve_name(&name) {
            self.kept_names.push(name);
        }
    }

    pub fn release_names(&mut self, edit: &mut Edit<'_>) {
        for name in self.kept_names.drain(..) {
            edit.release_name(&name);
        }
    }
}

/// A depth-first search. Returns the blocks that it reaches, and those that a back edge leads to.
fn search(function: &Function) -> (FxHashSet<BlockId>, FxHashSet<BlockId>) {
    let entry = function.entry();
    let mut reached = FxHashSet::from_iter([entry]);
    let mut on_path = reached.clone();
    let mut headers = FxHashSet::default();
    let mut path = vec![(entry, function.successors(entry))];
    while let Some((block, successors)) = path.last_mut() {
        match successors.next() {
            Some(next) if reached.insert(next) => {
                on_path.insert(next);
                path.push((next, function.successors(next)));
            }
            Some(next) => headers.extend(on_path.get(&next)),
            None => {
                on_path.remove(block);
                path.pop();
            }
        }
    }
    (reached, headers)
}
