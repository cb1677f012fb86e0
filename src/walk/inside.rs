//! A step of a dump that the page has unfolded: a session of its own, on our decisions.

use super::replay::Decisions;
use super::{Session, Source};

impl Session {
    /// Nothing unless our pass arrives at LLVM's print.
    pub fn unfold(&mut self, step: usize) -> Option<Self> {
        let Decisions { mut walk, script, start } = self.walk.replay(step)?.decisions?;
        walk.set_sources(self.walk.sources.clone());
        Some(Self {
            input: self.input.clone(),
            source: Source::of_print(start.module, start.assumptions),
            origin: None,
            chosen: start.index,
            script,
            walk,
            fates: Vec::new(),
        })
    }
}
