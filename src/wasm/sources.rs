//! The user's source files beside the IR, and what the page's compiler asks about the IR that it has made.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::Core;
use super::js::{Answer, receive, send};
use super::outline::FunctionEntry;
use crate::ir::{Module, Tolerance};
use crate::passes::Pipeline;
use crate::view::{SourceText, Sources};
use crate::walk::own_functions;

#[wasm_bindgen]
impl Core {
    /// For what is open, and for whatever is opened later.
    #[wasm_bindgen(js_name = setSources)]
    pub fn set_sources(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "SourceText[]")] texts: JsValue,
    ) -> Result<(), JsValue> {
        self.sources = Rc::new(read_sources(texts)?);
        for session in self.open.iter_mut().chain(&mut self.inside) {
            session.walk.set_sources(self.sources.clone());
        }
        Ok(())
    }

    /// What each of `texts` is to the open module.
    #[wasm_bindgen(js_name = sourceFitness, unchecked_return_type = "Fitness[]")]
    pub fn source_fitness(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "SourceText[]")] texts: JsValue,
    ) -> Answer {
        let sources = read_sources(texts)?;
        send(&self.outer()?.walk.at(0, |start| sources.fitness(start.module)))
    }

    #[wasm_bindgen(js_name = sourceMap, unchecked_return_type = "SourceMap")]
    pub fn source_map(&mut self, step: usize) -> Answer {
        let (_, step) = self.walk_to(step)?;
        send(&self.current()?.source_map(step))
    }

    #[wasm_bindgen(unchecked_return_type = "SourceFrame[]")]
    pub fn trace(&mut self, step: usize, instruction: u32) -> Answer {
        let (walk, step) = self.walk_to(step)?;
        send(&walk.trace(step, instruction))
    }

    /// Those of a module that are no library's. Throws a `CoreError`.
    #[wasm_bindgen(js_name = ownFunctions, unchecked_return_type = "FunctionEntry[]")]
    pub fn own_functions(&self, text: &str) -> Answer {
        send(&FunctionEntry::list(&own_functions(&Module::index_with(text, Tolerance::TYPOS)?)))
    }

    /// The module after `passes`, which read `profile`. It leaves what is open alone. Throws a `CoreError`.
    pub fn annotated(&self, text: &str, passes: &str, profile: &str) -> Result<String, JsValue> {
        let mut pipeline: Pipeline = passes.parse()?;
        pipeline.set_profile(profile.as_bytes())?;
        Ok(crate::opt(text, &pipeline)?.ir())
    }
}

fn read_sources(texts: JsValue) -> Result<Sources, JsValue> {
    Ok(Sources::new(receive::<Vec<SourceText>>(texts)?))
}
