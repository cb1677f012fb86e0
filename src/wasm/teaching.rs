//! A lesson's questions, and what a teacher takes away: pictures and slides.

use wasm_bindgen::prelude::*;

use super::Core;
use super::js::{Answer, receive, send};
use crate::view::Scene;

#[wasm_bindgen]
impl Core {
    /// Throws a `CoreError` if the function offers nothing to ask.
    #[wasm_bindgen(unchecked_return_type = "Question")]
    pub fn pose(&mut self, #[wasm_bindgen(unchecked_param_type = "Query")] query: JsValue) -> Answer {
        send(&self.current()?.walk.pose(&receive(query)?)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Judgement")]
    pub fn judge(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Query")] query: JsValue,
        reply: Option<f64>,
    ) -> Answer {
        send(&self.current()?.walk.judge(&receive(query)?, reply)?)
    }

    pub fn svg(
        &mut self,
        step: usize,
        #[wasm_bindgen(unchecked_param_type = "Lens")] lens: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Panes")] panes: JsValue,
    ) -> Result<String, JsValue> {
        Ok(self.scene(step, lens)?.to_svg(receive(panes)?))
    }

    pub fn dot(
        &mut self,
        step: usize,
        #[wasm_bindgen(unchecked_param_type = "Lens")] lens: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Panes")] panes: JsValue,
    ) -> Result<String, JsValue> {
        Ok(self.scene(step, lens)?.to_dot(receive(panes)?))
    }

    /// Throws a `CoreError` if there are too many.
    pub fn slides(
        &mut self,
        first: usize,
        last: usize,
        #[wasm_bindgen(unchecked_param_type = "Lens")] lens: JsValue,
    ) -> Result<String, JsValue> {
        Ok(self.current()?.walk.deck(first..=last, &receive(lens)?)?)
    }

    fn scene(&mut self, step: usize, lens: JsValue) -> Result<Scene, JsValue> {
        let (walk, step) = self.walk_to(step)?;
        Ok(walk.scene(step, &receive(lens)?))
    }
}
