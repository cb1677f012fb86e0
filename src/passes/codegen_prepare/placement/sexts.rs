//! Merges sign extensions of one value.
//!
//! `a[i + 1]` and `a[i + 2]` each extend their own index. Once the additions are widened, both extend `i`,
//! and one `sext` will do.

use rustc_hash::FxHashMap;

use super::hoisting::{Hoisted, Hoisting};
use super::promotion;
use crate::edit::Edit;
use crate::edit::trial::Script;
use crate::ir::{InstId, Opcode, Value};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform = Transform { name: "sexts", hook: Hook::Round(run) };

/// How many extensions of one value, none of which dominates another, a further one is compared with.
const MAX_CANDIDATES: usize = 1024;

/// Of one round.
#[derive(Default)]
pub struct Sexts {
    /// The values that hoistings have reached, each with the extension that waits for a second to get there.
    sources: FxHashMap<Value, Option<InstId>>,
    /// The extensions that may be merged.
    hoisted: Vec<Hoisted>,
}

/// A `sext` that indexes an array.
pub struct Index {
    extension: InstId,
    /// It is one of several indices, which is reason enough to promote it.
    is_nested: bool,
}

impl Index {
    pub fn of(edit: &Edit<'_>, state: &State, extension: InstId) -> Option<Self> {
        let function = edit.function();
        let inst = function.inst(extension);
        if !state.machine.promotes_indices()
            || inst.opcode != Opcode::SExt
            || edit.module().types.int_width(inst.ty) != Some(64)
        {
            return None;
        }
        let users = function.uses(Value::Inst(extension)).map(|at| at.user);
        let geps = users.filter(|&user| function.opcode(user) == Opcode::GetElementPtr);
        let most = geps.map(|gep| function.operands(gep).len()).max()?;
        Some(Self { extension, is_nested: most > 2 })
    }

    /// Keeps the hoisting if another has reached the same value. If something changed, returns an extension that
    /// stands for the old one.
    pub fn share(
        self,
        edit: &mut Edit<'_>,
        state: &mut State,
        hoisting: Hoisting,
        script: Script,
    ) -> Option<InstId> {
        let sources = &mut state.placement.sexts.sources;
        let earlier: Vec<_> =
            hoisting.extensions.iter().filter_map(|hoisted| sources.get(&hoisted.source).copied()).collect();
        if earlier.is_empty() && !(self.is_nested && hoisting.extensions.len() == 1) {
            sources.extend(hoisting.extensions.iter().map(|hoisted| (hoisted.source, Some(self.extension))));
            edit.abandon(script);
            return None;
        }
        let last = hoisting.extensions.last()?.extension;
        let mut has_changed = keep(edit, state, self.extension, hoisting, script);
        for waiting in earlier.into_iter().flatten() {
            if edit.function().block_of(waiting).is_some() {
                let (hoisting, script) = edit.trial(|edit| Hoisting::of(edit, state, waiting));
                has_changed |= keep(edit, state, waiting, hoisting, script);
            }
        }
        has_changed.then_some(last)
    }
}

fn keep(
    edit: &mut Edit<'_>,
    state: &mut State,
    extension: InstId,
    hoisting: Hoisting,
    script: Script,
) -> bool {
    let sexts = &mut state.placement.sexts;
    sexts.sources.extend(hoisting.extensions.iter().map(|hoisted| (hoisted.source, None)));
    sexts.hoisted.extend(&hoisting.extensions);
    let Some(Hoisted { source, .. }) = hoisting.extensions.first().copied().filter(|_| hoisting.has_promoted)
    else {
        return false;
    };
    edit.step(|edit| {
        edit.play(script, promotion::NAME);
        why!(extension, source; "Promote the index {extension}",
            "Extending {source} first, and doing the arithmetic in 64 bits, gives the same index. \
             Other indices that are made from {source} can then share the extension.")
    });
    true
}

fn run(edit: &mut Edit<'_>, state: &mut State) -> bool {
    let mut survivors: FxHashMap<Value, Vec<InstId>> = FxHashMap::default();
    let mut has_changed = false;
    for Hoisted { extension, source } in std::mem::take(&mut state.placement.sexts).hoisted {
        let function = edit.function();
        let candidates = survivors.entry(source).or_default();
        let is_current = function.block_of(extension).is_some() && function.operand(extension, 0) == source;
        if !is_current || function.opcode(extension) != Opcode::SExt {
            continue;
        }
        let pairs = candidates
            .iter()
            .enumerate()
            .flat_map(|(place, &candidate)| [(place, extension, candidate), (place, candidate, extension)]);
        let Some((place, upper, lower)) =
            pairs.into_iter().find(|&(_, upper, lower)| edit.is_available(Value::Inst(upper), lower))
        else {
            if candidates.len() < MAX_CANDIDATES && !candidates.contains(&extension) {
                candidates.push(extension);
            }
            continue;
        };
        candidates[place] = upper;
        edit.step(|edit| {
            edit.replace(lower, Value::Inst(upper));
            why!(lower, upper, source; "Merge {lower} into {upper}",
                "Both extend {source}, and {upper} is computed on every way to {lower}.")
        });
        has_changed = true;
    }
    has_changed
}
