//! One step: its pictures, its parts, and what the user selects in it. A step past the last is the last.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::Core;
use super::js::{Answer, now, receive, send};
use super::packed::PackedPicture;
use crate::draw::{Neighbourhood, Rect, Scene, Style};
use crate::input::Assumption;
use crate::passes::by_hand::HandEdit;
use crate::view::Emission;
use crate::walk::Account;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct PackedFrame {
    step: usize,
    /// Absent before the first step.
    account: Option<Account>,
    /// Only of machine code.
    emission: Option<Emission>,
    before: Option<PackedPicture>,
    after: PackedPicture,
    /// What the camera should show, the most important first.
    focus: Vec<Rect>,
    /// `flow` if the style that was asked for is not on offer.
    style: Style,
    offers_classic: bool,
    /// Of the function after the step.
    blocks: usize,
    /// Which of the step's changes this is, from 0, and how many there are to go through.
    change: usize,
    changes: usize,
    /// Present if the pictures are not of the whole function.
    neighbourhood: Option<Neighbourhood>,
    assumptions: Vec<Assumption>,
    milliseconds: f64,
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(unchecked_return_type = "PackedFrame")]
    pub fn frame(
        &mut self,
        step: usize,
        #[wasm_bindgen(unchecked_param_type = "Lens")] lens: JsValue,
    ) -> Answer {
        let started = now();
        let lens = receive(lens)?;
        let mut assumptions = self.current()?.source.assumed.to_vec();
        let (walk, step) = self.walk_to(step)?;
        let Scene {
            before,
            after,
            focus,
            style,
            offers_classic,
            blocks,
            change,
            changes,
            changed,
            neighbourhood,
        } = walk.scene(step, &lens);
        let account = walk.account(step, &lens, &changed);
        let emission = walk.emission(step);
        let before = before.map(PackedPicture::of);
        let after = PackedPicture::of(after);
        assumptions.extend(walk.assumptions(step));
        send(&PackedFrame {
            step,
            account,
            emission,
            before,
            after,
            focus,
            style,
            offers_classic,
            blocks,
            change,
            changes,
            neighbourhood,
            assumptions,
            milliseconds: now() - started,
        })
    }

    #[wasm_bindgen(unchecked_return_type = "Repair[]")]
    pub fn parts(&mut self, step: usize) -> Answer {
        let (walk, step) = self.walk_to(step)?;
        send(&walk.parts(step))
    }

    /// Nothing if the function has no such block or edge after `step`.
    #[cfg(not(lean))]
    #[wasm_bindgen(unchecked_return_type = "Inspection | undefined")]
    pub fn inspect(
        &mut self,
        step: usize,
        #[wasm_bindgen(unchecked_param_type = "Spot")] spot: JsValue,
    ) -> Answer {
        let (walk, step) = self.walk_to(step)?;
        send(&walk.inspect(step, receive(spot)?))
    }

    /// Why the edit cannot follow `step`.
    #[cfg(not(lean))]
    pub fn refusal(
        &mut self,
        step: usize,
        #[wasm_bindgen(unchecked_param_type = "HandEdit")] edit: JsValue,
    ) -> Result<Option<String>, JsValue> {
        let edit: HandEdit = receive(edit)?;
        let (walk, step) = self.walk_to(step)?;
        Ok(walk.check_edit(step, &edit).err())
    }

    /// The module, with the chosen function as it is after `step`.
    #[cfg(not(lean))]
    pub fn ir(&mut self, step: usize) -> Result<String, JsValue> {
        let open = self.current()?;
        Ok(open.source.text_at(&mut open.walk, open.chosen, &open.script, step)?)
    }
}
