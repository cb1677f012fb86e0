//! Places as they are stored: bookmarks of steps, names of blocks, and edits by hand.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::Core;
use super::js::{Answer, receive, send};
use crate::passes::by_hand::NamedEdit;
use crate::walk::Anchor;

#[derive(Serialize, Tsify)]
struct Described {
    at: Anchor,
    edit: NamedEdit,
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(unchecked_return_type = "Bookmark")]
    pub fn bookmark(&mut self, step: usize) -> Answer {
        let (walk, step) = self.walk_to(step)?;
        send(&walk.bookmark(step))
    }

    #[wasm_bindgen(unchecked_return_type = "Located")]
    pub fn locate(&mut self, #[wasm_bindgen(unchecked_param_type = "Bookmark")] bookmark: JsValue) -> Answer {
        send(&self.current()?.walk.locate(&receive(bookmark)?))
    }

    #[wasm_bindgen(js_name = blockNames, unchecked_return_type = "(string | undefined)[]")]
    pub fn block_names(&mut self, step: usize, ids: &[u32]) -> Answer {
        let (walk, step) = self.walk_to(step)?;
        send(&walk.block_names(step, ids))
    }

    #[wasm_bindgen(js_name = blockIds, unchecked_return_type = "(number | undefined)[]")]
    pub fn block_ids(&mut self, step: usize, names: Vec<String>) -> Answer {
        let (walk, step) = self.walk_to(step)?;
        send(&walk.block_ids(step, &names))
    }

    /// An edit that is made after `step`.
    #[cfg(not(lean))]
    #[wasm_bindgen(unchecked_return_type = "Described")]
    pub fn describe(
        &mut self,
        step: usize,
        #[wasm_bindgen(unchecked_param_type = "HandEdit")] edit: JsValue,
    ) -> Answer {
        let (walk, step) = self.walk_to(step)?;
        let (at, edit) = walk.describe(step, &receive(edit)?);
        send(&Described { at, edit })
    }
}
