//! Runs our pass on the print before a step of a dump. Its decisions count as LLVM's only if it arrives at
//! LLVM's print.

mod attempts;
mod comparison;
mod listing;
mod names;
#[cfg(test)]
mod tests;
mod trial;
mod verdict;

use self::attempts::attempts;
use self::listing::{Listing, Standard};
use self::trial::{Run, Trial, nest};
pub use self::verdict::Check;
use self::verdict::{Obstacle, Parting};
use super::timeline::{Start, Timeline};
use super::{Script, Steps, Walk};
use crate::input::dump::KnownPass;
use crate::passes::PASSES;
use crate::passes::pgo::USE;
use crate::view::Moment;

/// How many passes before a step may tell its place in the pipeline.
const TELLING_PASSES: usize = 2;

pub struct Replay {
    pub check: Check,
    /// Present if the verdict is `Checked`.
    pub decisions: Option<Decisions>,
}

/// Our steps within one of a dump's.
pub struct Decisions {
    pub walk: Walk,
    pub script: Script,
    pub start: Start,
}

/// Where one attempt ended.
struct Miss {
    pass: String,
    parting: Parting,
    agreed: usize,
}

impl Walk {
    /// The name of our pass for a step of a dump, if we have one.
    pub(crate) fn own_pass(&self, step: usize) -> Option<&'static str> {
        let timeline = self
            .timeline()
            .filter(|timeline| step > 0 && !timeline.is_comparison() && !timeline.is_machine_step(step))?;
        let flag = KnownPass::titled(&timeline.title(step))?.flag;
        PASSES.iter().map(|pass| pass.name).find(|&name| name == flag)
    }

    /// Nothing without such a pass.
    pub(crate) fn replay(&mut self, step: usize) -> Option<Replay> {
        let pass = self.own_pass(step)?;
        let timeline = self.timeline_mut()?;
        let unchecked = |obstacle| Replay { check: Check::obstructed(pass, obstacle), decisions: None };
        Some(replay(timeline, step, pass).unwrap_or_else(unchecked))
    }
}

fn replay(timeline: &mut Timeline, step: usize, pass: &'static str) -> Result<Replay, Obstacle> {
    if pass == USE.name && timeline.settings.profile.is_none() {
        return Err(Obstacle::NoProfile);
    }
    let is_loop = timeline.loop_text(step).next().is_some();
    let after = (timeline.pictured_step(step) == step).then(|| timeline.stage(step));
    if after.is_none() && !(is_loop && pass == "loop-rotate") {
        return Err(Obstacle::NoResult);
    }
    // Passes on other loops may lie between, and leave this one as it was.
    let start =
        timeline.start_of(step).filter(|start| is_loop || !start.is_stale).ok_or(Obstacle::NoStart)?;
    let before = start.function().map_err(|_| Obstacle::NoStart)?;
    let has_metadata = start.has_module && after.as_ref().is_some_and(|stage| stage.has_module);
    let result = after.as_ref().map(|stage| stage.moment());
    let theirs = {
        let standard = Standard { module: &start.module.borrow(), has_metadata };
        match result {
            Some(Moment { module, function, .. }) => Listing::of_function(module, function, &standard),
            None => Listing::of_loop(timeline.loop_text(step), &standard),
        }
    };
    let printed = result.map(|result| result.function);
    let trial =
        Trial { start: &start, before: &before, settings: &timeline.settings, theirs, is_loop, has_metadata };
    let mut nearest: Option<Miss> = None;
    for attempt in attempts(pass, &timeline.passes_before(step, TELLING_PASSES), &before, printed) {
        let run = trial.run(&attempt, 0).map_err(Obstacle::Refused)?;
        match &run.outcome {
            Ok(_) if run.has_rewritten() => {
                let Run { script, recording, .. } = trial.with_llvms_names(&attempt, run);
                let walk = Walk::new(Steps::Recording(recording.into()));
                let check = Check::checked(&attempt.pass, &walk, has_metadata, is_loop);
                return Ok(Replay { check, decisions: Some(Decisions { walk, script, start }) });
            }
            // Some other loop looks like the printed one.
            Ok(_) if is_loop => {}
            Ok(_) => return Err(Obstacle::Unseen),
            Err(difference) if nearest.as_ref().is_none_or(|miss| difference.agreed > miss.agreed) => {
                let parting = Parting::of(difference, &run.ours, &trial.theirs, printed);
                nearest = Some(Miss { pass: attempt.pass, parting, agreed: difference.agreed });
            }
            Err(_) => {}
        }
    }
    let miss = nearest.filter(|_| !start.is_stale).ok_or(Obstacle::NoStart)?;
    let may_hide_a_pass = !timeline.names_idle_passes() && nest(&before).outermost().next().is_some();
    let check = Check::parted(&miss.pass, miss.parting, start.has_module, may_hide_a_pass);
    Ok(Replay { check, decisions: None })
}
