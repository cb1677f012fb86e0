//! The browser's API: the only place that knows JavaScript. It is private to the page in `www/`.

mod codegen;
mod js;
mod outline;
mod profile;
mod run;
mod steps;

use std::sync::Arc;

use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use self::js::{Answer, receive, send};
use self::outline::{Outline, PassEntry};
use crate::error::Error;
use crate::passes::{PASSES, Pipeline};
use crate::profile::Profile;
use crate::walk::{Intervention, Prelude, Script, Source, Walk};

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Choice {
    /// Absent, or unknown to the module, for the default one.
    function_name: Option<String>,
    passes: String,
    /// As on the command line.
    flags: Vec<String>,
    edits: Vec<Intervention>,
    ignore_optnone: bool,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Core {
    open: Option<Open>,
    profile: Option<Arc<Profile>>,
    launch: Option<run::Launch>,
}

struct Open {
    source: Source,
    chosen: usize,
    script: Script,
    walk: Walk,
}

impl Open {
    fn before_profile(&self) -> Prelude<'_> {
        Prelude::of_profile(&self.walk, &self.script, self.chosen)
    }
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The passes that take steps.
    #[wasm_bindgen(unchecked_return_type = "PassEntry[]")]
    pub fn passes(&self) -> Answer {
        send(&PASSES.iter().filter(|pass| pass.is_transform()).map(PassEntry::of).collect::<Vec<_>>())
    }

    /// Throws a `CoreError` if `passes` is no pipeline.
    #[wasm_bindgen(js_name = checkPipeline)]
    pub fn check_pipeline(&self, passes: &str) -> Result<(), JsValue> {
        Ok(passes.parse::<Pipeline>().map(drop)?)
    }

    /// Without `text`, keeps the module that is open. Throws a `CoreError`, and then changes nothing.
    #[wasm_bindgen(unchecked_return_type = "Outline")]
    pub fn open(
        &mut self,
        text: Option<String>,
        #[wasm_bindgen(unchecked_param_type = "Choice")] choice: JsValue,
    ) -> Answer {
        let Choice { function_name, passes, flags, edits, ignore_optnone } = receive(choice)?;
        let mut pipeline: Pipeline = passes.parse()?;
        flags.iter().try_for_each(|flag| pipeline.set_flag(flag))?;
        pipeline.settings.profile = self.profile.clone();
        let source = match text {
            Some(text) => Source::parse(&text)?,
            None => self.current()?.source.share(),
        };
        let named = function_name.and_then(|name| source.find(&name));
        let chosen = named.map_or_else(|| source.default_function(), Ok)?;
        let script = Script { pipeline, edits, ignore_optnone };
        let walk = source.play(chosen, &script)?;
        send(&Outline::of(self.open.insert(Open { source, chosen, script, walk })))
    }

    fn current(&mut self) -> Result<&mut Open, Error> {
        self.open.as_mut().ok_or_else(|| Error::new("no IR is open"))
    }
}
