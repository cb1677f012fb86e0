//! Finds the step that each stored edit follows today, or the reason why it has none.

use serde::{Deserialize, Serialize};

use super::fingerprint::{fingerprint, outwards};
use super::script::{Placed, Player};
use super::{Anchor, Script, Source, Walk};
use crate::error::Error;
use crate::input::load_to_draw;
use crate::ir::Module;
use crate::passes::by_hand::{HandEdit, NamedEdit};
use crate::passes::pgo::USE;

/// An edit by hand, as a document keeps it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Intervention {
    pub function: String,
    /// The point of a dump that the passes ran from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<Anchor>,
    /// Edits with one anchor follow each other in the order of the list.
    pub at: Anchor,
    pub edit: NamedEdit,
}

/// The step that an edit is in its function's walk, or a sentence on why it does not fit.
pub type Fit = Result<usize, String>;

impl Script {
    /// Takes in those of `edits` that fit. `from` is the point of a dump that `source` was taken at.
    pub fn fit(&mut self, source: &Source, from: Option<&Anchor>, edits: &[Intervention]) -> Vec<Fit> {
        let mut fits: Vec<Fit> = Vec::new();
        let mut order = Vec::new();
        for (number, edit) in edits.iter().enumerate() {
            let place = self.place_of(source, from, edit);
            order.extend(
                place.as_ref().ok().map(|&(function, passes)| {
                    (function, passes, edit.at.offset.unwrap_or(usize::MAX), number)
                }),
            );
            fits.push(place.map(|_| 0));
        }
        order.sort_unstable();
        let mut placed = Vec::new();
        if let Ok(module) = source.module() {
            let module = &mut module.borrow_mut();
            self.pipeline.aim(module);
            for of_function in order.chunk_by(|one, other| one.0 == other.0) {
                let mut trial = Trial::new(self, of_function[0].0);
                for &(_, passes, _, number) in of_function {
                    fits[number] = trial.fit(module, passes, &edits[number]);
                }
                placed.append(&mut trial.placed);
            }
        }
        self.edits = placed;
        fits
    }

    /// The index of the edit's function, and how many passes there are up to its anchor's.
    fn place_of(
        &self,
        source: &Source,
        from: Option<&Anchor>,
        edit: &Intervention,
    ) -> Result<(usize, usize), String> {
        let is_same_origin = match (from, &edit.from) {
            (Some(now), Some(then)) => now.is_same_place(then),
            (now, then) => now.is_none() && then.is_none() && !source.is_dump(),
        };
        if !is_same_origin {
            let origin = edit.from.as_ref().map_or("on a module".into(), Anchor::wording);
            return Err(format!("It was made on passes that ran {origin}, and these do not."));
        }
        let function =
            source.find(&edit.function).ok_or_else(|| format!("There is no @{}.", edit.function))?;
        let Some(name) = &edit.at.pass else { return Ok((function, 0)) };
        let mut runs = self.pipeline.passes().zip(1..).filter(|(pass, _)| pass.name == name);
        let run = runs.nth(edit.at.occurrence.saturating_sub(1));
        run.map(|(_, passes)| (function, passes)).ok_or_else(|| "That pass is not in the pipeline.".into())
    }
}

/// Tries edits on a copy of one function, so that those that do not fit leave no trace in its walk.
struct Trial<'a> {
    script: &'a Script,
    function: usize,
    /// After the last edit that fitted. Absent if it must be played again.
    player: Option<Player<'a>>,
    last_anchor: Option<&'a Anchor>,
    placed: Vec<Placed>,
}

impl<'a> Trial<'a> {
    fn new(script: &'a Script, function: usize) -> Self {
        Self { script, function, player: None, last_anchor: None, placed: Vec::new() }
    }

    fn fit(
        &mut self,
        module: &mut Module,
        passes: usize,
        Intervention { at, edit, .. }: &'a Intervention,
    ) -> Fit {
        let mut player = match self.player.take() {
            Some(player) => player,
            None => {
                self.replay(module).map_err(|error| format!("Its function is refused: {}.", error.cause))?
            }
        };
        let is_there =
            player.finished >= passes || self.last_anchor.is_some_and(|last| last.is_same_place(at));
        let passes = if is_there { player.finished } else { passes };
        if !is_there {
            player.run(module, passes, usize::MAX);
            let step = self.step_at(module, &mut player, at);
            player.cut(module, step);
        }
        let after = player.steps();
        player.edit(module, edit)?;
        self.placed.push(Placed { function: self.function, passes, after, edit: edit.clone() });
        self.player = Some(player);
        self.last_anchor = Some(at);
        Ok(after + 1)
    }

    fn replay(&self, module: &mut Module) -> Result<Player<'a>, Error> {
        let function = load_to_draw(module, self.function)?;
        let mut player = self.script.start(module, function);
        for placed in &self.placed {
            player.place(module, placed);
        }
        Ok(player)
    }

    /// Among the steps of the pass that has just run: where the function is as it was, or else at the offset.
    fn step_at(&self, module: &Module, player: &mut Player<'_>, at: &Anchor) -> usize {
        let last = player.steps();
        let Some(offset) = at.offset else { return last };
        let first = last - player.groups.last().map_or(0, |group| group.steps);
        let interrupted =
            self.last_anchor.filter(|it| (&it.pass, it.occurrence) == (&at.pass, at.occurrence));
        let taken = interrupted.and_then(|anchor| anchor.offset).unwrap_or(0);
        let nominal = first.saturating_add(offset - taken).min(last);
        let same = at.hash.and_then(|hash| {
            outwards(first..=last, nominal, player.trace.function()).find(|&step| {
                player.trace.seek(step);
                fingerprint(module, player.trace.function()) == hash
            })
        });
        player.trace.seek(last);
        same.unwrap_or(nominal)
    }
}

impl Walk {
    /// The edit as it is stored, if it is made after `step`.
    pub(crate) fn describe(&mut self, step: usize, edit: &HandEdit) -> (Anchor, NamedEdit) {
        (self.bookmark(step).at, self.at(step, |moment| NamedEdit::of(edit, Some(moment.function))))
    }

    /// Why the edit cannot follow `step`, if it cannot.
    pub(crate) fn check_edit(&mut self, step: usize, edit: &HandEdit) -> Result<(), String> {
        if let Some(timeline) = self.timeline().filter(|timeline| timeline.is_machine_step(step)) {
            return Err(timeline.refusal_of_machine_code().cause);
        }
        if self.is_reading_profile(step) {
            return Err(
                "The profile is still being read here. Edit after the last step of pgo-instr-use.".into()
            );
        }
        self.at(step, |moment| edit.check(moment.module, moment.function))
    }

    /// A pass starts again after an edit, and this one would then look for the counters among its own
    /// changes.
    fn is_reading_profile(&self, step: usize) -> bool {
        let [this, next] = [step, step + 1].map(|step| self.group_of(step));
        let is_reading = this.and_then(|group| group.pass).is_some_and(|pass| pass.name == USE.name);
        step > 0 && is_reading && this.zip(next).is_some_and(|(this, next)| std::ptr::eq(this, next))
    }

    /// The step nearest to its anchor that the edit could follow.
    pub(crate) fn nearest_fit(&mut self, Intervention { at, edit, .. }: &Intervention) -> Option<usize> {
        let centre = self.find(at).unwrap_or(0);
        let last = self.last_step();
        self.at(centre, |moment| outwards(0..=last, centre, moment.function)).find(|&step| {
            let resolved = self.at(step, |moment| edit.resolve(moment.function));
            resolved.and_then(|edit| self.check_edit(step, &edit)).is_ok()
        })
    }
}
