//! What the npm package offers besides the page's own questions: the answers of the command line.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::Core;
use super::js::{Answer, send, send_as_json};
use crate::draw::Panes;
use crate::passes::Pipeline;
use crate::view::{Lens, layout_alone};

#[derive(Serialize, Tsify)]
struct OptResult {
    ir: String,
    report: String,
}

#[wasm_bindgen]
impl Core {
    /// With the profile that has been set. Throws a `CoreError`.
    #[wasm_bindgen(unchecked_return_type = "OptResult")]
    pub fn opt(&self, text: &str, passes: &str, flags: Vec<String>) -> Answer {
        let mut pipeline: Pipeline = passes.parse()?;
        for flag in &flags {
            pipeline.set_flag(flag)?;
        }
        pipeline.settings.profile = self.profile.clone();
        let result = crate::opt(text, &pipeline)?;
        send(&OptResult { ir: result.ir(), report: result.report().into() })
    }

    pub fn reasons(&mut self) -> Result<Vec<String>, JsValue> {
        Ok(self.current()?.walk.reasons().collect())
    }

    /// As `cfgscope steps --format json` prints them.
    pub fn reports(&mut self) -> Answer {
        let reports: Vec<_> = self.current()?.walk.reports().collect();
        send_as_json(&reports)
    }

    /// As `cfgscope graph --format json` prints it.
    pub fn graph(&mut self, step: usize) -> Answer {
        let picture = self.current()?.walk.picture(step);
        send_as_json(&picture)
    }

    #[wasm_bindgen(js_name = wholeSvg)]
    pub fn whole_svg(&mut self, step: usize) -> Result<String, JsValue> {
        let (walk, step) = self.walk_to(step)?;
        Ok(walk.scene(step, &Lens::default()).to_svg(Panes::After))
    }

    /// Lays the function out `rounds` times and does nothing else, for the benchmark.
    #[wasm_bindgen(js_name = layOut)]
    pub fn lay_out(&mut self, rounds: usize) -> Result<i32, JsValue> {
        let lay_out = layout_alone(&self.current()?.walk.any_snapshot(0));
        Ok((0..rounds).map(|_| std::hint::black_box(lay_out())).max().unwrap_or(0))
    }
}
