//! Finding one's way: among functions, steps, blocks and values.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::Core;
use super::js::{Answer, now, receive, send};
use crate::view::Moment;
use crate::walk::Happening;

/// In milliseconds. A key press waits no longer than this, and than the one function that is under way.
const SURVEY_SLICE: f64 = 8.0;

#[derive(Serialize, Tsify)]
struct Occurrence {
    step: usize,
    happening: Happening,
}

#[wasm_bindgen]
impl Core {
    /// Of those of `steps` that there are.
    pub fn titles(&mut self, steps: Vec<usize>) -> Result<Vec<String>, JsValue> {
        let walk = &self.current()?.walk;
        Ok(steps
            .into_iter()
            .take_while(|&step| step <= walk.last_step())
            .map(|step| walk.title(step))
            .collect())
    }

    /// The figures of the next few functions from number `first` on. None are left if it is empty.
    #[wasm_bindgen(unchecked_return_type = "Figures[]")]
    pub fn survey(&mut self, first: usize) -> Answer {
        let started = now();
        let survey = self.surveyed()?;
        let mut figures = Vec::new();
        while let Some(next) = survey.figures(first + figures.len()) {
            figures.push(next);
            if now() - started > SURVEY_SLICE {
                break;
            }
        }
        send(&figures)
    }

    /// How many steps the passes would take on the chosen function.
    #[cfg(not(lean))]
    #[wasm_bindgen(js_name = countSteps)]
    pub fn count_steps(&mut self, passes: &str) -> Result<Option<usize>, JsValue> {
        let chosen = self.outer()?.chosen;
        Ok(self.surveyed()?.steps(chosen, passes.parse()?))
    }

    #[wasm_bindgen(js_name = stepsWith)]
    pub fn steps_with(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Effect")] effect: JsValue,
    ) -> Result<Vec<usize>, JsValue> {
        Ok(self.outer()?.walk.steps_with(receive(effect)?))
    }

    #[cfg(not(lean))]
    #[wasm_bindgen(unchecked_return_type = "Hits")]
    pub fn search(&mut self, step: usize, query: &str) -> Answer {
        let (_, step) = self.walk_to(step)?;
        send(&self.current()?.search(step, query))
    }

    /// The id of the block that runs most often.
    pub fn hottest(&mut self, step: usize) -> Result<u32, JsValue> {
        let (walk, step) = self.walk_to(step)?;
        Ok(walk.any_snapshot(step).graph.hottest().id.as_u32())
    }

    #[cfg(not(lean))]
    #[wasm_bindgen(js_name = lookUp, unchecked_return_type = "NameReport | undefined")]
    pub fn look_up(&mut self, step: usize, name: &str) -> Answer {
        let (walk, step) = self.walk_to(step)?;
        send(&walk.look_up(step, name))
    }

    #[cfg(not(lean))]
    #[wasm_bindgen(unchecked_return_type = "Occurrence[]")]
    pub fn history(&mut self, #[wasm_bindgen(unchecked_param_type = "Thing")] thing: JsValue) -> Answer {
        let events = self.current()?.walk.history(receive(thing)?);
        send(&events.into_iter().map(|(step, happening)| Occurrence { step, happening }).collect::<Vec<_>>())
    }

    #[cfg(not(lean))]
    #[wasm_bindgen(js_name = weightHistory, unchecked_return_type = "WeightRow[]")]
    pub fn weight_history(&mut self, step: usize, block: u32) -> Answer {
        let (walk, step) = self.walk_to(step)?;
        send(&walk.weight_history(step, block))
    }

    /// The file and the line of the chosen function.
    #[wasm_bindgen(js_name = sourcePlace)]
    pub fn source_place(&mut self) -> Result<Option<String>, JsValue> {
        let place =
            |start: Moment<'_>| Some(start.module.frames(&start.function.attachments).next()?.place());
        Ok(self.current()?.walk.at(0, place))
    }

    #[wasm_bindgen(unchecked_return_type = "Command")]
    pub fn command(&mut self, file: &str, profile: Option<String>) -> Answer {
        send(&self.current()?.script.command(file, profile.as_deref()))
    }

    /// For each name, itself if it is not mangled.
    #[cfg(not(lean))]
    pub fn demangle(&self, names: Vec<String>) -> Vec<String> {
        names.into_iter().map(|name| crate::ir::demangle(&name).unwrap_or(name)).collect()
    }
}
