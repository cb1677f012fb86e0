//! Runs our pass on the print before a step of a dump. Its decisions count as LLVM's only if it arrives at
//! LLVM's print.

mod attempts;
mod comparison;
mod listing;
#[cfg(test)]
mod tests;
mod verdict;

use self::attempts::{Attempt, attempts};
use self::comparison::Difference;
use self::listing::{Listing, Standard};
pub use self::verdict::{Check, Verdict};
use self::verdict::{Obstacle, Parting};
use super::recording::Recording;
use super::timeline::{Start, Timeline};
use super::{Script, Steps, Walk};
use crate::analysis::{Cfg, Dominators, LoopNest, Loops};
use crate::input::dump::KnownPass;
use crate::ir::{BlockId, Function};
use crate::passes::pgo::USE;
use crate::passes::{PASSES, Pipeline};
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
    /// Nothing unless the step is a dump's, and of a pass that we have.
    pub(crate) fn replay(&mut self, step: usize) -> Option<Replay> {
        let timeline = self.timeline_mut().filter(|timeline| step > 0 && !timeline.is_comparison())?;
        let flag = KnownPass::titled(&timeline.title(step))?.flag;
        let pass = PASSES.iter().find(|pass| pass.name == flag)?.name;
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
    let earlier = timeline.passes_before(step, TELLING_PASSES);
    let mut nearest: Option<Miss> = None;
    for attempt in attempts(pass, &earlier, &before, result.map(|result| result.function)) {
        let (script, recording) = run(&start, &attempt, timeline)?;
        let function = recording.trace.function();
        let ours = {
            let module = &*start.module.borrow();
            Listing::of_function(module, function, &Standard { module, has_metadata })
        };
        let outcome = match attempt.header.filter(|_| is_loop) {
            Some(header) => compare_loop(&ours, &theirs, function, &before, header),
            None => comparison::of_functions(&ours, &theirs, &parameters(function)),
        };
        let has_rewritten = recording.trace.steps().iter().any(|step| !step.changes().is_empty());
        match outcome {
            Ok(()) if has_rewritten => {
                let walk = Walk::new(Steps::Recording(recording.into()));
                let check = Check::checked(&attempt.pass, &walk, has_metadata, is_loop);
                return Ok(Replay { check, decisions: Some(Decisions { walk, script, start }) });
            }
            // Some other loop looks like the printed one.
            Ok(()) if is_loop => {}
            Ok(()) => return Err(Obstacle::Unseen),
            Err(difference) if nearest.as_ref().is_none_or(|miss| difference.agreed > miss.agreed) => {
                let parting = Parting::of(&difference, &ours, &theirs, result.map(|result| result.function));
                nearest = Some(Miss { pass: attempt.pass, parting, agreed: difference.agreed });
            }
            Err(_) => {}
        }
    }
    let miss = nearest.filter(|_| !start.is_stale).ok_or(Obstacle::NoStart)?;
    let may_hide_a_pass = !timeline.names_idle_passes()
        && result.is_some_and(|result| count_loops(result.function) < count_loops(&before));
    let check = Check::parted(&miss.pass, miss.parting, start.has_module, may_hide_a_pass);
    Ok(Replay { check, decisions: None })
}

fn run(start: &Start, attempt: &Attempt, timeline: &Timeline) -> Result<(Script, Recording), Obstacle> {
    let record = || {
        let mut pipeline: Pipeline = attempt.pass.parse()?;
        pipeline.settings = timeline.settings.clone();
        pipeline.settings.only_loop = attempt.header;
        for flag in attempt.flags {
            pipeline.set_flag(flag)?;
        }
        // LLVM did run the pass, whatever the attributes say.
        let script = Script { pipeline, ignore_optnone: true, ..Script::default() };
        let recording = Recording::new(start.module.clone(), start.index, start.function()?, &script)?;
        Ok((script, recording))
    };
    record().map_err(Obstacle::Refused)
}

fn parameters(function: &Function) -> Vec<String> {
    function.params.values().map(|param| format!("%{}", param.name)).collect()
}

fn nest(function: &Function) -> LoopNest {
    let cfg = Cfg::of(function);
    LoopNest::of(&cfg, &Loops::of(&cfg, &Dominators::of(&cfg)))
}

fn count_loops(function: &Function) -> usize {
    nest(function).preorder().count()
}

/// With what has become of the loop that `header` led in `before`.
fn compare_loop(
    ours: &Listing,
    theirs: &Listing,
    function: &Function,
    before: &Function,
    header: BlockId,
) -> Result<(), Difference> {
    let (was, is) = (nest(before), nest(function));
    let old = was.innermost(header);
    let mut own = before.blocks().filter(|&block| was.innermost(block) == old && function.has_block(block));
    let preheader = own.find_map(|block| is.preheader(function, is.innermost(block)?));
    let position = function.blocks().position(|block| Some(block) == preheader);
    comparison::of_loop(ours, position.unwrap_or(0), theirs)
}
