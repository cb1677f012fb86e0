//! The commands that step through a function: `graph` and `steps`.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use cfgscope::{Difference, Pipeline, Report, Source, Walk};

use crate::arguments::{Format, Input, StepFormat};
use crate::files::{display_name, in_file, read, tell};

pub fn graph(
    input: &Input,
    format: Format,
    first_step: usize,
    step: Option<usize>,
    is_near: bool,
) -> Result<()> {
    let walks = Walks::open(input, format == Format::Json)?;
    tell(walks.summary());
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    for &function in &walks.chosen {
        let mut walk = walks.run(function)?;
        if let Some(step) =
            step.max(Some(first_step)).filter(|&step| step > walk.last_step() && walks.chosen.len() == 1)
        {
            bail!("there is no step {step}: the last is {}", walk.last_step());
        }
        let last = step.unwrap_or(usize::MAX);
        ensure!(first_step <= last, "the first step, {first_step}, comes after the last, {last}");
        let picture = if is_near { Walk::picture_near } else { Walk::picture };
        match format {
            Format::Svg => out.write_all(picture(&mut walk, last).to_svg().as_bytes())?,
            Format::Dot => out.write_all(picture(&mut walk, last).to_dot().as_bytes())?,
            Format::Json => {
                // As an I/O error, a closed pipe is recognised.
                serde_json::to_writer(&mut out, &picture(&mut walk, last)).map_err(io::Error::from)?;
                writeln!(out)?;
            }
            Format::Html => out.write_all(walk.slides(first_step..=last)?.as_bytes())?,
        }
        if walks.chosen.len() == 1 {
            // The process is about to end, which frees it faster than taking it apart.
            std::mem::forget(walk);
        }
    }
    Ok(out.flush()?)
}

pub fn steps(input: &Input, format: StepFormat, is_verbose: bool) -> Result<()> {
    let walks = Walks::open(input, true)?;
    // An empty file is more likely a failed export than a module without steps.
    walks.source.default_function()?;
    let mut out = BufWriter::new(io::stdout().lock());
    for &function in &walks.chosen {
        let mut walk = walks.run(function)?;
        if format == StepFormat::Json {
            for report in walk.reports() {
                serde_json::to_writer(&mut out, &report).map_err(io::Error::from)?;
                writeln!(out)?;
            }
            continue;
        }
        let prefix =
            if walks.chosen.len() > 1 { format!("{}: ", walks.name(function)) } else { String::new() };
        let lines: Vec<_> = if walks.source.is_dump() && !walks.leaves_dump() {
            (0..).zip(["start".into()].into_iter().chain(walk.titles())).collect()
        } else {
            (1..).zip(walk.reasons()).collect()
        };
        let mut reports = is_verbose.then(|| walk.reports()).into_iter().flatten().peekable();
        for (step, line) in lines {
            writeln!(out, "{prefix}{line}")?;
            for detail in reports.next_if(|report| report.step() == step).iter().flat_map(Report::details) {
                writeln!(out, "    {detail}")?;
            }
        }
    }
    match format {
        StepFormat::Text => out.write_all(walks.summary().as_bytes())?,
        StepFormat::Json => tell(walks.summary()),
    }
    Ok(out.flush()?)
}

/// The functions that a command was asked about.
struct Walks<'a> {
    input: &'a Input,
    source: Source,
    pipeline: Pipeline,
    chosen: Vec<usize>,
}

impl<'a> Walks<'a> {
    fn open(input: &'a Input, takes_all: bool) -> Result<Self> {
        let pipeline = input.passes.pipeline(&input.file)?;
        let (text, mut source) = open(&input.file, input.lenient)?;
        if let Some(other) = &input.compare {
            let (other_text, other_source) = open(other, false)?;
            ensure!(
                !source.is_dump() && !other_source.is_dump(),
                "--compare takes modules or fragments, not pass dumps"
            );
            source.default_function().map_err(|error| in_file(&input.file, error))?;
            other_source.default_function().map_err(|error| in_file(other, error))?;
            source =
                Source::compare([(&display_name(&input.file), &text), (&display_name(other), &other_text)])?;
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

    fn name(&self, function: usize) -> String {
        format!("@{}", self.plain_name(function).escape_debug())
    }

    /// Of two files: a line for each thing that can become of a function.
    fn summary(&self) -> String {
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
    fn leaves_dump(&self) -> bool {
        self.source.is_dump() && (self.input.from.is_some() || !self.input.passes.is_empty())
    }

    fn run(&self, function: usize) -> Result<Walk> {
        let located = |error| in_file(&self.input.file, error);
        let walk = if self.leaves_dump() {
            let module =
                self.source.after(function, self.input.from.unwrap_or(usize::MAX)).map_err(located)?;
            warn(module.assumptions());
            module.walk(
                module.find(self.plain_name(function)).context("the print lacks the function")?,
                &self.pipeline,
            )
        } else {
            self.source.walk(function, &self.pipeline)
        };
        let walk = walk.map_err(located)?;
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

fn warn(warnings: impl Iterator<Item = impl std::fmt::Display>) {
    for warning in warnings {
        tell(format_args!("warning: {warning}\n"));
    }
}
