//! The command line: the only place that knows files.

mod arguments;
mod run;

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail};
use cfgscope::{Error, Pipeline, Source, Walk};

use self::arguments::{Command, Format, Input, Passes, Reports};

fn main() -> ExitCode {
    let result = match arguments::parse() {
        Command::Opt { file, passes, reports, disable_output, output, text: _ } => {
            opt(&file, &passes, &reports, (!disable_output).then_some(&output))
        }
        Command::Graph { input, format, step } => graph(&input, format, step),
        Command::Steps { input } => steps(&input),
        Command::Run(request) => match run::run(&request) {
            Ok(status) => return status,
            Err(error) => Err(error),
        },
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has seen enough, as `head` does.
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("cfgscope: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn opt(file: &Path, passes: &Passes, reports: &Reports, output: Option<&Path>) -> Result<()> {
    let mut pipeline = pipeline(file, passes)?;
    reports.flags().try_for_each(|flag| pipeline.set_flag(&flag))?;
    let result = cfgscope::opt(&read(file)?, &pipeline).map_err(|error| in_file(file, error))?;
    io::stderr().write_all(result.report().as_bytes())?;
    for (name, text) in result.files() {
        std::fs::write(name, text).with_context(|| format!("cannot write {name}"))?;
        writeln!(io::stderr(), "Wrote '{name}'")?;
    }
    match output {
        Some(path) if is_standard_stream(path) => io::stdout().write_all(result.ir().as_bytes())?,
        Some(path) => {
            std::fs::write(path, result.ir()).with_context(|| format!("cannot write {}", path.display()))?
        }
        None => {}
    }
    Ok(())
}

fn graph(input: &Input, format: Format, step: Option<usize>) -> Result<()> {
    let walks = Walks::open(input, format == Format::Json)?;
    for &function in &walks.chosen {
        let mut walk = walks.run(function)?;
        if let Some(why) = walk.unused_profile() {
            writeln!(io::stderr(), "warning: {}: {why}", walks.name(function))?;
        }
        if let Some(step) = step.filter(|&step| step > walk.last_step() && walks.chosen.len() == 1) {
            bail!("there is no step {step}: the last is {}", walk.last_step());
        }
        let picture = walk.picture(step.unwrap_or(usize::MAX));
        let text = match format {
            Format::Svg => picture.to_svg(),
            Format::Dot => picture.to_dot(),
            Format::Json => serde_json::to_string(&picture)? + "\n",
        };
        io::stdout().write_all(text.as_bytes())?;
    }
    Ok(())
}

fn steps(input: &Input) -> Result<()> {
    let walks = Walks::open(input, true)?;
    // An empty file is more likely a failed export than a module without steps.
    walks.source.default_function()?;
    let mut out = io::BufWriter::new(io::stdout());
    for &function in &walks.chosen {
        let prefix =
            if walks.chosen.len() > 1 { format!("{}: ", walks.name(function)) } else { String::new() };
        for reason in walks.run(function)?.reasons() {
            writeln!(out, "{prefix}{reason}")?;
        }
    }
    Ok(out.flush()?)
}

/// The functions that a command was asked about.
struct Walks {
    source: Source,
    pipeline: Pipeline,
    chosen: Vec<usize>,
}

impl Walks {
    fn open(input: &Input, takes_all: bool) -> Result<Self> {
        const LISTED: usize = 20;
        let pipeline = pipeline(&input.file, &input.passes)?;
        let source = Source::parse(&read(&input.file)?).map_err(|error| in_file(&input.file, error))?;
        let chosen = match &input.function {
            Some(name) => vec![source.find(name).with_context(|| {
                let mut names: Vec<_> = source.functions().take(LISTED).collect();
                names.extend(source.functions().nth(LISTED).map(|_| "..."));
                format!("no function '{name}' is defined; those defined are: {}", names.join(", "))
            })?],
            None if takes_all => (0..source.functions().count()).collect(),
            None => vec![source.default_function()?],
        };
        Ok(Self { source, pipeline, chosen })
    }

    fn name(&self, function: usize) -> String {
        format!("@{}", self.source.functions().nth(function).unwrap_or_default().escape_debug())
    }

    fn run(&self, function: usize) -> Result<Walk> {
        let walk = self.source.walk(function, &self.pipeline)?;
        if walk.is_skipped() {
            writeln!(
                io::stderr(),
                "cfgscope: {} is optnone, so the passes skip it, as opt's do",
                self.name(function)
            )?;
        }
        Ok(walk)
    }
}

/// The passes for the IR in `file`, with their profile.
fn pipeline(file: &Path, passes: &Passes) -> Result<Pipeline> {
    let mut pipeline = passes.pipeline()?;
    pipeline.set_input_name(&display_name(file));
    match passes.profile() {
        Some(path) => pipeline.set_profile(&read_bytes(path)?).map_err(|error| in_file(path, error))?,
        None if passes.reads_profile() => bail!("pgo-instr-use needs a profile: name one with --profile"),
        None => {}
    }
    Ok(pipeline)
}

fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

fn read(path: &Path) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read_bytes(path)?).0.into_owned())
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if is_standard_stream(path) {
        io::stdin().read_to_end(&mut bytes)?;
    } else {
        bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    }
    Ok(bytes)
}

fn in_file(path: &Path, error: Error) -> anyhow::Error {
    anyhow!("{}:{}{error}", display_name(path), if error.location.is_some() { "" } else { " " })
}

fn display_name(path: &Path) -> String {
    if is_standard_stream(path) { "<stdin>".into() } else { path.display().to_string() }
}
