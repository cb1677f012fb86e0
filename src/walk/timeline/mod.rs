//! The steps that a real compiler took on a function, from a dump of its passes.

mod followed;
mod matching;
mod remarks;
mod sights;
mod sketch;
mod start;
mod surroundings;
#[cfg(test)]
pub mod tests;
mod wording;

use std::cell::OnceCell;
use std::rc::Rc;

pub use self::followed::Followed;
use self::matching::{Counters, Ids};
pub use self::remarks::Remark;
use self::sketch::Sketch;
pub use self::start::Start;
use crate::edit::Carried;
use crate::error::Error;
use crate::input::Assumption;
use crate::input::dump::{Dump, Loaded, Meanings, Versions};
use crate::ir::{Function, Module};
use crate::limits;
use crate::passes::Settings;
use crate::view::{Identity, Moment};

/// Of text. Prints that are parsed stay so up to this, because a history looks at all of them.
const KEPT_BYTES: usize = 24 << 20;

pub struct Timeline {
    dump: Rc<Dump>,
    function: usize,
    versions: Versions,
    /// For each version so far. One that has no picture of its own has the reason.
    known: Vec<Result<Ids, Error>>,
    /// The first block id that each of them hands out.
    first_new: Vec<usize>,
    /// Of the last version that could be read.
    sketch: Option<(usize, Sketch)>,
    counters: Counters,
    stages: Vec<(usize, Rc<Stage>)>,
    remarks: OnceCell<Vec<Remark>>,
    /// The target and the profile that our passes have when they are checked against the dump's.
    pub settings: Settings,
}

pub struct Stage {
    module: Module,
    function: Function,
    carried: Carried,
    identity: Identity,
    pub has_module: bool,
    pub assumptions: Vec<Assumption>,
}

impl Stage {
    pub fn moment(&self) -> Moment<'_> {
        Moment {
            module: &self.module,
            function: &self.function,
            carried: &self.carried,
            identity: Some(&self.identity),
        }
    }
}

impl Timeline {
    /// Reads the function's first print, and fails if none can be read.
    pub fn new(dump: Rc<Dump>, function: usize) -> Result<Self, Error> {
        let versions = dump.versions(function);
        let mut timeline = Self {
            dump,
            function,
            versions,
            known: Default::default(),
            first_new: Default::default(),
            sketch: Default::default(),
            counters: Default::default(),
            stages: Default::default(),
            remarks: Default::default(),
            settings: Default::default(),
        };
        while timeline.sketch.is_none() && timeline.known.len() < timeline.versions.list.len() {
            timeline.read_next();
        }
        match timeline.known.first() {
            _ if timeline.sketch.is_some() => Ok(timeline),
            Some(Err(error)) => Err(error.clone()),
            _ => Err(Error::new("the dump never prints all of this function: add -print-module-scope")),
        }
    }

    pub fn last_step(&self) -> usize {
        self.versions.list.len() - 1
    }

    /// The step has been looked at.
    pub fn first_new(&self, step: usize) -> usize {
        if step == 0 { usize::MAX } else { self.first_new[step] }
    }

    /// `step` or, if the dump does not have the function after it, the step whose picture stands in.
    pub fn pictured_step(&mut self, step: usize) -> usize {
        if cfg!(lean) {
            unreachable!("the page loads the full module for a dump");
        }
        while self.known.len() <= step {
            self.read_next();
        }
        (0..=step).rev().chain(step..).find(|&version| self.known[version].is_ok()).expect("one is readable")
    }

    /// Fails if the dump does not have the function after `step`.
    pub fn check_printed(&mut self, step: usize) -> Result<(), Error> {
        self.pictured_step(step);
        let Err(Error { cause, .. }) = &self.known[step] else { return Ok(()) };
        let moment = self.moment(step);
        Err(Error::new(format!(
            "no pass can run on the function {moment}: {cause} there. Choose another step"
        )))
    }

    pub fn stage(&mut self, step: usize) -> Rc<Stage> {
        let version = self.pictured_step(step);
        if let Some((_, stage)) = self.stages.iter().find(|(known, _)| *known == version) {
            return stage.clone();
        }
        let loaded = self.load(version).expect("it has been read before");
        self.keep(version, loaded)
    }

    /// For our own passes to run on.
    pub fn module_at(&mut self, step: usize) -> (Module, Vec<Assumption>) {
        let stage = self.stage(step);
        (stage.module.afresh(), stage.assumptions.clone())
    }

    fn load(&self, version: usize) -> Result<Loaded, Error> {
        let loaded = self.dump.load(self.function, &self.versions.list[version])?;
        limits::check_blocks(loaded.function.block_capacity()).map(|()| loaded)
    }

    /// Ids are handed from each version to the next, so they are read in order.
    fn read_next(&mut self) {
        let version = self.known.len();
        self.first_new.push(self.counters.blocks as usize);
        match self.load(version) {
            Ok(loaded) => {
                let sketch = Sketch::of(&loaded.module, &loaded.function);
                let previous = self
                    .sketch
                    .as_ref()
                    .and_then(|(version, sketch)| Some((sketch, self.known[*version].as_ref().ok()?)));
                let ids = matching::identify(&sketch, previous, &mut self.counters);
                self.known.push(Ok(ids));
                self.sketch = Some((version, sketch));
                self.keep(version, loaded);
            }
            Err(error) => self.known.push(Err(error)),
        }
    }

    fn keep(&mut self, version: usize, loaded: Loaded) -> Rc<Stage> {
        let Loaded { module, mut function, assumptions, has_module } = loaded;
        let ids = self.known[version].as_ref().expect("it is readable");
        function.renumber_blocks(&ids.blocks);
        let mut identity = Identity::new(&function, ids.insts.clone());
        if self.is_comparison() {
            identity.constants = Meanings::of_everything(&module.source).anonymous_constants(&module.source);
        }
        let carried = Carried::at_start(&module, &function);
        let stage = Rc::new(Stage { module, function, carried, identity, has_module, assumptions });
        while self.stages.len() > 1
            && self.stages.iter().map(|(_, kept)| kept.module.source.len()).sum::<usize>() > KEPT_BYTES
        {
            self.stages.remove(0);
        }
        self.stages.push((version, stage.clone()));
        stage
    }
}
