//! What only a dump, or two files, are asked.

use serde::Serialize;
use serde_bytes::ByteBuf;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::Core;
use super::js::{Answer, send};
use crate::input::dump::{KnownPass, comparison};
use crate::walk::{Bookmark, Check, Remark, Walk};

/// What is known of a dump's steps without running a pass.
#[derive(Serialize, Tsify)]
struct DumpNotes {
    /// By step, from the start.
    steps: Vec<StepNote>,
    remarks: Vec<Remark>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct StepNote {
    title: String,
    purpose: Option<&'static str>,
    /// We have its pass.
    is_ours: bool,
}

#[derive(Serialize, Tsify)]
struct StepCheck {
    check: Check,
    /// Of each decision, if they are checked.
    titles: Vec<String>,
    #[tsify(type = "Uint8Array")]
    outcomes: ByteBuf,
}

#[derive(Serialize, Tsify)]
struct Unfolded {
    /// The dump's step, and its pass.
    step: usize,
    bookmark: Bookmark,
    title: String,
    /// As in an outline.
    #[tsify(type = "Uint8Array")]
    outcomes: ByteBuf,
}

#[wasm_bindgen]
impl Core {
    /// One text that opens as the step from the first file to the second. Throws a `CoreError`.
    pub fn comparison(
        &self,
        name: &str,
        text: &str,
        other_name: &str,
        other_text: &str,
    ) -> Result<String, JsValue> {
        Ok(comparison([(name, text), (other_name, other_text)])?)
    }

    /// The point from which our passes would run after `step`. Throws a `CoreError` if they cannot.
    #[wasm_bindgen(unchecked_return_type = "Anchor")]
    pub fn departure(&mut self, step: usize) -> Answer {
        let (walk, step) = self.dump_at(step)?;
        walk.timeline_mut().map_or(Ok(()), |timeline| timeline.check_printed(step))?;
        send(&walk.bookmark(step).at)
    }

    /// The passes that changed nothing just before `step`.
    #[wasm_bindgen(js_name = idlePasses)]
    pub fn idle_passes(&mut self, step: usize) -> Result<Vec<String>, JsValue> {
        let timeline = self.outer()?.walk.timeline();
        Ok(timeline.iter().flat_map(|timeline| timeline.idle_passes(step)).map(String::from).collect())
    }

    #[wasm_bindgen(js_name = dumpNotes, unchecked_return_type = "DumpNotes")]
    pub fn dump_notes(&mut self) -> Answer {
        let walk = &self.outer()?.walk;
        let note = |step| {
            let title = walk.title(step);
            let purpose = KnownPass::titled(&title).map(|known| known.purpose);
            StepNote { title, purpose, is_ours: walk.own_pass(step).is_some() }
        };
        let remarks = walk.timeline().map(|timeline| timeline.remarks().to_vec()).unwrap_or_default();
        send(&DumpNotes { steps: (0..=walk.last_step()).map(note).collect(), remarks })
    }

    /// The id of a block with code from the place of one of the remarks.
    #[wasm_bindgen(js_name = blockOfRemark)]
    pub fn block_of_remark(&mut self, index: usize) -> Result<Option<u32>, JsValue> {
        let timeline = self.outer()?.walk.timeline_mut();
        Ok(timeline.and_then(|timeline| timeline.block_of_remark(index)).map(|block| block.as_u32()))
    }

    /// Runs our pass for a step. Nothing if we have no such pass.
    #[wasm_bindgen(js_name = checkStep, unchecked_return_type = "StepCheck | undefined")]
    pub fn check_step(&mut self, step: usize) -> Answer {
        let (walk, step) = self.dump_at(step)?;
        send(&walk.replay(step).map(|replay| {
            let decisions = replay.decisions.map(|decisions| decisions.walk);
            let titles = decisions.iter().flat_map(Walk::titles).collect();
            StepCheck {
                check: replay.check,
                titles,
                outcomes: decisions.iter().flat_map(outcomes).collect::<Vec<_>>().into(),
            }
        }))
    }

    /// From now on, steps are the decisions of this step of the dump. Without a step, or with one that has no
    /// checked decisions, they are the dump's again and there is no answer.
    #[wasm_bindgen(unchecked_return_type = "Unfolded | undefined")]
    pub fn unfold(&mut self, step: Option<usize>) -> Answer {
        let outer = self.outer()?;
        let step = step.filter(|&step| step <= outer.walk.last_step());
        let inside = step.and_then(|step| outer.unfold(step));
        let unfolded = step.zip(inside.as_ref()).map(|(step, inside)| Unfolded {
            step,
            bookmark: outer.walk.bookmark(step),
            title: outer.walk.title(step),
            outcomes: outcomes(&inside.walk).collect::<Vec<_>>().into(),
        });
        self.inside = inside;
        send(&unfolded)
    }

    /// A step past the last is the last.
    fn dump_at(&mut self, step: usize) -> Result<(&mut Walk, usize), JsValue> {
        let walk = &mut self.outer()?.walk;
        let step = step.min(walk.last_step());
        Ok((walk, step))
    }
}

fn outcomes(walk: &Walk) -> impl Iterator<Item = u8> {
    (1..=walk.last_step()).map(|step| walk.outcome(step) as u8)
}
