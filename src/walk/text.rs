//! The IR at a step, as text that `opt` accepts.

use super::{Script, Source, Walk};
use crate::error::Error;
use crate::input::standalone;
use crate::ir::{Function, print_module};
use crate::verify;

impl Source {
    /// The whole module as text. The function that `walk` goes through, which has this index, is as it is after
    /// `step`, and each other as after its last edit.
    pub(crate) fn text_at(
        &self,
        walk: &mut Walk,
        index: usize,
        script: &Script,
        step: usize,
    ) -> Result<String, Error> {
        if self.is_dump() {
            return self.printed_text(index, step);
        }
        self.refuse_errors()?;
        let mut others = self.other_functions(index, script)?;
        let later = others.split_off(index);
        standalone(&walk.at(step.min(walk.last_step()), |moment| {
            print_module(moment.module, others.iter().chain([moment.function]).chain(&later))
        }))
    }

    fn other_functions(&self, walked: usize, script: &Script) -> Result<Vec<Function>, Error> {
        let module = &mut self.module()?.borrow_mut();
        let mut functions = Vec::new();
        for index in (0..module.definitions.len()).filter(|&index| index != walked) {
            let written = verify::load(module, index)?;
            functions.push(match script.edits_of(index).last() {
                Some(edit) => script.play(module, index, written, edit.after + 1).trace.into_function(),
                None => written,
            });
        }
        Ok(functions)
    }

    /// Of the print whose picture a dump's step shows.
    fn printed_text(&self, index: usize, step: usize) -> Result<String, Error> {
        let mut timeline = self.timeline(index)?;
        let step = step.min(timeline.last_step());
        let pictured = timeline.pictured_step(step);
        let text = match timeline.machine_text(pictured) {
            Some(text) => text,
            None => standalone(&format!("{}\n", timeline.module_at(step).0.source.trim()))?,
        };
        let [asked, given] = [step, pictured].map(|step| timeline.moment(step));
        let remark = format!("; The dump lacks the function {asked}. This is the function {given}.\n");
        Ok(if pictured == step { text } else { remark + &text })
    }
}
