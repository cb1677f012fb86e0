//! Opens the IR or the dump that a command names, and walks the functions that it is asked about.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use cfgscope::{Difference, Error, Pipeline, Source, Walk};

use crate::arguments::Input;
use crate::files::{display_name, in_file, read, tell};

/// The functions that a command was asked about.
pub struct Opened<'a> {
    input: &'a Input,
    pub source: Source,
    pub pipeline: Pipeline,
    pub chosen: Vec<usize>,
}

impl<'a> Opened<'a> {
    pub fn new(input: &'a Input, takes_all: bool) -> Result<Self> {
        let pipeline = input.passes.pipeline(&input.file)?;
        let (text, mut source) = open(&input.file, input.lenient)?;
        if let Some(other) = &input.compare {
            let (other_text, other_source) = open(other, false)?;
            let is_one_file = |source: &Source| !source.is_dump() || source.is_machine_code();
            ensure!(
                is_one_file(&source) && is_one_file(&other_source),
                "--compare takes modules, fragments or machine IR, not pass dumps"
            );
            source.default_function().map_err(|error| in_file(&input.file, error))?;
            other_source.default_function().map_err(|error| in_file(other, error))?;
            source =
                Source::compare([(&display_name(&input.file), &text), (&display_name(other), &other_text)])?;
        }
        if input.machine {
            source = source.with_machine_code();
        }
        ensure!(input.from.is_none() || source.is_dump(), "--from needs a pass dump, and this is one module");
        let chosen = match &input.function {
            Some(name) => vec![source.select(name).map_err(|error| in_file(&input.file, error))?],
            None if takes_all => (0..source.functions().count()).collect(),
            None => vec![source.default_function()?],
        };
        Ok(Self { input, source, pipeline, chosen })
    }

    fn plain_name(&self, function: usize) -> &str {
        self.source.functions().nth(function).unwrap_or_default()
    }

    pub fn name(&self, function: usize) -> String {
        format!("@{}", self.plain_name(function).escape_debug())
    }

    /// Of two files: a line for each thing that can become of a function.
    pub fn summary(&self) -> String {
        let kinds = [
            (Difference::Same, "same"),
            (Difference::Changed, "changed"),
            (Difference::Added, "added"),
            (Difference::Removed, "removed"),
        ];
        let differences = self.source.differences();
        let line = |&(kind, word): &(Difference, &str)| {
            let functions = self.chosen.iter().filter(|&&function| differences.get(function) == Some(&kind));
            let names: Vec<_> = functions.map(|&function| self.name(function)).collect();
            (!names.is_empty()).then(|| format!("{} {word}: {}\n", names.len(), names.join(", ")))
        };
        kinds.iter().filter_map(line).collect()
    }

    /// Whether our passes are to run from a point of a dump.
    pub fn leaves_dump(&self) -> bool {
        self.source.is_dump() && (self.input.from.is_some() || !self.input.passes.is_empty())
    }

    pub fn located(&self, error: Error) -> anyhow::Error {
        in_file(&self.input.file, error)
    }

    /// The print of a dump that our passes run on, and the function's index there.
    pub fn departure(&self, function: usize) -> Result<(Source, usize)> {
        let step = self.input.from.unwrap_or(usize::MAX);
        let module = self.source.after(function, step).map_err(|error| self.located(error))?;
        warn(module.assumptions());
        let index = module.find(self.plain_name(function)).context("the print lacks the function")?;
        Ok((module, index))
    }

    pub fn walk(&self, function: usize) -> Result<Walk> {
        let walk = if self.leaves_dump() {
            let (module, index) = self.departure(function)?;
            module.walk(index, &self.pipeline)
        } else {
            self.source.walk(function, &self.pipeline)
        };
        let walk = walk.map_err(|error| self.located(error))?;
        let name = || self.name(function);
        if walk.is_skipped() {
            tell(format_args!("cfgscope: {} is optnone, so the passes skip it, as opt's do\n", name()));
        }
        warn(walk.warnings().iter().map(|warning| format!("{}: {warning}", name())));
        Ok(walk)
    }
}

/// Says what had to be assumed, and what is wrong in the file.
fn open(path: &Path, is_lenient: bool) -> Result<(String, Source)> {
    let text = read(path)?;
    let opened = if is_lenient { Source::open_leniently(&text) } else { Source::open(&text) };
    let source = opened.map_err(|error| in_file(path, error))?;
    warn(source.assumptions());
    warn(source.warnings().into_iter().map(|warning| match warning.location {
        Some(at) => format!("{}:{}:{}: {}", display_name(path), at.line, at.column, warning.cause),
        None => warning.cause,
    }));
    let errors = source.errors();
    for error in &errors {
        tell(format_args!("{}\n", in_file(path, error.clone())));
    }
    if !errors.is_empty() {
        tell("cfgscope: no pass runs on a function with an error, and it has no probabilities\n");
    }
    Ok((text, source))
}

pub fn warn(warnings: impl Iterator<Item = impl std::fmt::Display>) {
    for warning in warnings {
        tell(format_args!("warning: {warning}\n"));
    }
}
