//! The browser's API: the only place that knows JavaScript. It is private to the page in `www/`.

use cranelift_entity::EntityRef;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;
use web_sys::{WorkerGlobalScope, console};

use crate::edit::{Context, Ledger, Outcome};
use crate::error::Error;
use crate::ir::BlockId;
use crate::passes::{Action, PASSES, Pass, Pipeline};
use crate::view::{Hunk, Scene, Style, hunks, whole_block};
use crate::walk::{Source, Walk};

/// A panic traps and loses the instance, so this is the only chance to say why.
#[wasm_bindgen(start)]
fn log_panics() {
    std::panic::set_hook(Box::new(|panic| console::error_1(&panic.to_string().into())));
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Choice {
    /// Absent, or unknown to the module, for the default one.
    function_name: Option<String>,
    passes: String,
    ignore_optnone: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Outline {
    functions: Vec<FunctionEntry>,
    /// An index into `functions`.
    chosen: usize,
    /// Where the chosen function starts in the text.
    line: usize,
    passes: Vec<PassEntry>,
    is_skipped: bool,
}

#[derive(Serialize, Tsify)]
struct FunctionEntry {
    name: String,
    blocks: usize,
}

#[derive(Serialize, Tsify)]
struct PassEntry {
    name: &'static str,
    summary: &'static str,
    /// Why it may have no steps.
    idle: &'static str,
    steps: Vec<StepEntry>,
}

#[derive(Serialize, Tsify)]
struct StepEntry {
    title: String,
    outcome: Outcome,
}

#[derive(Serialize, Tsify)]
struct Frame {
    step: usize,
    /// Absent before the first step.
    reason: Option<String>,
    scene: Scene,
    diff: Vec<Hunk>,
    ledgers: Vec<Ledger>,
    milliseconds: f64,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Core {
    current: Option<(Source, Walk)>,
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The passes that take steps.
    #[wasm_bindgen(unchecked_return_type = "PassEntry[]")]
    pub fn passes(&self) -> Result<JsValue, JsValue> {
        let transforms = PASSES.iter().filter(|pass| pass.is_transform());
        send(&transforms.map(|pass| pass_entry(pass, Vec::new())).collect::<Vec<_>>())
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
    ) -> Result<JsValue, JsValue> {
        let choice: Choice = serde_wasm_bindgen::from_value(choice)?;
        let pipeline = choice.passes.parse()?;
        let fresh = text.map(|text| Source::parse(&text)).transpose()?;
        let source =
            fresh.as_ref().or(self.current.as_ref().map(|(source, _)| source)).ok_or_else(nothing_open)?;
        let chosen = choice
            .function_name
            .and_then(|name| source.find(&name))
            .map_or_else(|| source.default_function(), Ok)?;
        let walk = source.walk_with(chosen, &pipeline, choice.ignore_optnone)?;
        let outline = outline(source, &walk, chosen);
        self.current =
            fresh.or_else(|| self.current.take().map(|(source, _)| source)).map(|source| (source, walk));
        send(&outline)
    }

    /// A step past the last is the last.
    #[wasm_bindgen(unchecked_return_type = "Frame")]
    pub fn frame(
        &mut self,
        step: usize,
        #[wasm_bindgen(unchecked_param_type = "Style")] style: JsValue,
    ) -> Result<JsValue, JsValue> {
        let (started, walk) = (now(), self.walk()?);
        let step = step.min(walk.last_step());
        let scene = walk.scene(step, serde_wasm_bindgen::from_value::<Style>(style)?);
        let mut frame =
            Frame { step, reason: None, scene, diff: Vec::new(), ledgers: Vec::new(), milliseconds: 0.0 };
        if let Some(previous) = step.checked_sub(1) {
            let (before, after) = (walk.snapshot(previous), walk.snapshot(step));
            frame.diff = hunks(&before, &after, &walk.subject(step));
            walk.trace.seek(previous);
            let (function, reason) = (walk.trace.function(), &walk.trace.steps()[previous].reason);
            let (module, probabilities, frequencies) =
                (&walk.module.borrow(), &walk.trace.carried().probabilities, &before.frequencies);
            frame.ledgers = reason.ledgers(&Context { module, function, probabilities, frequencies });
            frame.reason = Some(reason.sentence(function));
        }
        send(&Frame { milliseconds: now() - started, ..frame })
    }

    /// A block's instructions after `step`, unshortened.
    #[wasm_bindgen(unchecked_return_type = "Hunk | undefined")]
    pub fn block(&mut self, step: usize, id: usize) -> Result<JsValue, JsValue> {
        let walk = self.walk()?;
        send(&whole_block(&walk.snapshot(step.min(walk.last_step())), BlockId::new(id)))
    }

    fn walk(&mut self) -> Result<&mut Walk, Error> {
        self.current.as_mut().map(|(_, walk)| walk).ok_or_else(nothing_open)
    }
}

fn outline(source: &Source, walk: &Walk, chosen: usize) -> Outline {
    let function = walk.trace.function();
    let mut steps = walk
        .trace
        .steps()
        .iter()
        .map(|step| StepEntry { title: step.reason.title(function), outcome: step.reason.outcome() });
    Outline {
        functions: source
            .functions
            .iter()
            .map(|(name, blocks)| FunctionEntry { name: name.clone(), blocks: *blocks })
            .collect(),
        chosen,
        line: walk.module.borrow().line_of(chosen),
        passes: walk
            .passes
            .iter()
            .map(|&(pass, count)| pass_entry(pass, steps.by_ref().take(count).collect()))
            .collect(),
        is_skipped: walk.is_skipped(),
    }
}

fn pass_entry(pass: &Pass, steps: Vec<StepEntry>) -> PassEntry {
    let idle = if let Action::Transform { idle, .. } = pass.action { idle } else { "It takes no steps." };
    PassEntry { name: pass.name, summary: pass.summary, idle, steps }
}

fn nothing_open() -> Error {
    Error::new("no IR is open")
}

fn now() -> f64 {
    let scope: WorkerGlobalScope = web_sys::js_sys::global().unchecked_into();
    scope.performance().map_or(0.0, |clock| clock.now())
}

fn send(value: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(serde_wasm_bindgen::to_value(value)?)
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        send(&error).unwrap_or_else(|failure| failure)
    }
}
