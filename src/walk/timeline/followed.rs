//! Prints that are matched with each other outside a timeline, for which the prints between them need not be read.

use super::matching::{Counters, Ids, identify};
use super::sketch::Sketch;
use crate::input::dump::Loaded;
use crate::view::Identity;

/// A print whose blocks and instructions have the ids of those in the print that it follows.
pub struct Followed {
    pub print: Loaded,
    pub identity: Identity,
    sketch: Sketch,
    ids: Ids,
    counters: Counters,
}

impl Followed {
    pub fn new(mut print: Loaded, previous: Option<&Self>) -> Self {
        let sketch = Sketch::of(&print.module, &print.function);
        let mut counters = previous.map(|previous| previous.counters).unwrap_or_default();
        let ids =
            identify(&sketch, previous.map(|previous| (&previous.sketch, &previous.ids)), &mut counters);
        print.function.renumber_blocks(&ids.blocks);
        Self { identity: Identity::new(&print.function, ids.insts.clone()), print, sketch, ids, counters }
    }
}
