//! One step: its pictures, its parts, and what the user selects in it. A step past the last is the last.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::Core;
use super::js::{Answer, now, receive, send};
use crate::passes::by_hand::HandEdit;
use crate::view::Scene;
use crate::walk::{Account, Walk};

#[derive(Serialize, Tsify)]
struct Frame {
    step: usize,
    /// Absent before the first step.
    account: Option<Account>,
    scene: Scene,
    milliseconds: f64,
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(unchecked_return_type = "Frame")]
    pub fn frame(
        &mut self,
        step: usize,
        #[wasm_bindgen(unchecked_param_type = "Lens")] lens: JsValue,
    ) -> Answer {
        let (started, lens) = (now(), receive(lens)?);
        let (walk, step) = self.walk_to(step)?;
        let (scene, account) = (walk.scene(step, &lens), walk.account(step, &lens));
        send(&Frame { step, account, scene, milliseconds: now() - started })
    }

    #[wasm_bindgen(unchecked_return_type = "Repair[]")]
    pub fn parts(&mut self, step: usize) -> Answer {
        let (walk, step) = self.walk_to(step)?;
        send(&walk.parts(step))
    }

    /// Nothing if the function has no such block or edge after `step`.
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
    pub fn refusal(
        &mut self,
        step: usize,
        #[wasm_bindgen(unchecked_param_type = "HandEdit")] edit: JsValue,
    ) -> Result<Option<String>, JsValue> {
        let edit: HandEdit = receive(edit)?;
        let (walk, step) = self.walk_to(step)?;
        Ok(walk.at(step, |moment| edit.check(moment.module, moment.function).err()))
    }

    /// The module, with the chosen function as it is after `step`.
    pub fn ir(&mut self, step: usize) -> Result<String, JsValue> {
        let open = self.current()?;
        Ok(open.source.text_at(open.chosen, &open.script, step)?)
    }

    fn walk_to(&mut self, step: usize) -> Result<(&mut Walk, usize), JsValue> {
        let walk = &mut self.current()?.walk;
        let step = step.min(walk.last_step());
        Ok((walk, step))
    }
}
