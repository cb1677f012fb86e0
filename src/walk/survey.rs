//! The figures of every function, for the picker. They are worked out one at a time, while nothing else is wanted.

use serde::Serialize;

use super::recording::Recording;
use super::source::Contents;
use super::{Script, Source};
use crate::analysis::Summary;
use crate::error::Error;
use crate::input::load_to_draw;
use crate::passes::Pipeline;
use crate::view::Moment;

#[derive(Default, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Figures {
    pub steps: usize,
    /// How often its hottest block runs: in all, with a profile, and otherwise for each call.
    pub heat: Option<f64>,
    pub is_counted: bool,
    #[cfg_attr(feature = "web", tsify(type = "CoreError | undefined"))]
    pub error: Option<Error>,
}

pub struct Survey {
    source: Source,
    script: Script,
}

impl Survey {
    pub fn new(source: &Source, script: &Script) -> Self {
        Self { source: source.apart(), script: Script { edits: Vec::new(), ..script.clone() } }
    }

    /// Nothing past the last function.
    pub fn figures(&self, index: usize) -> Option<Figures> {
        (index < self.source.functions.len()).then(|| match &self.source.contents {
            Contents::Dump(dump) => {
                let versions = dump.versions(index, self.source.takes_machine_code).list;
                Figures { steps: versions.len().saturating_sub(1), ..Figures::default() }
            }
            Contents::Module(module) => {
                let function = load_to_draw(&mut module.borrow_mut(), index);
                match function
                    .and_then(|function| Recording::new(module.clone(), index, function, &self.script))
                {
                    Ok(mut recording) => {
                        let steps = recording.trace.steps().len();
                        Figures { steps, ..recording.at(steps, heat) }
                    }
                    Err(error) => Figures { error: Some(error), ..Figures::default() },
                }
            }
        })
    }

    /// How many steps `pipeline` would take on a function, `optnone` or not. Nothing if that is past a limit.
    pub fn steps(&self, index: usize, mut pipeline: Pipeline) -> Option<usize> {
        let Contents::Module(module) = &self.source.contents else { return None };
        pipeline.settings = self.script.pipeline.settings.clone();
        let function = load_to_draw(&mut module.borrow_mut(), index).ok()?;
        let script = Script { pipeline, ignore_optnone: true, ..Script::default() };
        Some(Recording::new(module.clone(), index, function, &script).ok()?.trace.steps().len())
    }
}

fn heat(Moment { module, function, carried, .. }: Moment<'_>) -> Figures {
    let frequencies = Summary::of(module, function).frequencies(module, function, &carried.probabilities);
    let hottest =
        function.blocks().max_by_key(|&block| frequencies.integer(block)).expect("a function has a block");
    let recovered = carried.marks.values().filter_map(|mark| mark.count).map(|(count, _)| count).max();
    let count = recovered.or_else(|| frequencies.count(hottest));
    let heat = count.map_or(frequencies.relative(hottest).to_f64(), |count| count as f64);
    Figures { heat: Some(heat), is_counted: count.is_some(), ..Figures::default() }
}
