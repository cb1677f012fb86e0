//! A print whose blocks and instructions have the ids of those in the print that it follows.

use super::matching::{Counters, Ids, identify};
use super::selection::{Code, selected_blocks};
use super::sketch::Sketch;
use crate::input::dump::Loaded;
use crate::ir::InstId;
use crate::view::Identity;

/// For prints that are matched outside a timeline, so that those between them need not be read.
pub struct Followed {
    pub print: Loaded,
    pub identity: Identity,
    sketch: Sketch,
    ids: Ids,
    counters: Counters,
}

impl Followed {
    pub fn new(print: Loaded, previous: Option<&Self>) -> Self {
        let known = match previous {
            Some(ir) if print.function.is_machine_code() && !ir.sketch.is_machine_code => {
                selected(Code::of(&ir.print), |inst| ir.identity.key(inst), &print)
            }
            _ => Ids::default(),
        };
        let counters = previous.map(|previous| previous.counters).unwrap_or_default();
        Self::with_ids(print, known, previous, counters)
    }

    /// Machine code that follows the IR in its own file.
    pub fn from_ir(print: Loaded, ir: Code<'_>) -> Self {
        let known = selected(ir, |inst| inst, &print);
        Self::with_ids(print, known, None, Counters::beyond(ir.function))
    }

    fn with_ids(mut print: Loaded, known: Ids, previous: Option<&Self>, mut counters: Counters) -> Self {
        let sketch = Sketch::of(&print.module, &print.function);
        let ids = identify(&sketch, previous.map(|it| (&it.sketch, &it.ids)), known, &mut counters);
        print.function.renumber_blocks(&ids.blocks);
        Self { identity: Identity::new(&print.function, ids.insts.clone()), print, sketch, ids, counters }
    }
}

impl<'a> Code<'a> {
    pub fn of(print: &'a Loaded) -> Self {
        Self { module: &print.module, function: &print.function }
    }
}

/// The ids that `machine` takes over from `ir`, whose blocks have their lasting ones: those of its blocks, and of
/// their branches.
pub fn selected(ir: Code<'_>, key: impl Fn(InstId) -> InstId, machine: &Loaded) -> Ids {
    let mut ids = Ids::default();
    for (block, head) in selected_blocks(ir, Code::of(machine)) {
        ids.blocks[head] = Some(block);
        ids.insts[machine.function.terminator(head)] = Some(key(ir.function.terminator(block)));
    }
    ids
}
