//! What the page has open: one function of an input, walked as the user has chosen.

use serde::Serialize;

use super::fitting::Fit;
use super::{Anchor, Intervention, Prelude, Script, Source, Walk};
use crate::error::Error;

pub struct Session {
    /// What the user opened, and what is walked. They differ when our passes run from a point of a dump.
    pub input: Source,
    pub source: Source,
    pub origin: Option<Origin>,
    pub chosen: usize,
    pub script: Script,
    pub walk: Walk,
    /// One for each edit that was asked for.
    pub fates: Vec<Fate>,
}

/// The point of a dump that our passes run from.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Origin {
    pub step: usize,
    pub moment: String,
}

/// What became of an edit by hand.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Fate {
    pub title: String,
    /// Which step it is, if it fits and is of the chosen function.
    pub step: Option<usize>,
    pub misfit: Option<Misfit>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Misfit {
    /// Where it was made, in words.
    pub place: String,
    pub cause: String,
    pub nearest: Option<Nearest>,
}

/// A step of the chosen function that an edit could follow.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Nearest {
    pub step: usize,
    pub at: Anchor,
    pub place: String,
}

impl Session {
    /// Without `from`, a dump shows its own passes.
    pub fn new(
        input: Source,
        function: Option<&str>,
        from: Option<&Anchor>,
        mut script: Script,
        edits: &[Intervention],
    ) -> Result<Self, Error> {
        let mut source = input.clone();
        let mut chosen = input.choose(function)?;
        let mut origin = None;
        let from = from.filter(|_| !cfg!(lean) && input.is_dump() && input.has_ir_of(chosen));
        if let Some(anchor) = from {
            let mut dump = input.play(chosen, &script)?;
            // A stored point may be one that the dump has no whole print of.
            let found = dump.find(anchor).unwrap_or(0);
            let in_ir = dump.timeline().map_or(found, |timeline| found.min(timeline.last_step_in_ir()));
            let step = dump.timeline_mut().map_or(in_ir, |timeline| timeline.pictured_step(in_ir));
            origin = dump.timeline().map(|timeline| Origin { step, moment: timeline.moment(step) });
            source = input.after(chosen, step)?;
            chosen = source.choose(Some(&input.functions[chosen].0))?;
        }
        let fits = if cfg!(lean) { Vec::new() } else { script.fit(&source, from, edits) };
        let walk = source.play(chosen, &script)?;
        let mut session = Self { input, source, origin, chosen, script, walk, fates: Vec::new() };
        session.fates = edits.iter().zip(fits).map(|(edit, fit)| session.fate(edit, fit)).collect();
        Ok(session)
    }

    pub fn before_profile(&self) -> Prelude<'_> {
        Prelude::of_profile(&self.script)
    }

    /// The one function that work on the whole module keeps to. A later point of a dump is of one function alone.
    pub fn scope(&self) -> Option<usize> {
        self.origin.as_ref().filter(|origin| origin.step > 0).map(|_| self.chosen)
    }

    fn fate(&mut self, edit: &Intervention, fit: Fit) -> Fate {
        let title = edit.edit.title();
        let function = self.source.find(&edit.function);
        let cause = match fit {
            // It waits until the errors are mended.
            _ if self.walk.has_errors() => return Fate { title, step: None, misfit: None },
            Ok(step) => {
                return Fate { title, step: (function == Some(self.chosen)).then_some(step), misfit: None };
            }
            Err(cause) => cause,
        };
        // A function that is gone may be the chosen one, renamed.
        let may_move = function.is_none_or(|function| function == self.chosen) && !self.source.is_dump();
        let nearest = may_move.then(|| self.walk.nearest_fit(edit)).flatten().map(|step| {
            let at = self.walk.bookmark(step).at;
            Nearest { step, place: at.wording(), at }
        });
        Fate { title, step: None, misfit: Some(Misfit { place: edit.at.wording(), cause, nearest }) }
    }
}
