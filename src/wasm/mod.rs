//! The browser's API: the only place that knows JavaScript.
//!
//! It is built twice. With `--cfg lean` it leaves out what a first picture does not need, and the worker
//! moves on to the full module when it is asked for any of that.

#[cfg(not(lean))]
mod codegen;
mod js;
mod navigation;
mod outline;
#[cfg(not(lean))]
mod package;
mod packed;
#[cfg(not(lean))]
mod profile;
#[cfg(not(lean))]
mod run;
mod steps;
#[cfg(not(lean))]
mod teaching;

use std::sync::Arc;

use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use self::js::{Answer, receive, send};
use self::outline::{Origin, Outline, PassEntry};
use crate::error::Error;
use crate::input::dump::comparison;
use crate::passes::{Action, PASSES, Pipeline, run_lines};
use crate::profile::Profile;
use crate::walk::{Intervention, Prelude, Script, Source, Survey, Walk};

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
    /// The step of a dump after which the passes run. Without it, a dump shows its own passes.
    from: Option<usize>,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Core {
    open: Option<Open>,
    profile: Option<Arc<Profile>>,
    #[cfg(not(lean))]
    launch: Option<run::Launch>,
}

struct Open {
    /// What the user opened, and what is walked. They differ when our passes run from a point of a dump.
    input: Source,
    source: Source,
    origin: Option<Origin>,
    chosen: usize,
    script: Script,
    walk: Walk,
    survey: Option<Survey>,
}

impl Open {
    fn survey(&mut self) -> &Survey {
        self.survey.get_or_insert_with(|| Survey::new(&self.source, &self.script))
    }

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
        let stepping = PASSES.iter().filter(|pass| pass.is_transform() && !pass.name.starts_with("print"));
        send(&stepping.map(PassEntry::of).collect::<Vec<_>>())
    }

    /// Whether this module has all of the passes. Throws a `CoreError` if they are no pipeline.
    #[wasm_bindgen(js_name = checkPipeline)]
    pub fn check_pipeline(&self, passes: &str) -> Result<bool, JsValue> {
        Ok(passes.parse::<Pipeline>()?.passes().all(|pass| !matches!(pass.action, Action::Absent)))
    }

    #[wasm_bindgen(js_name = runLines, unchecked_return_type = "RunLine[]")]
    pub fn run_lines(&self, text: &str) -> Answer {
        send(&run_lines(text))
    }

    #[wasm_bindgen(js_name = isProfile)]
    pub fn is_profile(&self, head: &[u8], text: &str) -> bool {
        Profile::starts_like_one(head, text)
    }

    /// One text that opens as the step from the first file to the second.
    pub fn comparison(&self, name: &str, text: &str, other_name: &str, other_text: &str) -> String {
        comparison([(name, text), (other_name, other_text)])
    }

    /// `text` is UTF-8, which crosses much faster than a string. Without it, keeps the input that is open.
    /// Throws a `CoreError`, and then changes nothing.
    #[wasm_bindgen(unchecked_return_type = "Outline")]
    pub fn open(
        &mut self,
        text: Option<Vec<u8>>,
        #[wasm_bindgen(unchecked_param_type = "Choice")] choice: JsValue,
    ) -> Answer {
        let Choice { function_name, passes, flags, edits, ignore_optnone, from } = receive(choice)?;
        let mut pipeline: Pipeline = passes.parse()?;
        flags.iter().try_for_each(|flag| pipeline.set_flag(flag))?;
        pipeline.settings.profile = self.profile.clone();
        let script = Script { pipeline, edits, ignore_optnone };
        let input = match text {
            Some(text) => {
                let text = str::from_utf8(&text).map_err(|error| Error::new(error.to_string()))?;
                Source::open_for(text, function_name.as_deref())?
            }
            None => self.current()?.input.clone(),
        };
        let (mut source, mut chosen, mut origin) =
            (input.clone(), input.choose(function_name.as_deref())?, None);
        if let Some(step) = from.filter(|_| input.is_dump()) {
            origin = input
                .play(chosen, &script)?
                .timeline()
                .map(|timeline| Origin { step, moment: timeline.moment(step) });
            source = input.after(chosen, step)?;
            chosen = source.choose(Some(&input.functions[chosen].0))?;
        }
        let walk = source.play(chosen, &script)?;
        send(&Outline::of(self.open.insert(Open {
            input,
            source,
            origin,
            chosen,
            script,
            walk,
            survey: None,
        })))
    }

    fn current(&mut self) -> Result<&mut Open, Error> {
        self.open.as_mut().ok_or_else(|| Error::new("no IR is open"))
    }

    /// A step past the last is the last.
    fn walk_to(&mut self, step: usize) -> Result<(&mut Walk, usize), JsValue> {
        let walk = &mut self.current()?.walk;
        let step = step.min(walk.last_step());
        Ok((walk, step))
    }
}
