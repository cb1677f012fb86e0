//! Which machine passes changed a function, and the text that each left.

use std::borrow::Cow;

use super::Code;
use crate::input::dump::{Difference, Dump, Print, Version, Versions, When};
use crate::input::mir::{self, Form, is_same_code};

impl Dump {
    /// Adds the machine passes to a function's `versions` of IR, if it has any.
    pub fn add_machine_versions(&self, function: usize, versions: &mut Versions) {
        let Some(seen) = self.machine.occurrences.get(&self.functions[function].0) else { return };
        // The new pass manager's idle machine passes look like those on IR, and are listed with both.
        let start = self.machine.sections[seen[0].0].body.start;
        versions.idle.retain(|&pass| self.offset(pass) < start);
        let is_changed_file = self.differences.get(function) == Some(&Difference::Changed);
        let mut last = None::<Cow<'_, str>>;
        // A pass whose `Before` has been seen, and not yet its result.
        let mut begun = None;
        for (position, code) in seen {
            let section = self.sections.len() + position;
            let when = self.when(section);
            let pass = Some(section).filter(|_| when != When::Start);
            let pass = if when == When::Before { begun } else { pass };
            begun = (when == When::Before).then_some(section);
            let Some(code) = code else {
                versions.idle.extend(pass);
                continue;
            };
            let old_side = code.other_side.map(|_| (None, Code { other_side: Some('+'), ..code.clone() }));
            for (pass, code) in old_side.into_iter().chain([(pass, code.clone())]) {
                let text = code.text(&self.text);
                if !is_changed_file && last.as_ref().is_some_and(|last| is_same_code(last, &text)) {
                    versions.idle.extend(pass.filter(|_| when != When::File));
                } else if mir::has_blocks(&text) {
                    versions.push(pass, section, Print::Machine(code));
                    last = Some(text);
                }
            }
        }
    }

    /// Where it is last printed. Nothing if no print has a block.
    pub fn machine_blocks(&self, function: &str) -> Option<usize> {
        let mut counts =
            self.machine.codes(function).rev().map(|(_, code)| mir::count_blocks(&code.text(&self.text)));
        counts.find(|&blocks| blocks > 0)
    }

    /// The text of a version of machine code. Of a file, it is the whole file.
    pub fn machine_text(&self, function: usize, version: &Version) -> Option<String> {
        let Print::Machine(code) = &version.print else { return None };
        if code.form == Form::File {
            return Some(
                self.text[self.section(version.section).body.clone()].trim_start_matches('\n').into(),
            );
        }
        let text = code.text(&self.text);
        let margin = usize::from(code.other_side.is_some());
        let lines = text.lines().filter(|line| margin == 0 || line.len() > margin);
        let lines: String = lines.flat_map(|line| [&line[margin..], "\n"]).collect();
        Some(format!("{lines}# End machine code for function {}.\n", self.functions[function].0))
    }

    /// The lines that give the edges and probabilities of a version of machine code, which is not parsed for them.
    pub fn successor_lists(&self, version: &Version) -> Option<Vec<String>> {
        let Print::Machine(code) = &version.print else { return None };
        let text = code.text(&self.text);
        Some(
            text.lines()
                .map(str::trim)
                .filter(|line| line.starts_with("successors:"))
                .map(String::from)
                .collect(),
        )
    }
}
