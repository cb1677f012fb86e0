//! Workspaces of version 1.

use wasm_bindgen::prelude::*;

use super::js::{Answer, receive, send};
use super::{Choice, Core, read_profile};
use crate::passes::Pipeline;
use crate::walk::Source;
use crate::walk::version1::Counted;

#[wasm_bindgen]
impl Core {
    /// Says their places as version 2 does. It leaves what is open alone.
    #[wasm_bindgen(unchecked_return_type = "Anchored")]
    pub fn upgrade(
        &self,
        text: &str,
        profile: Option<Vec<u8>>,
        #[wasm_bindgen(unchecked_param_type = "Choice")] choice: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Counted")] counted: JsValue,
    ) -> Answer {
        let mut choice: Choice = receive(choice)?;
        let counted: Counted = receive(counted)?;
        // In place of a pipeline that is none, the page runs no passes.
        if choice.passes.parse::<Pipeline>().is_err() {
            choice.passes.clear();
        }
        let function = choice.function_name.as_deref();
        let script = choice.script(read_profile(profile).unwrap_or_default());
        let input = script
            .and_then(|script| Ok((Source::open_for(text, function, choice.tolerance(false))?, script)));
        send(&counted.anchor(input, function))
    }
}
