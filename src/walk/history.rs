//! Where a block or a value was made, changed and removed.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::{Steps, Walk};
use crate::ir::{BlockId, InstId, Printer};
use crate::view::Moment;

/// By the id that every step knows it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Thing {
    Block(u32),
    Value(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Happening {
    /// It was there at the start.
    Given,
    Made,
    Changed,
    Removed,
    /// A step decided something about it, and left it as it was.
    Considered,
}

impl Walk {
    /// Each step in which something happened to `thing`.
    pub(crate) fn history(&mut self, thing: Thing) -> Vec<(usize, Happening)> {
        let mut events = Vec::new();
        let mut last = None;
        for step in 0..=self.last_step() {
            let now = self.at(step, |moment| state(moment, thing));
            let happening = match (std::mem::replace(&mut last, now), now) {
                (None, Some(_)) => Some(if step == 0 { Happening::Given } else { Happening::Made }),
                (Some(_), None) => Some(Happening::Removed),
                (Some(old), Some(new)) if old != new || self.touches(step, thing) => Some(Happening::Changed),
                (Some(_), Some(_)) => self.is_about(step, thing).then_some(Happening::Considered),
                (None, None) => None,
            };
            events.extend(happening.map(|happening| (step, happening)));
        }
        events
    }

    /// Whether a recorded step changes it. The walk is at that step.
    pub(super) fn touches(&self, step: usize, thing: Thing) -> bool {
        let Steps::Recording(recording) = &self.steps else { return false };
        let function = recording.trace.function();
        recording.trace.steps()[step - 1].changes().iter().any(|change| match thing {
            Thing::Value(id) => change.inst() == Some(InstId::from_u32(id)),
            Thing::Block(id) => [change.block(), change.inst().and_then(|inst| function.block_of(inst))]
                .contains(&Some(BlockId::from_u32(id))),
        })
    }

    fn is_about(&mut self, step: usize, thing: Thing) -> bool {
        let subject = self.subject(step);
        self.at(step, |Moment { function, .. }| match thing {
            Thing::Value(id) => subject.insts.contains(&InstId::from_u32(id)),
            Thing::Block(id) => {
                let homes = subject.insts.iter().filter_map(|&inst| function.block_of(inst));
                homes
                    .chain(subject.blocks.iter().copied())
                    .chain(subject.edge.map(|edge| edge.from))
                    .any(|block| block.as_u32() == id)
            }
        })
    }
}

/// Nothing if it is not in the function. In a dump, the number changes when its text or its block does.
fn state(moment: Moment<'_>, thing: Thing) -> Option<u64> {
    let Moment { module, function, identity, .. } = moment;
    let essence = |inst| {
        let text = Printer::stable(module, function).capture(|printer| {
            printer.instruction(inst);
            printer.attachments(inst, |kind| kind == "prof");
        });
        (identity.map(|identity| identity.essence(&text)), function.block_of(inst))
    };
    let insts: Vec<_> = match thing {
        Thing::Block(id) => {
            let block = Some(BlockId::from_u32(id)).filter(|&block| function.has_block(block))?;
            identity.iter().flat_map(|_| function.insts(block)).collect()
        }
        Thing::Value(key) => {
            Some(moment.inst(InstId::from_u32(key))?).filter(|_| identity.is_some()).into_iter().collect()
        }
    };
    Some(FxBuildHasher.hash_one(insts.into_iter().map(essence).collect::<Vec<_>>()))
}
