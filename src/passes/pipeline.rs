//! A list of passes, in `opt`'s spelling.

use std::str::FromStr;

use super::invocation::unknown;
use super::{Action, Invocation, Pass, Settings};
use crate::error::Error;
use crate::profile::Profile;

/// Passes to run, parsed from text such as `break-crit-edges,print<block-freq>`. The wrappers
/// `module(...)`, `function(...)` and `loop(...)` are understood. The default is the empty pipeline.
#[derive(Clone, Default)]
pub struct Pipeline {
    /// Each function goes through a whole stage before the next function starts it.
    pub(crate) stages: Vec<Vec<Invocation>>,
    pub(crate) settings: Settings,
}

impl Pipeline {
    /// Tunes the passes with a flag of the command line's, such as `-mtriple=riscv64`.
    pub fn set_flag(&mut self, flag: &str) -> Result<(), Error> {
        self.settings.set(flag)
    }

    /// Gives `pgo-instr-use` the contents of a text, indexed or raw profile.
    pub fn set_profile(&mut self, file: &[u8]) -> Result<(), Error> {
        self.settings.profile = Some(Profile::read(file)?.into());
        Ok(())
    }

    /// Names the file that the IR is from. Without a `source_filename`, a profile knows static functions by it.
    pub fn set_input_name(&mut self, name: &str) {
        self.settings.input_name = name.into();
    }

    pub(crate) fn passes(&self) -> impl Iterator<Item = &'static Pass> + '_ {
        self.invocations().map(|invocation| invocation.pass)
    }

    pub(crate) fn invocations(&self) -> impl Iterator<Item = &Invocation> {
        self.stages.iter().flatten()
    }
}

impl FromStr for Pipeline {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let unbalanced = || Error::new(format!("the brackets of the pipeline '{text}' do not match"));
        let mut stages: Vec<Vec<Invocation>> = Vec::new();
        // For each open bracket, whether it is within a `function(...)`.
        let mut open: Vec<bool> = Vec::new();
        let mut is_function_pipeline = false;
        for piece in text.split_inclusive([',', '(', ')']) {
            let name = piece.trim_end_matches([',', '(', ')']).trim();
            let in_function = is_function_pipeline || open.last() == Some(&true);
            if !in_function && !name.is_empty() {
                stages.push(Vec::new());
            }
            if piece.ends_with('(') {
                if !matches!(name, "function" | "function<eager-inv>" | "module" | "loop" | "loop-mssa") {
                    return Err(unknown(name));
                }
                open.push(in_function || name != "module");
            } else if !matches!(name, "" | "require<profile-summary>") {
                // Our memory SSA never optimises its uses.
                let name = name.trim_end_matches("<no-ensure-optimized-uses>");
                let invocation: Invocation = name.parse()?;
                // `opt` takes a list that starts with a function pass for one function pipeline.
                is_function_pipeline |= stages.len() == 1
                    && open.is_empty()
                    && !matches!(invocation.pass.action, Action::Verify | Action::Module { .. });
                stages.last_mut().expect("a stage is open").push(invocation);
            }
            if piece.ends_with(')') {
                open.pop().ok_or_else(unbalanced)?;
            }
        }
        if open.is_empty() { Ok(Self { stages, settings: Settings::default() }) } else { Err(unbalanced()) }
    }
}
