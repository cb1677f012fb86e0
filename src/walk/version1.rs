//! Reads the places of a version 1 workspace, which counted steps from the start and named blocks by id.
//!
//! Whoever changes the steps of a pass keeps that counting here, as `input/dump/version1.rs` does for a dump.
//! The recorded links in `www/tests/stored` tell when that is needed.

use serde::{Deserialize, Serialize};

use super::source::Contents;
use super::{Anchor, Bookmark, Intervention, Script, Session, Source};
use crate::error::Error;
use crate::passes::by_hand::{HandEdit, NamedEdit};

#[derive(Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Counted {
    pub from: Option<usize>,
    pub edits: Vec<CountedEdit>,
    pub step: usize,
    /// Ids that the view holds.
    pub blocks: Vec<u32>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct CountedEdit {
    pub after: usize,
    pub edit: HandEdit,
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Anchored {
    pub from: Option<Anchor>,
    pub edits: Vec<Intervention>,
    pub step: Option<Bookmark>,
    pub blocks: Vec<Option<String>>,
}

impl Counted {
    /// Keeps every edit. Version 1 left out one that did not fit and all after it, so those fit nowhere now.
    pub fn anchor(&self, input: Result<(Source, Script), Error>, function: Option<&str>) -> Anchored {
        let mut anchored = Anchored::default();
        let name = input.and_then(|(input, script)| self.follow(&input, function, &script, &mut anchored));
        let function = name.unwrap_or_else(|_| function.unwrap_or_default().into());
        for CountedEdit { edit, .. } in &self.edits[anchored.edits.len()..] {
            let at = Anchor { occurrence: 1, ..Anchor::default() };
            let edit = NamedEdit::of(edit, None);
            anchored.edits.push(Intervention {
                function: function.clone(),
                from: anchored.from.clone(),
                at,
                edit,
            });
        }
        anchored
    }

    /// Fills in as much as can be read, and returns the name of the function.
    fn follow(
        &self,
        input: &Source,
        function: Option<&str>,
        script: &Script,
        anchored: &mut Anchored,
    ) -> Result<String, Error> {
        let open = |anchored: &Anchored| {
            Session::new(input.clone(), function, anchored.from.as_ref(), script.clone(), &anchored.edits)
        };
        let mut session = open(anchored)?;
        if let Some(step) = self.from.filter(|_| input.is_dump()) {
            anchored.from = Some(session.walk.bookmark(todays_step(&session, step)).at);
            session = open(anchored)?;
        }
        let function = session.source.functions[session.chosen].0.clone();
        let mut earliest = 0;
        for &CountedEdit { after, ref edit } in &self.edits {
            let fits = !session.source.is_dump()
                && (earliest..=session.walk.last_step()).contains(&after)
                && session.walk.at(after, |moment| edit.check(moment.module, moment.function)).is_ok();
            if !fits {
                break;
            }
            let (at, edit) = session.walk.describe(after, edit);
            anchored.edits.push(Intervention {
                function: function.clone(),
                from: anchored.from.clone(),
                at,
                edit,
            });
            session = open(anchored)?;
            earliest = after + 1;
        }
        let step = todays_step(&session, self.step);
        anchored.step = Some(session.walk.bookmark(step));
        anchored.blocks = session.walk.block_names(step, &self.blocks);
        Ok(function)
    }
}

fn todays_step(session: &Session, step: usize) -> usize {
    match &session.source.contents {
        Contents::Dump(dump) => dump.step_of_version1(session.chosen, step),
        Contents::Module(_) => step.min(session.walk.last_step()),
    }
}
