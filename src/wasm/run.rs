//! Running the open module, a slice at a time, so that the page can stop it.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::Core;
use super::js::{Answer, send};
use crate::error::Error;
use crate::interp::{RunOptions, Signature, Stream, Whereabouts, find_entry};
use crate::ir::{Module, Tolerance};
use crate::run::{Ending, Run};

/// Instructions that take a few milliseconds.
const SLICE: u64 = 2_000_000;
/// A replay looks for the function's first calls no further than this.
const REPLAY_FUEL: u64 = 300_000_000;

pub(super) struct Launch {
    text: String,
    /// Lines of `text` are not the user's.
    is_rewritten: bool,
    options: RunOptions,
    run: Run,
}

#[derive(Serialize, Tsify)]
struct Progress {
    /// Each piece says whether it went to standard error.
    #[tsify(type = "[isError: boolean, bytes: Uint8Array][]")]
    output: Vec<(bool, serde_bytes::ByteBuf)>,
    instructions: f64,
    finish: Option<Finish>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Finish {
    ending: Ending,
    is_rewritten: bool,
    /// The id of the block in which it stopped.
    block: Option<u32>,
    unfinished_calls: usize,
    profile: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Replay {
    visits: Vec<Whereabouts>,
    /// The run went on after these.
    is_cut: bool,
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(unchecked_return_type = "Signature | undefined")]
    pub fn signature(&mut self, name: &str) -> Answer {
        let open = self.current()?;
        if open.walk.timeline().is_some_and(|timeline| timeline.is_machine_step(0)) {
            return Ok(JsValue::UNDEFINED);
        }
        let source =
            if open.source.is_dump() { open.source.after(open.chosen, 0)? } else { open.source.clone() };
        let module = &mut source.module()?.borrow_mut();
        let index = find_entry(name, |name| source.find(name));
        let function = index.map(|index| module.parse_function(index)).transpose()?;
        send(&function.map(|function| Signature::of(module, &function)))
    }

    /// Runs the module as it is where its counters go, with `input` as standard input. Throws a `CoreError`.
    #[wasm_bindgen(js_name = startRun)]
    pub fn start_run(&mut self, entry: String, words: Vec<String>, input: &str) -> Result<(), JsValue> {
        self.launch = None;
        let open = self.current()?;
        open.source.refuse_errors()?;
        // A module of its own, so that a run uses up none of the numbers that the walk shows.
        let mut module = open.source.module()?.borrow().afresh();
        open.script.pipeline.aim(&mut module);
        let rewritten = open.before_profile().text(&mut module)?;
        let is_rewritten = rewritten.is_some();
        let text = rewritten.unwrap_or_else(|| module.source.to_string());
        let options = RunOptions { entry, arguments: words, input: input.into(), ..RunOptions::default() };
        self.launch = Some(Launch { run: start(&text, &options)?, text, is_rewritten, options });
        Ok(())
    }

    #[wasm_bindgen(js_name = advanceRun, unchecked_return_type = "Progress")]
    pub fn advance_run(&mut self, should_stop: bool) -> Answer {
        let Launch { run, is_rewritten, .. } = self.launch.as_mut().ok_or_else(nothing_ran)?;
        let ending = if should_stop { Some(run.interrupt()) } else { run.advance(SLICE) }.cloned();
        let finish = ending.map(|ending| {
            let place = if let Ending::Stopped { place, .. } = &ending { place.as_ref() } else { None };
            let block = place.zip(self.open.as_ref()).and_then(|(place, open)| {
                let module = &mut open.source.module().ok()?.borrow_mut();
                let index = Some(place.function_index).filter(|&index| index < module.definitions.len())?;
                let function = open.before_profile().function(module, index).ok()?;
                function.blocks().nth(place.block_position).map(|block| block.as_u32())
            });
            let unfinished_calls = run.unfinished_calls();
            Finish {
                ending,
                is_rewritten: *is_rewritten,
                block,
                unfinished_calls,
                profile: run.text_profile(),
            }
        });
        let output =
            run.take_output().into_iter().map(|(stream, bytes)| (stream == Stream::Stderr, bytes.into()));
        send(&Progress { output: output.collect(), instructions: run.fuel_used() as f64, finish })
    }

    /// The last run's way through the chosen function. A run depends on nothing outside, so it is made again.
    /// Throws a `CoreError`.
    #[wasm_bindgen(unchecked_return_type = "Replay")]
    pub fn replay(&mut self) -> Answer {
        let (launch, open) = self.launch.as_ref().zip(self.open.as_ref()).ok_or_else(nothing_ran)?;
        let module = &mut open.source.module()?.borrow_mut();
        let prelude = open.before_profile();
        let function = prelude.function(module, open.chosen)?;
        let mut run =
            start(&launch.text, &RunOptions { watched: Some(open.chosen), ..launch.options.clone() })?;
        let last = launch.run.fuel_used();
        while run.fuel_used() < last.min(REPLAY_FUEL) && !run.path().is_cut {
            if run.advance(SLICE).is_some() {
                break;
            }
            run.take_output();
        }
        let visits = run
            .path()
            .through(&function)
            .ok_or_else(|| Error::new("the function has changed since it ran"))?;
        send(&Replay { visits, is_cut: run.path().is_cut || run.fuel_used() < last })
    }
}

/// Opening has judged the text's typos.
fn start(text: &str, options: &RunOptions) -> Result<Run, Error> {
    Run::of(Module::index_with(text, Tolerance::TYPOS)?, options)
}

fn nothing_ran() -> Error {
    Error::new("nothing has run")
}
