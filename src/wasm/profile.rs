//! Loading a profile, and its tables.

use wasm_bindgen::prelude::*;

use super::js::{Answer, send};
use super::{Core, read_profile};
use crate::passes::pgo::report::{FunctionReport, ModuleReport};

#[wasm_bindgen]
impl Core {
    /// For the next `open`. Throws a `CoreError`, and then has no profile.
    #[wasm_bindgen(js_name = setProfile)]
    pub fn set_profile(&mut self, file: Option<Vec<u8>>) -> Result<(), JsValue> {
        self.profile = None;
        self.profile = read_profile(file)?;
        Ok(())
    }

    /// Throws a `CoreError` if the file cannot be read.
    #[wasm_bindgen(js_name = checkProfile)]
    pub fn check_profile(&self, file: Vec<u8>) -> Result<(), JsValue> {
        Ok(read_profile(Some(file)).map(drop)?)
    }

    /// Nothing without a profile.
    #[wasm_bindgen(js_name = moduleReport, unchecked_return_type = "ModuleReport | undefined")]
    pub fn module_report(&mut self) -> Answer {
        let open = self.current()?;
        let module = &mut open.source.module()?.borrow_mut();
        let prelude = open.before_profile();
        let settings = &open.script.pipeline.settings;
        send(&ModuleReport::of(module, settings, |module, index| prelude.function(module, index)).ok())
    }

    /// Of the chosen function. Nothing without a profile.
    #[wasm_bindgen(js_name = functionReport, unchecked_return_type = "FunctionReport | undefined")]
    pub fn function_report(&mut self) -> Answer {
        let open = self.current()?;
        let module = &mut open.source.module()?.borrow_mut();
        let function = open.before_profile().function(module, open.chosen)?;
        send(&FunctionReport::of(module, open.chosen, function, &open.script.pipeline.settings).ok())
    }
}
