//! A place in a walk, said so that it is found again when the passes take other steps.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Walk;
use super::fingerprint::{fingerprint, outwards};
use super::timeline::Timeline;
use crate::passes::wording::block_name;
use crate::view::Moment;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Anchor {
    /// Absent at the start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pass: Option<String>,
    /// Which run of that pass, from 1.
    pub occurrence: usize,
    /// How many steps the pass has taken. Absent at its end, however many it takes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub offset: Option<usize>,
    /// The function's fingerprint there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hash: Option<u32>,
}

/// Any step, by hand or not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Bookmark {
    pub at: Anchor,
    /// How many edits by hand lie between there and the step.
    pub edits: usize,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Located {
    pub step: usize,
    /// Whether the function is as it was. If not, the step is the nearest.
    pub is_exact: bool,
    /// Where the bookmark was, in words.
    pub place: String,
}

/// One run of a pass, with the edits that interrupt it left out.
struct PassRun {
    pass: &'static str,
    occurrence: usize,
    /// The step before it, and then its own: an offset is an index.
    steps: Vec<usize>,
    /// Whether the last of them brought it to its end.
    ends: bool,
}

impl Anchor {
    pub fn is_same_place(&self, other: &Self) -> bool {
        (&self.pass, self.occurrence, self.offset) == (&other.pass, other.occurrence, other.offset)
    }

    /// Such as "after step 3 of the second lcssa".
    pub fn wording(&self) -> String {
        let Some(pass) = &self.pass else { return "at the start".into() };
        let run = if self.occurrence > 1 { format!(" (run {})", self.occurrence) } else { String::new() };
        match self.offset {
            Some(offset) => format!("after step {offset} of {pass}{run}"),
            None => format!("after {pass}{run}"),
        }
    }
}

impl Walk {
    pub(crate) fn bookmark(&mut self, step: usize) -> Bookmark {
        let edits = (1..=step).rev().take_while(|&step| self.is_by_hand(step)).count();
        let step = step - edits;
        let place = match self.timeline() {
            _ if step == 0 => Anchor { occurrence: 1, ..Anchor::default() },
            Some(timeline) => timeline.anchor(step),
            None => self.pass_runs().iter().find_map(|run| run.anchor(step)).expect("a pass took the step"),
        };
        Bookmark { at: Anchor { hash: Some(self.fingerprint(step)), ..place }, edits }
    }

    pub(crate) fn locate(&mut self, Bookmark { at, edits }: &Bookmark) -> Located {
        let found = self.find(at);
        let step = found.unwrap_or(0);
        let is_same = found.is_some() && at.hash.is_none_or(|hash| hash == self.fingerprint(step));
        let following = (step + 1..=self.last_step()).take(*edits);
        let edited = following.take_while(|&step| self.is_by_hand(step)).count();
        Located { step: step + edited, is_exact: is_same && edited == *edits, place: at.wording() }
    }

    /// Nothing if the anchor's pass does not run.
    pub(crate) fn find(&mut self, anchor: &Anchor) -> Option<usize> {
        let Some(pass) = &anchor.pass else { return Some(0) };
        if let Some(timeline) = self.timeline() {
            return timeline.find(pass, anchor.occurrence);
        }
        let is_meant = |run: &PassRun| run.pass == pass && run.occurrence == anchor.occurrence;
        let steps = self.pass_runs().into_iter().find(is_meant)?.steps;
        let last = steps.len() - 1;
        let Some(offset) = anchor.offset.map(|offset| offset.min(last)) else { return Some(steps[last]) };
        let mut near = self.at(steps[offset], |moment| outwards(0..=last, offset, moment.function));
        let same = anchor.hash.and_then(|hash| near.find(|&offset| self.fingerprint(steps[offset]) == hash));
        Some(steps[same.unwrap_or(offset)])
    }

    /// The names of blocks that the pictures of `step` show.
    pub(crate) fn block_names(&mut self, step: usize, ids: &[u32]) -> Vec<Option<String>> {
        let names: FxHashMap<_, _> = self.shown_blocks(step).into_iter().collect();
        ids.iter().map(|id| names.get(id).cloned()).collect()
    }

    pub(crate) fn block_ids(&mut self, step: usize, names: &[String]) -> Vec<Option<u32>> {
        let ids: FxHashMap<_, _> = self.shown_blocks(step).into_iter().map(|(id, name)| (name, id)).collect();
        names.iter().map(|name| ids.get(name).copied()).collect()
    }

    /// Those before the step, and then those after it.
    fn shown_blocks(&mut self, step: usize) -> Vec<(u32, String)> {
        let blocks = |Moment { function, .. }: Moment<'_>| -> Vec<_> {
            function.blocks().map(|block| (block.as_u32(), block_name(function, block))).collect()
        };
        (step.saturating_sub(1)..=step).flat_map(|step| self.at(step, blocks)).collect()
    }

    fn fingerprint(&mut self, step: usize) -> u32 {
        self.at(step, |moment| fingerprint(moment.module, moment.function))
    }

    fn is_by_hand(&self, step: usize) -> bool {
        self.group_of(step).is_some_and(|group| group.pass.is_none())
    }

    fn pass_runs(&self) -> Vec<PassRun> {
        let mut runs = Vec::<PassRun>::new();
        let mut taken = 0;
        let mut is_interrupted = false;
        for group in self.groups() {
            let before = taken;
            taken += group.steps;
            let Some(pass) = group.pass.map(|pass| pass.name) else { continue };
            if !is_interrupted {
                let occurrence = 1 + runs.iter().filter(|run| run.pass == pass).count();
                runs.push(PassRun { pass, occurrence, steps: vec![before], ends: false });
            }
            let run = runs.last_mut().expect("a run has begun");
            run.steps.extend(before + 1..=taken);
            run.ends = group.is_whole && group.steps > 0;
            is_interrupted = !group.is_whole;
        }
        runs
    }
}

impl PassRun {
    fn anchor(&self, step: usize) -> Option<Anchor> {
        let offset = self.steps.binary_search(&step).ok().filter(|&offset| offset > 0)?;
        let is_end = self.ends && offset + 1 == self.steps.len();
        let pass = Some(self.pass.into());
        let occurrence = self.occurrence;
        Some(Anchor { pass, occurrence, offset: (!is_end).then_some(offset), hash: None })
    }
}

impl Timeline {
    /// Each pass that ran, whether it changed the function or not, with the step that is current after it.
    fn pass_runs(&self) -> impl Iterator<Item = (String, usize)> {
        (0..=self.last_step()).flat_map(move |step| {
            let idle = self.idle_passes(step + 1).map(String::from);
            (step > 0).then(|| self.title(step)).into_iter().chain(idle).map(move |pass| (pass, step))
        })
    }

    fn anchor(&self, step: usize) -> Anchor {
        let title = self.title(step);
        let earlier = self.pass_runs().take_while(|&(_, current)| current < step);
        let occurrence = 1 + earlier.filter(|(pass, _)| *pass == title).count();
        Anchor { pass: Some(title), occurrence, ..Anchor::default() }
    }

    fn find(&self, pass: &str, occurrence: usize) -> Option<usize> {
        let mut runs = self.pass_runs().filter(|(other, _)| other == pass);
        runs.nth(occurrence.checked_sub(1)?).map(|(_, step)| step)
    }
}
