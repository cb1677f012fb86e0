//! What the page asks about CodeGenPrepare.

use wasm_bindgen::prelude::*;

use super::Core;
use super::js::{Answer, send};
use crate::passes::codegen_prepare::{PASS, compare_modes};
use crate::target::TARGETS;
use crate::walk::Prelude;

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(unchecked_return_type = "TargetChoice[]")]
    pub fn targets(&self) -> Answer {
        send(&TARGETS)
    }

    /// The work that the chosen function takes as an ordinary one and as a huge one.
    #[wasm_bindgen(unchecked_return_type = "Modes")]
    pub fn modes(&mut self) -> Answer {
        let open = self.current()?;
        let prelude = Prelude::new(&open.script, |pass| pass.name == PASS.name);
        let module = &mut open.source.module()?.borrow_mut();
        let settings = &open.script.pipeline.settings;
        send(&compare_modes(module, settings, |module| prelude.function(module, open.chosen))?)
    }
}
