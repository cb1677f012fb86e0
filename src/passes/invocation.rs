//! A pass as a pipeline names it, with its options: `simplifycfg<switch-to-lookup;no-keep-loops>`.

use std::fmt::{self, Display};
use std::str::FromStr;

use smol_str::SmolStr;

use super::{Action, PASSES, Pass, Settings};
use crate::edit::Edit;
use crate::error::Error;

#[derive(Clone)]
pub struct Invocation {
    pub pass: &'static Pass,
    pub options: Options,
}

/// What stands between the angle brackets. The last mention of an option decides.
#[derive(Clone, Default)]
pub struct Options(SmolStr);

impl Options {
    fn words(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.split(';').filter(|word| !word.is_empty())
    }

    /// Whether `name` or `no-name` is given.
    pub fn switch(&self, name: &str) -> Option<bool> {
        self.words().rfind(|word| word.strip_prefix("no-").unwrap_or(word) == name).map(|word| word == name)
    }

    /// The value of `name=N`.
    pub fn number(&self, name: &str) -> Option<u32> {
        self.words().rev().find_map(|word| word.strip_prefix(name)?.strip_prefix('=')?.parse().ok())
    }

    fn check(&self, pass: &str, known: &[&str]) -> Result<(), Error> {
        let is_known = |word: &&str| match word.split_once('=') {
            Some((name, value)) => {
                value.parse::<u32>().is_ok() && known.iter().any(|it| it.strip_suffix("=N") == Some(name))
            }
            None => known.contains(&word.strip_prefix("no-").unwrap_or(word)),
        };
        match self.words().find(|word| !is_known(word)) {
            Some(word) => Err(Error::new(format!(
                "{pass} has no option '{word}'; its options are {}, and 'no-' turns one off",
                known.join(", ")
            ))),
            None => Ok(()),
        }
    }
}

impl Invocation {
    /// Does nothing unless the pass transforms one function at a time.
    pub fn transform(&self, edit: &mut Edit<'_>, settings: &Settings) {
        match self.pass.action {
            Action::Transform { run, .. } => run(edit, settings),
            Action::Tuned { run, .. } => run(edit, settings, &self.options),
            _ => {}
        }
    }
}

impl FromStr for Invocation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = |name: &str| PASSES.iter().find(|pass| pass.name == name);
        if let Some(pass) = named(text) {
            return Ok(Self { pass, options: Options::default() });
        }
        let parts = text.strip_suffix('>').and_then(|rest| rest.split_once('<'));
        let (pass, options) =
            parts.and_then(|(name, options)| Some((named(name)?, options))).ok_or_else(|| unknown(text))?;
        let options = Options(options.into());
        match pass.action {
            Action::Tuned { options: known, .. } => options.check(pass.name, known)?,
            // The full module will check them.
            Action::Absent => {}
            _ => return Err(unknown(text)),
        }
        Ok(Self { pass, options })
    }
}

impl Display for Invocation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.options.0.as_str() {
            "" => out.write_str(self.pass.name),
            options => write!(out, "{}<{options}>", self.pass.name),
        }
    }
}

pub(super) fn unknown(name: &str) -> Error {
    let known: Vec<_> = PASSES.iter().map(|pass| pass.name).collect();
    Error::new(format!("unknown pass '{name}'; the known passes are {}", known.join(", ")))
}
